"""Refuse a delivery that would spoil what a site already has."""

import os
from collections import defaultdict

from ingest.collections.digests import digest
from ingest.collections.mapping.checkout import VARIABLE
from ingest.collections.publish.parcel import Parcel
from ingest.collections.publish.site_records import sent_by_others
from ingest.console import counted
from ingest.engines import Database
from ingest.errors import IngestError

PAGE, TITLE = "agg_is_shown_at", "cho_title"

Marks = dict[str, set[str]]  # A record's landing page and titles, by field.


def refuse_forgotten_checkout(database: Database, data_path: str, *, force: bool) -> None:
    """A worker that lacks the variable would send our terms in place of the site's."""
    state, is_set = f"checkout-{digest(data_path)}", bool(os.environ.get(VARIABLE))
    if database.state(state) == "used" and not (is_set or force):
        raise IngestError(
            f"it was last published with ${VARIABLE}, which is not set now, so nothing was sent."
            " Set it, or add --force to send our own names and terms."
        )
    database.set_state(state, "used" if is_set else "unused")


def refuse_taken_ids(database: Database, parcel: Parcel, step: str) -> None:
    """The site stores records by id. Two collections may share one only for the same item."""
    for other_path, ids in sent_by_others(database, parcel.data_path, step, parcel.ids).items():
        ours, theirs = (read_marks(database, path) for path in (parcel.data_path, other_path))
        taken = sorted(x for x in ids if x in ours and not is_same_item(ours[x], theirs[x]))
        if taken:
            raise IngestError(
                f"it would replace {counted(len(taken), 'record')} of {other_path} on the site"
                f" with other items, such as {taken[0]!r}, so nothing was sent."
                " In one of the mappings, give `id` a prefix or exclude those records."
            )


def read_marks(database: Database, data_path: str) -> dict[str, Marks]:
    marks: dict[str, Marks] = defaultdict(lambda: defaultdict(set))
    for record_id, field, value in database.query(
        f"select id, field, value from {database.public}.dlme_values"
        " where data_path = ? and field in (?, ?)",
        [data_path, PAGE, TITLE],
    ):
        marks[record_id][field].add(value)
    return marks


def is_same_item(one: Marks, other: Marks) -> bool:
    field = PAGE if one[PAGE] and other[PAGE] else TITLE
    return bool(one[field] & other[field])
