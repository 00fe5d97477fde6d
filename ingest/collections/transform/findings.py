"""What the report counts, taken from the values while they are written out."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import orjson
import pyarrow as pa
import pyarrow.compute as pc

from ingest.collections.mapping.profile import profile_fields, years_of
from ingest.engines.results import python_rows

THUMBNAIL, LANDING_PAGE, MANIFEST = "thumbnail", "landing page", "IIIF manifest"
LINK_KINDS = {
    "agg_preview": THUMBNAIL,
    "agg_is_shown_at": LANDING_PAGE,
    "agg_is_shown_by": "file",
    "agg_has_view": "view",
}


class Link(NamedTuple):
    record_id: str
    kind: str
    url: str


@dataclass
class Findings:
    record_counts: Counter[str] = field(default_factory=Counter)  # By field.
    value_counts: Counter[tuple[str, str]] = field(default_factory=Counter)  # And by language.
    links: list[Link] = field(default_factory=list)
    page_rights_count: int = 0

    def add(self, other: "Findings") -> None:
        self.record_counts += other.record_counts
        self.value_counts += other.value_counts
        self.links += other.links
        self.page_rights_count += other.page_rights_count


def findings_in(values: pa.Table, ids: dict[int, str]) -> Findings:
    """Take rows of dlme_values for whole records, and the id of each line number."""

    def rows_of(names: list[str]) -> pa.Table:
        return values.filter(pc.is_in(values["field"], pa.array(names)))

    found = Findings()
    having = values.group_by("field").aggregate([("line_number", "count_distinct")])
    found.record_counts.update(dict(python_rows(having)))
    counts = values.group_by(["field", "language"]).aggregate([([], "count_all")])
    found.value_counts.update({(name, tag): n for name, tag, n in python_rows(counts)})
    year_fields = [name for name, rule in profile_fields().items() if rule.shape == "years"]
    for _, name, _, run, _ in python_rows(rows_of(year_fields)):
        found.value_counts[name, ""] += len(years_of(run)) - 1  # Its row is counted already.

    for line_number, name, _, url, details in python_rows(rows_of(list(LINK_KINDS))):
        record_id, keys = ids[line_number], orjson.loads(details or "{}")
        found.links.append(Link(record_id, LINK_KINDS[name], url))
        found.links += [Link(record_id, MANIFEST, x) for x in keys.get("wr_is_referenced_by", [])]
        if name == "agg_is_shown_at":
            found.page_rights_count += "wr_edm_rights" in keys or "wr_dc_rights" in keys
    return found
