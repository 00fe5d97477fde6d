"""Web resources: an address, and what else is known of it."""

from typing import Any

import orjson

from ingest.collections.mapping.keys import Record
from ingest.collections.mapping.rules import (
    PLAIN,
    Rule,
    RuleReader,
    all_of,
    described,
    keys_of,
)
from ingest.collections.mapping.steps import Misses
from ingest.collections.settings import Section

RESOURCE_KEYS = (
    *("wr_id", "wr_format", "wr_creator", "wr_description", "wr_dc_rights", "wr_edm_rights"),
    "wr_is_referenced_by",
)
SERVICE_KEYS = ("service_id", "service_conforms_to", "service_implements")


def resource_rule(
    reader: RuleReader, resource: Section, shared: list[Section]
) -> Rule[tuple[str, str]]:
    """Give one resource for each `wr_id`, as its address and its other keys in JSON."""
    resource.refuse_other_keys(*RESOURCE_KEYS, "wr_has_service")
    for section in shared:
        section.refuse_other_keys(*RESOURCE_KEYS[1:])
    parts = read_parts(reader, [*shared, resource], RESOURCE_KEYS, required=1)
    services = [service_rule(reader, service) for service in resource.listed("wr_has_service")]
    if services:
        parts["wr_has_service"] = all_of(services)
    (_, addresses), *others = parts.items()

    def read(record: Record, misses: Misses) -> list[tuple[str, str]]:
        if not (found := addresses.read(record, misses)):
            return []
        details = {
            key: values[:1] if key == "wr_edm_rights" else values
            for key, rule in others
            if (values := distinct(rule.read(record, misses)))
        }
        text = orjson.dumps(details).decode() if details else ""
        return [(address, text) for address in dict.fromkeys(found)]

    return Rule(read, keys_of(list(parts.values())), words_of(parts))


def service_rule(reader: RuleReader, service: Section) -> Rule[dict[str, Any]]:
    service.refuse_other_keys(*SERVICE_KEYS)
    parts = read_parts(reader, [service], SERVICE_KEYS, required=2)

    def read(record: Record, misses: Misses) -> list[dict[str, Any]]:
        found = {key: distinct(rule.read(record, misses)) for key, rule in parts.items()}
        if not (found["service_id"] and found["service_conforms_to"]):
            return []
        return [{k: v if k == "service_conforms_to" else v[0] for k, v in found.items() if v}]

    return Rule(read, keys_of(list(parts.values())), words_of(parts))


def read_parts(
    reader: RuleReader, owners: list[Section], keys: tuple[str, ...], required: int
) -> dict[str, Rule[Any]]:
    """A later owner's rules for a key replace an earlier one's."""
    for key in keys[:required]:
        if key not in owners[-1]:
            raise owners[-1].mistake(key, "is missing")
    last = {key: owner for key in keys for owner in owners if key in owner.values}
    return {key: all_of(reader.rules(x, key, PLAIN)) for key, x in last.items() if key in x}


def words_of(parts: dict[str, Rule[Any]]) -> str:
    return ". ".join(f"{key} ← {described(rule)}" for key, rule in parts.items())


def distinct(values: list[Any]) -> list[Any]:
    return [value for place, value in enumerate(values) if value not in values[:place]]
