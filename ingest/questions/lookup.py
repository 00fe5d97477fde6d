"""Find volumes by any identifier, as people type or paste it."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any
from urllib.parse import unquote

import pyarrow as pa

from ingest.console import say, warn
from ingest.engines.base import Row
from ingest.engines.results import python_rows
from ingest.questions.as_of import AsOf
from ingest.questions.typed_identifiers import OWN_COLUMN, READERS, marked_oclc_numbers

SHOWN = ("htid", "title", "description", "rights_code", "open_in", "volume_url", "record_url")
COLUMNS = ("query", "matched_on", *SHOWN)
KEYS = {
    "htid": ("hf", "htid"),
    "record": ("hf", "bib_num"),
    **{kind: (f"hf_{kind}", "value") for kind in READERS},
}
LABELLED = re.compile(
    r"(isbn|issn|lccn|oclc|record)(?:-1[03]\b)?(?: ?(?:no\b\.?|number))?[\s:#]*(.+)", re.I
)
LINKS = {
    "htid": re.compile(r"(?:hdl\.handle\.net/2027/|hathitrust\.org/cgi/.*?[?;&]id=)([^?;&#]+)"),
    "record": re.compile(r"hathitrust\.org/Record/([0-9]+)"),
    "oclc": re.compile(r"worldcat\.org/(?:.*/)?(?:oclc|title)/([0-9]+)"),
    "lccn": re.compile(r"lccn\.loc\.gov/(.+)"),
}
# An htid, or the name or path of its file in HTRC's data sets.
FILE_NAME = re.compile(
    r"(?:[\w+=,$-]*/)*(?P<library>[a-zA-Z][a-zA-Z0-9]*)\.(?P<id>.+?)(?:\.(?:json|bz2|gz|txt|zip))*"
)
FROM_FILE_NAME = str.maketrans("+=,", ":/.")
RECORD_DIGITS = 9
Readings = dict[str, list[Any]]


def readings(typed: str) -> Readings:
    """Return, for each kind that the text could be, the values to look for."""
    text = typed.strip()
    for kind, link in LINKS.items():
        if linked := link.search(text):
            return {kind: values_of(kind, unquote(linked[1]))}
    if labelled := LABELLED.fullmatch(text):
        kind = labelled[1].lower()
        is_record = kind == "record"
        return {
            kind: values_of(kind, labelled[2])
            if is_record
            else OWN_COLUMN[kind].values(labelled[2])
        }
    if named := FILE_NAME.fullmatch(text):
        spelled = f"{named['library']}.{named['id'].translate(FROM_FILE_NAME)}"
        return {"htid": list(dict.fromkeys([text, spelled]))}
    if marked := marked_oclc_numbers(text):
        return {"oclc": marked}
    # Unlabelled digits get no lost zeros back, or a short number would pass for every kind.
    found = {kind: values_of(kind, text) for kind in ("record", *READERS)}
    if " " in text and (found["isbn"] or found["issn"] or found["lccn"]):
        del found["oclc"]  # The blanks are inside one number, not between several.
    if len(text) > RECORD_DIGITS and len(found["isbn"]) > 1:
        del found["record"]  # It is a sound ISBN, and the search for a merged record is slow.
    return found


def values_of(kind: str, text: str) -> list[Any]:
    if kind == "record":
        return [int(text)] if re.fullmatch("[0-9]{1,18}", text) else []
    return [text] if kind == "htid" else READERS[kind](text)


def rows_where(
    tables: AsOf, table: str, columns: Sequence[str], key: str, values: Collection[Any]
) -> list[Row]:
    if not values:
        return []
    sql = f"select {', '.join(columns)} from {table} where {key} in"
    found = tables.among(sql, [table], pa.array(sorted(values)))
    return [row for batch in found for row in python_rows(batch)]


def shown_rows(tables: AsOf, htids: Collection[str]) -> list[Row]:
    """A full file is in record order, so the record numbers let DuckDB skip most of the titles."""
    if tables.day:
        return rows_where(tables, "hf_access", SHOWN, "htid", htids)
    records = {row[0] for row in rows_where(tables, "hf", ["bib_num"], "htid", htids)}
    return rows_where(tables, "hf_access", SHOWN, "bib_num", records)


def find_volumes(tables: AsOf, asked: list[Readings]) -> list[dict[str, set[str]]]:
    """Return, for each set of readings, the htids by kind that matched.

    One that finds nothing may name a record that was merged into another.
    """
    found = matches(tables, asked)
    missed = [kinds for kinds, hits in zip(asked, found, strict=True) if not hits]
    merged = redirects(tables, {number for kinds in missed for number in kinds.get("record", [])})
    moved = [{"record": [merged[n] for n in x.get("record", []) if n in merged]} for x in missed]
    followed = iter(matches(tables, moved))
    return [hits or next(followed) for hits in found]


def redirects(tables: AsOf, numbers: set[int]) -> dict[int, int]:
    if numbers and "hf_redirects" not in tables.database.relations():
        warn("merged records are followed only after the next `hathifiles update`.")
        return {}
    columns = "old_bib_num", "new_bib_num"
    rows = rows_where(tables, "hf_redirects", columns, columns[0], numbers)
    merged: dict[int, int] = dict(sorted(rows))
    for old, new in merged.items():
        say(f"Record {old} was merged into record {new}.")
    return merged


def matches(tables: AsOf, asked: list[Readings]) -> list[dict[str, set[str]]]:
    """All the readings of one kind share a query."""
    htids = defaultdict(list)
    for kind, (table, key) in KEYS.items():
        values = {value for kinds in asked for value in kinds.get(kind, [])}
        for value, htid in rows_where(tables, table, (f"{key} as sought", "htid"), key, values):
            htids[kind, value].append(htid)
    return [
        {
            kind: found
            for kind, values in kinds.items()
            if (found := {htid for value in values for htid in htids.get((kind, value), ())})
        }
        for kinds in asked
    ]


def look_up(tables: AsOf, queries: Sequence[str]) -> list[Row]:
    """Return a row for each query, kind that matched and volume."""
    if not tables.day:
        tables.database.use_little_memory()
    asked = {query: readings(query) for query in queries}
    found = find_volumes(tables, list(asked.values()))
    htids = {htid for kinds in found for matched in kinds.values() for htid in matched}
    volumes = {row[0]: row for row in shown_rows(tables, htids)}
    return [
        (query, kind, *volumes[htid])
        for query, kinds in zip(asked, found, strict=True)
        for kind, matched in kinds.items()
        for htid in sorted(matched)
        if htid in volumes
    ]
