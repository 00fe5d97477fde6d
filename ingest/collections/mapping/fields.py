"""How each shape of field turns what its rules found into rows of the long form."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from ingest.collections.mapping.dates import CALENDARS, Years, merged, read_years, years_between
from ingest.collections.mapping.languages import Languages
from ingest.collections.mapping.profile import Field, vocabulary_names
from ingest.collections.mapping.resources import resource_rule
from ingest.collections.mapping.rules import PLAIN, Finish, Kind, Rule, RuleReader
from ingest.collections.mapping.steps import Misses
from ingest.collections.mapping.tagging import Tagged, tagging
from ingest.collections.mapping.text import term_key
from ingest.collections.settings import Section

# (field, language, position, value, role, details), as int_dlme__rule_values describes them.
Row = tuple[str, str, int, str, str, str]
GREGORIAN, HIJRI = "cho_date_range_norm", "cho_date_range_hijri"
Term = tuple[str, str, str]  # (language, value, the key to look up or none)


@dataclass(frozen=True)
class FieldRules:
    name: str
    rules: list[Rule[Any]]
    rows: Callable[[str, list[Any]], list[Row]]


@dataclass(frozen=True)
class FieldReader:
    reader: RuleReader
    mapping: Section  # The file whose `lang` serves rules that have none.
    every_resource: list[Section]
    has_hijri_rules: bool

    @cached_property
    def languages(self) -> Finish[Tagged]:
        return Finish(Languages(self.reader.maps).names, "name the language in English and Arabic")

    def tags(self, rule: Section) -> Finish[Tagged]:
        return tagging(rule, self.mapping, self.reader.maps)

    def read(self, field: Field, owners: list[Section]) -> FieldRules:
        if field.shape in ("resource", "resources"):
            listed = [x for owner in owners for x in owner.listed(field.name, "wr_id")]
            rules = [resource_rule(self.reader, x, self.every_resource) for x in listed]
            return FieldRules(field.name, rules, resource_rows(field.shape == "resource"))
        kind, rows = self.kind(field)
        rules = [x for owner in owners for x in self.reader.rules(owner, field.name, kind)]
        return FieldRules(field.name, rules, rows)

    def kind(self, field: Field) -> tuple[Kind[Any], Callable[[str, list[Any]], list[Row]]]:
        if field.shape == "years":
            calendar = "hijri" if field.name == HIJRI else "gregorian"
            targets = [field.name] if self.has_hijri_rules else [GREGORIAN, HIJRI]
            dates = Kind(("between", "calendar"), lambda rule: dating(rule, calendar))
            return dates, lambda _, found: year_rows(targets, found)
        if field.vocabulary == "language":
            return Kind((), lambda _: self.languages, is_prose=True), tagged_rows
        if field.vocabulary in ("place", "period"):
            options = ("lang", "label", "normalise")
            return Kind(options, lambda rule: self.wording(rule, field), is_prose=True), term_rows
        if field.vocabulary == "periodo":
            return PLAIN, lambda name, found: term_rows(name, [("", x, "") for x in found])
        if field.vocabulary != "none":
            return Kind((), lambda rule: terms(rule, field), is_prose=True), term_rows
        if field.shape == "language_map":
            return Kind(("lang", "label"), self.tags, is_prose=True), tagged_rows
        return PLAIN, first_row if field.shape == "string" else string_rows

    def wording(self, rule: Section, field: Field) -> Finish[Term]:
        tags, is_term = self.tags(rule), rule.get("normalise", bool, False)
        return Finish(
            lambda values, misses: [
                (tag, x, term_key(x) if is_term else "") for tag, x in tags.apply(values, misses)
            ],
            f"{looking_up(field)}; if it is not there, {tags.words}" if is_term else tags.words,
        )


def terms(rule: Section, field: Field) -> Finish[Term]:
    """A constant that is already a name means that name, whatever a map makes of the word."""
    names = vocabulary_names(field.vocabulary) if "value" in rule else set()
    return Finish(
        lambda values, _: [("", x, f"={x}" if x in names else term_key(x)) for x in values],
        looking_up(field),
    )


def looking_up(field: Field) -> str:
    return f"look up the {field.vocabulary.replace('_', ' ')} in English and Arabic"


def dating(rule: Section, default_calendar: str) -> Finish[Years]:
    if (calendar := rule.get("calendar", str, default_calendar)) not in CALENDARS:
        raise rule.mistake("calendar", f"is {calendar!r}. The calendars are {', '.join(CALENDARS)}")
    one, pair = lru_cache(50_000)(read_years), lru_cache(50_000)(years_between)

    def each(values: list[str], misses: Misses) -> list[Years]:
        found = {value: one(value, calendar) for value in values}
        misses += [("date", value) for value, years in found.items() if not years.gregorian]
        return [years for years in found.values() if years.gregorian]

    def between(values: list[str], misses: Misses) -> list[Years]:
        each([value for value in values if value not in ("", "0")], misses)  # For its misses.
        years = pair(values[0], values[-1], calendar)
        return [years] if years.gregorian else []

    return Finish(between if "between" in rule else each, f"read as {calendar.title()} years")


def year_rows(fields: list[str], found: list[Years]) -> list[Row]:
    return [
        (name, "", position, f"{first}..{last}", "value", "")
        for name in fields
        for position, (first, last) in enumerate(
            merged(run for x in found for run in (x.hijri if name == HIJRI else x.gregorian)), 1
        )
    ]


def tagged_rows(name: str, found: list[Tagged]) -> list[Row]:
    if len(found) == 1:
        return [(name, found[0][0], 1, found[0][1], "value", "")]
    counts: dict[str, int] = {}
    rows = []
    for tag, value in dict.fromkeys(found):
        counts[tag] = position = counts.get(tag, 0) + 1
        rows.append((name, tag, position, value, "value", ""))
    return rows


def term_rows(name: str, found: list[Term]) -> list[Row]:
    return [
        (name, tag, position, value, "term" if key else "wording", key)
        for position, (tag, value, key) in enumerate(dict.fromkeys(found), 1)
    ]


def string_rows(name: str, found: list[str]) -> list[Row]:
    return [(name, "", n, value, "value", "") for n, value in enumerate(dict.fromkeys(found), 1)]


def first_row(name: str, found: list[str]) -> list[Row]:
    return [(name, "", 1, found[0], "value", "")]


def resource_rows(is_single: bool) -> Callable[[str, list[tuple[str, str]]], list[Row]]:
    return lambda name, found: [
        (name, "", position, address, "value", details)
        for position, (address, details) in enumerate(
            found[:1] if is_single else dict.fromkeys(found), 1
        )
    ]
