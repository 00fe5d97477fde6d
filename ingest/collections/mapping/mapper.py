"""A collection's whole mapping, checked and ready to run on records."""

import json
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ingest.collections.mapping.fields import HIJRI, FieldReader, FieldRules, Row
from ingest.collections.mapping.keys import Record
from ingest.collections.mapping.profile import profile_fields
from ingest.collections.mapping.rules import PLAIN, Rule, RuleReader, all_of, first_of
from ingest.collections.mapping.steps import Misses
from ingest.collections.mapping.text import clean
from ingest.collections.mapping.translation_maps import TranslationMaps
from ingest.collections.settings import Section

BOTH = {"en", "ar-Arab"}
RUNNING_KEYS = ("lang", "fields", "add", "defaults", "every_resource", "exclude")


@dataclass(frozen=True)
class Exclusion:
    rule: Rule[str]
    when_found: bool
    reason: str


class Mapper:
    def __init__(self, data_path: str, layers: list[Section], maps: TranslationMaps) -> None:
        """A later layer's rules for a field replace an earlier one's, unless it only adds."""
        self.data_path, self.layers, self.maps = data_path, layers, maps
        self.reader = RuleReader(data_path, maps)
        self.fields = self.read_fields()
        self.exclusions = [self.exclusion(x) for layer in layers for x in layer.listed("exclude")]

        self.varying = [
            (field.name, all_of(field.rules).read, field.rows)
            for field in self.fields
            if any(rule.keys for rule in field.rules)
        ]
        self.constant_rows: list[Row] = []
        for field in self.fields:
            if not any(rule.keys for rule in field.rules):
                misses: Misses = []
                found = all_of(field.rules).read({}, misses)
                self.constant_rows += field.rows(field.name, found) if found else []
                self.constant_rows += unknown_rows(field.name, misses)
                self.refuse_one_language(field.name, found)

    @classmethod
    def from_plan(cls, plan: str) -> "Mapper":
        data_path, layers, tables = json.loads(plan)
        place = Path(f"the stored mapping of {data_path}")
        sections = [Section(place, values) for values in layers]
        return cls(data_path, sections, TranslationMaps(place, used=tables))

    def plan(self) -> str:
        """Return all that another process needs in order to map as this one does."""
        layers = [
            {key: layer.values[key] for key in RUNNING_KEYS if key in layer}
            for layer in self.layers
        ]
        return json.dumps([self.data_path, layers, self.maps.used], default=str)

    def read_fields(self) -> list[FieldRules]:
        owners = field_owners(self.layers)
        for field in profile_fields().values():
            if field.requirement in ("required", "bilingual") and field.name not in owners:
                raise self.layers[-1].mistake(
                    f"fields.{field.name}", "is required, and has no rule"
                )
        tags = next((layer for layer in reversed(self.layers) if "lang" in layer), self.layers[-1])
        shared = [layer.section("every_resource") for layer in self.layers]
        reader = FieldReader(self.reader, tags, shared, has_hijri_rules=HIJRI in owners)
        fields = [
            reader.read(x, owners[name]) for name, x in profile_fields().items() if name in owners
        ]
        return [self.with_default(field, reader) for field in fields]

    def with_default(self, field: FieldRules, reader: FieldReader) -> FieldRules:
        sections = [layer.section("defaults") for layer in self.layers]
        last = [section for section in sections if field.name in section.values][-1:]
        if not (last and (default := reader.read(profile_fields()[field.name], last).rules)):
            return field
        return replace(field, rules=[first_of([all_of(field.rules), all_of(default)])])

    def refuse_one_language(self, name: str, found: list[Any]) -> None:
        """Else every record would fail, and only once it was mapped."""
        if profile_fields()[name].requirement == "bilingual" and not dict(found).keys() >= BOTH:
            raise field_owners(self.layers)[name][0].mistake(name, "must give both en and ar-Arab")

    def exclusion(self, entry: Section) -> Exclusion:
        entry.refuse_other_keys("when", "unless", "reason")
        if ("when" in entry) == ("unless" in entry):
            raise entry.mistake("when", "or else unless must be given, but not both")
        rules = self.reader.rules(entry, "when" if "when" in entry else "unless", PLAIN)
        return Exclusion(all_of(rules), "when" in entry, clean(entry.get("reason", str)))

    def rows(self, record: Record) -> list[Row]:
        for exclusion in self.exclusions:
            if bool(exclusion.rule.read(record, [])) == exclusion.when_found:
                return [("", "", 1, exclusion.reason, "excluded", "")]
        rows = self.constant_rows.copy()
        misses: Misses = []
        for name, read, rows_of in self.varying:
            if found := read(record, misses):
                rows += rows_of(name, found)
            if misses:
                rows += unknown_rows(name, misses)
                misses.clear()
        return rows

    def keys(self) -> set[str]:
        rules = [rule for field in self.fields for rule in field.rules]
        return {key for rule in rules + [x.rule for x in self.exclusions] for key in rule.keys}

    def ignored_keys(self) -> list[str]:
        return [key for layer in self.layers for key in layer.texts("ignore")]


def field_owners(layers: list[Section]) -> dict[str, list[Section]]:
    """Return, for each field that has rules, the sections that hold them."""
    owners: dict[str, list[Section]] = {}
    for layer in layers:
        for name in (defaults := layer.section("defaults")).values:
            refuse_unknown_field(defaults, name)
        for key in "fields", "add":
            section = layer.section(key)
            for name in section.values:
                refuse_unknown_field(section, name)
                kept = owners.get(name, []) if key == "add" else []
                owners[name] = [section, *kept] if section.listed(name, "from") else kept
    return {name: sections for name, sections in owners.items() if sections}


def unknown_rows(name: str, misses: Misses) -> list[Row]:
    distinct = dict.fromkeys((place, term[:255]) for place, term in misses)
    return [(name, "", n, term, "unknown", place) for n, (place, term) in enumerate(distinct, 1)]


def refuse_unknown_field(fields: Section, name: str) -> None:
    if name not in profile_fields():
        hint = "".join(f", but {x} is" for x in get_close_matches(name, profile_fields(), n=1))
        raise fields.mistake(name, f"is not a field of the profile{hint}")
    if profile_fields()[name].requirement == "derived":
        raise fields.mistake(name, "follows from other fields, and takes no rule")
