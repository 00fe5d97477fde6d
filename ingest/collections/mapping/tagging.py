"""Give values their language tags: a fixed one, or one by Unicode script."""

from collections.abc import Callable

import regex

from ingest.collections.mapping.profile import language_tags
from ingest.collections.mapping.rules import Finish
from ingest.collections.mapping.steps import Misses, text
from ingest.collections.mapping.translation_maps import TranslationMaps
from ingest.collections.settings import Section

Tagged = tuple[str, str]


def tagging(rule: Section, mapping: Section, maps: TranslationMaps) -> Finish[Tagged]:
    """Follow the rule's `lang`, or else the mapping's, and then the rule's `label`."""
    if "lang" not in rule and "lang" not in mapping:
        raise rule.mistake("lang", "is missing, and the mapping has no lang of its own")
    tag_of, words = read_tags(rule if "lang" in rule else mapping)
    if "label" not in rule:
        return Finish(lambda values, _: [(tag_of(value), value) for value in values], words)

    labels, label_words = read_labels(rule, maps)

    def labelled(values: list[str], _: Misses) -> list[Tagged]:
        tagged = zip(map(tag_of, values), values, strict=True)
        return [(tag, labels[tag] + value) for tag, value in tagged]

    return Finish(labelled, f"{words}; {label_words}")


def read_labels(rule: Section, maps: TranslationMaps) -> tuple[dict[str, str], str]:
    """Return what to put before a value, by its tag."""
    if isinstance(rule.values["label"], dict):
        given = rule.section("label")
        given.refuse_other_keys("en", "other")
        english, other = text(given, "en"), text(given, "other")
        labels = dict.fromkeys(language_tags(), other) | {"en": english}
        return labels, f"put {english!r} before English, and {other!r} elsewhere"
    english = text(rule, "label").strip(": ")
    arabic = (maps.table("label_ar_from_en").get(english) or [english])[0]
    labels = {tag: f"{arabic if tag.endswith('-Arab') else english}: " for tag in language_tags()}
    return labels, f"label as {english}"


def read_tags(owner: Section) -> tuple[Callable[[str], str], str]:
    if not isinstance(owner.values["lang"], dict):
        fixed = known_tag(owner, "lang")
        return lambda _: fixed, f"tag as {fixed}"
    scripts = owner.section("lang")
    other = known_tag(scripts, "other")
    tags = {name: known_tag(scripts, name) for name in scripts.values if name != "other"}
    tests = [(letter_of(scripts, name).search, tag) for name, tag in tags.items()]

    def by_script(value: str) -> str:
        for has_letter, tag in tests:
            if has_letter(value):
                return tag
        return other

    ascii_tags = by_script("1"), by_script("a")
    is_ascii_other = ascii_tags == (other, other)  # Most values need no search at all.
    words = ", ".join(f"{tag} if in {name} script" for name, tag in tags.items())
    return (
        lambda value: other if is_ascii_other and value.isascii() else by_script(value),
        f"tag as {words}, else as {other}",
    )


def known_tag(owner: Section, key: str) -> str:
    if (tag := owner.get(key, str)) not in language_tags():
        raise owner.mistake(key, f"is {tag!r}. The tags are {', '.join(language_tags())}")
    return tag


def letter_of(scripts: Section, name: str) -> regex.Pattern[str]:
    try:
        return regex.compile(rf"(?V1)[\p{{Script={name}}}&&\p{{Letter}}]")
    except regex.error as error:
        raise scripts.mistake(name, "is not a Unicode script, such as Arabic or Hebrew") from error
