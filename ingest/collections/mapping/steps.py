"""A rule's steps. Each turns a list of values into a list, and can say so in words."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from unicodedata import normalize

from ingest.collections.mapping.text import plain_text, texts
from ingest.collections.mapping.translation_maps import TranslationMaps
from ingest.collections.settings import Section

# What a record's rules could not read, as (where it was looked up, the term).
Misses = list[tuple[str, str]]
Apply = Callable[[list[str], Misses], list[str]]
QUOTE = "Text with a comma or a colon needs quotes, and a colon needs a space after it"


@dataclass(frozen=True)
class Step:
    apply: Apply
    words: str


def each(change: Callable[[str], str], words: str) -> Step:
    return Step(lambda values, _: [new for value in values if (new := change(value))], words)


def picking(place: int, words: str) -> Step:
    return Step(lambda values, _: values[place : place + 1 or None], words)


BARE_STEPS = {
    "first": picking(0, "keep the first value"),
    "last": picking(-1, "keep the last value"),
    "trim": each(str.strip, "trim"),
    "lower": each(str.lower, "put in lower case"),
    "upper": each(str.upper, "put in upper case"),
    "capitalize": each(lambda value: value[0].upper() + value[1:], "begin with a capital"),
    "title_case": each(str.title, "begin each word with a capital"),
    "without_html": each(plain_text, "remove HTML"),
}


def text(step: Section, key: str) -> str:
    if not (value := step.get(key, str, "")):
        raise step.mistake(key, f"has no value. {QUOTE}")
    return normalize("NFC", value)


def pattern(step: Section, key: str, written: str) -> re.Pattern[str]:
    try:
        return re.compile(normalize("NFC", written))
    except (re.error, OverflowError) as error:
        raise step.mistake(key, f"has a pattern that is not valid: {error}") from error


def pairs(step: Section, key: str) -> dict[str, str]:
    section = step.section(key, required=True)
    for old in section.values:
        if old not in section:
            raise section.mistake(old, f'has no replacement. For none, write "". {QUOTE}')
    return {normalize("NFC", old): section.get(old, str) for old in section.values if old}


def trim(step: Section) -> Step:
    ends = text(step, "trim")
    return each(lambda value: value.strip(f"{ends} \t\r\n"), f"trim any of {ends!r}")


def split(step: Section) -> Step:
    mark = text(step, "split")
    return Step(
        lambda values, _: [x for value in values for x in map(str.strip, value.split(mark)) if x],
        f"split at {mark!r}",
    )


def join(step: Section) -> Step:
    mark = step.get("join", str)
    return Step(lambda values, _: [mark.join(values)] if values else [], f"join with {mark!r}")


def pick(step: Section) -> Step:
    place = step.get("pick", int)
    return picking(place, f"keep the value at index {place}")


def prefix(step: Section) -> Step:
    start = text(step, "prefix")
    return each(start.__add__, f"put {start!r} before")


def suffix(step: Section) -> Step:
    end = text(step, "suffix")
    return each(lambda value: value + end, f"put {end!r} after")


def default(step: Section) -> Step:
    fallback = text(step, "default")
    return Step(lambda values, _: values or [fallback], f"if nothing is left, use {fallback!r}")


def replace(step: Section) -> Step:
    changes = list(pairs(step, "replace").items())

    def replaced(value: str) -> str:
        for old, new in changes:
            value = value.replace(old, new)
        return value

    return each(replaced, ", ".join(f"replace {old!r} with {new!r}" for old, new in changes))


def replace_pattern(step: Section) -> Step:
    key = "replace_pattern"
    changes = [(pattern(step, key, old), new) for old, new in pairs(step, key).items()]

    def replaced(value: str) -> str:
        for old, new in changes:
            value = old.sub(new, value)
        return value

    try:
        replaced("")
    except (re.error, IndexError) as error:
        raise step.mistake(key, f"has a replacement that is not valid: {error}") from error
    return each(replaced, ", ".join(f"replace /{a.pattern}/ with {b!r}" for a, b in changes))


def extract(step: Section) -> Step:
    wanted = pattern(step, "extract", text(step, "extract"))
    group = min(wanted.groups, 1)
    return Step(
        lambda values, _: [x[group] for v in values for x in wanted.finditer(v) if x[group]],
        f"take what matches /{wanted.pattern}/",
    )


def keep(step: Section) -> Step:
    wanted = pattern(step, "keep", text(step, "keep"))
    return each(lambda v: v if wanted.search(v) else "", f"keep values with /{wanted.pattern}/")


def drop(step: Section) -> Step:
    unwanted = pattern(step, "drop", text(step, "drop"))
    return each(lambda v: "" if unwanted.search(v) else v, f"drop values with /{unwanted.pattern}/")


def shorten(step: Section) -> Step:
    most = step.positive("shorten")

    def shortened(value: str) -> str:
        if len(value) <= most:
            return value
        start = value[:most]
        return (start.rpartition(" ")[0] or start[:-1]).rstrip(" ,.;:،") + "…"

    return each(shortened, f"shorten to {most} characters")


def translate(step: Section, maps: TranslationMaps) -> Step:
    if isinstance(step.values["translate"], dict):
        listed = step.section("translate").values
        name, table = "its own list", {normalize("NFC", k): texts(v) for k, v in listed.items()}
    else:
        name = text(step, "translate").removesuffix(".yaml")
        if name not in maps.names:
            raise step.mistake("translate", f"is {name!r}, but {maps.folder} has no {name}.yaml")
        table = maps.table(name)

    def apply(values: list[str], misses: Misses) -> list[str]:
        misses += [(name, value) for value in values if value not in table]
        return [new for value in values for new in table.get(value, ())]

    return Step(apply, f"look up in {name}")


STEPS: dict[str, Callable[[Section], Step]] = {
    make.__name__: make
    for make in (
        *(trim, split, join, pick, prefix, suffix, default, replace, replace_pattern),
        *(extract, keep, drop, shorten),
    )
}


def read_step(step: Section, maps: TranslationMaps) -> Step:
    name, *others = step.values or [""]
    if others:
        raise step.mistake(others[0], f"shares an item with {name}. Give each step its own")
    if name in BARE_STEPS and name not in step:
        return BARE_STEPS[name]
    if name == "translate":
        return translate(step, maps)
    if name in STEPS:
        return STEPS[name](step)
    if name in BARE_STEPS:
        raise step.mistake(name, "takes no value")
    known = ", ".join(sorted({*BARE_STEPS, *STEPS, "translate"}))
    raise step.mistake(name, f"is not a step. The steps are {known}")
