"""The catalog's `filters`: keep or drop records by a field's exact values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ingest.collections.harvest.documents import as_list
from ingest.collections.settings import Section


@dataclass(frozen=True)
class Filter:
    field: str
    include: frozenset[str] | None
    exclude: frozenset[str]

    def keeps(self, fields: Mapping[str, Any]) -> bool:
        # As text, since YAML's 1900 must match a CSV's "1900".
        values = {str(v) for v in as_list(fields.get(self.field))}
        return (self.include is None or bool(values & self.include)) and not values & self.exclude


def read_filters(filters: Section) -> list[Filter]:
    found = []
    for field, lists in filters.sections().items():
        lists.refuse_other_keys("include", "exclude")
        include = frozenset(lists.texts("include")) if "include" in lists else None
        found.append(Filter(field, include, frozenset(lists.texts("exclude"))))
    return found
