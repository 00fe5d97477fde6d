"""A rule takes values from a source, passes them through steps, and finishes them for its field."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from ingest.collections.mapping.keys import Record, members, partnered, under
from ingest.collections.mapping.steps import QUOTE, Misses, pattern, read_step, text
from ingest.collections.mapping.text import clean, plain_text, texts
from ingest.collections.mapping.translation_maps import TranslationMaps
from ingest.collections.settings import Section

T = TypeVar("T")
SOURCES = ("from", "value", "first_of", "all_of", "between")
KEY_OPTIONS = ("where", "member")
DATA_PATH = "$data_path"


@dataclass(frozen=True)
class Finish(Generic[T]):
    apply: Callable[[list[str], Misses], list[T]]
    words: str = ""


@dataclass(frozen=True)
class Kind(Generic[T]):
    """What one kind of field adds to its rules."""

    options: tuple[str, ...]
    finish: Callable[[Section], Finish[T]]
    is_prose: bool = False  # HTML goes before the first step.


@dataclass(frozen=True)
class Rule(Generic[T]):
    read: Callable[[Record, Misses], list[T]]
    keys: tuple[str, ...]  # The harvested keys that it reads.
    words: str


PLAIN: Kind[str] = Kind((), lambda _: Finish(lambda values, _: values))


@dataclass(frozen=True)
class RuleReader:
    data_path: str
    maps: TranslationMaps

    def rules(self, parent: Section, key: str, kind: Kind[T]) -> list[Rule[T]]:
        return [self.rule(rule, kind) for rule in parent.listed(key, "from")]

    def rule(self, rule: Section, kind: Kind[T]) -> Rule[T]:
        rule.refuse_other_keys(*SOURCES[:-1], *KEY_OPTIONS, "steps", "default", *kind.options)
        given = [name for name in SOURCES if name in rule]
        if len(given) != 1:
            raise rule.mistake(
                given[1] if given else "from",
                f"cannot go with {given[0]}" if given else "is missing, as are value and first_of",
            )
        if "default" in rule:
            options = {k: v for k, v in rule.values.items() if k in ("lang", "calendar")}
            fallback = replace(rule, values={"value": rule.values["default"], **options})
            return first_of([self.rule(without(rule, "default"), kind), self.rule(fallback, kind)])
        if (source := given[0]) in ("first_of", "all_of"):
            parts = [within(without(rule, source), part) for part in rule.listed(source, "from")]
            combine = first_of if source == "first_of" else all_of
            return combine([self.rule(part, kind) for part in parts])
        if isinstance(rule.values.get("value"), dict):
            if "lang" not in kind.options:
                raise rule.mistake("value", "must be text, since this field takes no language tags")
            by_tag = rule.section("value").values.items()
            for tag in (tag for tag, value in by_tag if value is None):
                raise rule.mistake(f"value.{tag}", f"has no value. {QUOTE}")
            parts = [replace(rule, values=rule.values | {"value": v, "lang": k}) for k, v in by_tag]
            return all_of([self.rule(part, kind) for part in parts])
        return self.simple_rule(rule, kind)

    def simple_rule(self, rule: Section, kind: Kind[T]) -> Rule[T]:
        source = self.source(rule)
        steps = [read_step(step, self.maps) for step in rule.listed("steps")]
        finish = kind.finish(rule)
        take, is_prose, finished = source.read, kind.is_prose, finish.apply
        changes = [step.apply for step in steps]

        def read(record: Record, misses: Misses) -> list[T]:
            values = take(record, misses)
            if is_prose and values:
                values = list(filter(None, map(plain_text, values)))
            if changes:
                for change in changes:
                    values = change(values, misses)
                values = list(filter(None, map(clean, values)))
            return finished(values, misses) if values else []

        words = [source.words, *(step.words for step in steps), finish.words]
        return Rule(read, source.keys, "; ".join(filter(None, words)))

    def source(self, rule: Section) -> Rule[str]:
        for option in (x for x in KEY_OPTIONS if x in rule and "from" not in rule):
            raise rule.mistake(option, "goes only with from")
        if "between" in rule:
            keys = tuple(rule.texts("between"))
            if len(keys) != 2 or "steps" in rule:
                raise rule.mistake("between", "must be two keys, and takes no steps")
            return Rule(
                lambda record, _: [(texts(record.get(key)) or [""])[0] for key in keys],
                keys,
                f"from {keys[0]} to {keys[1]}",
            )
        keys = tuple(rule.texts("from"))
        if "value" in rule or keys == (DATA_PATH,):
            values = texts(rule.texts("value")) if "value" in rule else [self.data_path]
            return Rule(lambda *_: values, (), f"always {', '.join(map(repr, values))}")
        if DATA_PATH in keys:
            raise rule.mistake("from", f"has {DATA_PATH} among keys. Give it a rule of its own")
        return harvested(rule, keys)


def harvested(rule: Section, keys: tuple[str, ...]) -> Rule[str]:
    take, words = under(keys), []
    if "where" in rule:
        where = rule.section("where")
        if len(keys) != 1 or len(where.values) != 1:
            raise rule.mistake("where", "pairs one key with one other, as in {880_6: ^245}")
        [partner] = where.values
        wanted = pattern(where, partner, text(where, partner))
        take, keys = partnered(take, partner, wanted), (*keys, partner)
        words.append(f"where {partner} has /{wanted.pattern}/")
    if "member" in rule:
        take = members(take, name := text(rule, "member"))
        words.append(f"take each one's {name}")
    return Rule(lambda record, _: texts(take(record)), keys, "; ".join(words))


def without(rule: Section, key: str) -> Section:
    return replace(rule, values={k: v for k, v in rule.values.items() if k != key})


def within(rule: Section, choice: Section) -> Section:
    """Give a choice the options beside `first_of` or `all_of`, and their steps after its own."""
    steps = [step.values for owner in (choice, rule) for step in owner.listed("steps")]
    values = rule.values | choice.values | {"steps": steps or None}
    return replace(choice, values=values)


def keys_of(rules: list[Rule[T]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for rule in rules for key in rule.keys))


def first_of(rules: list[Rule[T]]) -> Rule[T]:
    def read(record: Record, misses: Misses) -> list[T]:
        for rule in rules:
            if found := rule.read(record, misses):
                return found
        return []

    return Rule(read, keys_of(rules), ". Failing that, ".join(map(described, rules)))


def all_of(rules: list[Rule[T]]) -> Rule[T]:
    if len(rules) == 1:
        return rules[0]
    reads = [rule.read for rule in rules]
    return Rule(
        lambda record, misses: [value for read in reads for value in read(record, misses)],
        keys_of(rules),
        ". Also ".join(map(described, rules)),
    )


def described(rule: Rule[T]) -> str:
    """Name the keys too, which the words of a lone rule leave to the crosswalk's own column."""
    return ": ".join(filter(None, [", ".join(rule.keys), rule.words]))
