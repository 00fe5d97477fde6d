"""Take the texts under a rule's keys from a harvested record."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

from ingest.collections.harvest.documents import as_list
from ingest.collections.mapping.text import texts

Record = dict[str, Any]
Take = Callable[[Record], Any]


def matching_keys(wanted: str, present: Collection[str]) -> list[str]:
    """Only `*` is special, since providers' keys hold brackets and question marks."""
    if wanted in present:  # A spreadsheet's heading may have a star of its own.
        return [wanted]
    pattern = re.compile(".*".join(map(re.escape, wanted.split("*"))), re.DOTALL)
    return sorted(filter(pattern.fullmatch, present))


def under(keys: tuple[str, ...]) -> Take:
    if any("*" in key for key in keys):
        return under_matching(keys)
    if len(keys) == 1:
        return lambda record: record.get(keys[0])
    return lambda record: [record.get(key) for key in keys]


def under_matching(keys: tuple[str, ...]) -> Take:
    @lru_cache(1000)  # A collection's records have few different sets of keys.
    def matching(present: tuple[str, ...]) -> list[str]:
        return [key for wanted in keys for key in matching_keys(wanted, present)]

    return lambda record: [record[key] for key in matching(tuple(record))]


def members(take: Take, name: str) -> Take:
    """Of objects such as {"id": 7, "name": "Iran"}, keep one member."""

    def inside(value: Any) -> Any:
        if isinstance(value, list):
            return [inside(item) for item in value]
        return value.get(name) if isinstance(value, dict) else None

    return lambda record: inside(take(record))


def partnered(take: Take, partner_key: str, wanted: re.Pattern[str]) -> Take:
    """Keep each value whose partner, at the same place in another list, matches."""

    def chosen(record: Record) -> list[Any]:
        values, partners = as_list(take(record)), as_list(record.get(partner_key))
        if len(values) != len(partners):  # Nothing then says which belong together.
            return []
        pairs = zip(values, partners, strict=True)
        return [value for value, partner in pairs if any(map(wanted.search, texts(partner)))]

    return chosen
