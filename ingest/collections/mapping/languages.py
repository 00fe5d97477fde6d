"""Name languages in English and Arabic, from the Unicode CLDR data that Babel carries."""

import re
from functools import cache

from babel import Locale
from babel.core import get_global

from ingest.collections.mapping.steps import Misses
from ingest.collections.mapping.text import term_key
from ingest.collections.mapping.translation_maps import TranslationMaps

# The languages in which providers name languages. A later one wins.
NAMING_LOCALES = ("it", "es", "de", "fa", "ar", "tr", "fr", "en")
# MARC's and cataloguers' names, where they differ from CLDR's.
OTHER_NAMES = {
    "dari": "fa",
    "farsi": "fa",
    "greek, ancient": "grc",
    "greek, modern": "el",
    "judaeo-arabic": "jrb",
    "judaeo-persian": "jpr",
    "n/a": "und",
    "na": "und",  # Far likelier than Nauru.
    "osmanlica": "ota",
    "ottoman": "ota",
    "pushto": "ps",
    "turkish, ottoman": "ota",
    "تركي": "tr",
    "عربي": "ar",
    "فارسي": "fa",
}
NO_LANGUAGE = ("und", "zxx")
LONGEST = 500
QUALIFIED = re.compile(r"([^,;()]*)\(([^()]*)\)")
SEPARATORS = re.compile("[;|]"), re.compile(r"[,/،]| (?:and|with|et|und|ve|y|&) | و ?(?=ال)")
FILLER = re.compile(r"^(?:(?:and|with|in|some|mostly|text) )+", re.IGNORECASE)


@cache
def codes_by_name() -> dict[str, str]:
    known: dict[str, str] = dict(Locale("en").languages)
    codes: dict[str, str] = {
        term_key(name): code
        for locale in NAMING_LOCALES
        for code, name in Locale(locale).languages.items()
        if code in known and "_" not in code
    }
    # ISO 639-2's two codes, such as `fre` and `fra`.
    aliases = get_global("language_aliases")
    codes |= {old: new.partition("_")[0] for old, new in aliases.items()}
    codes = {name: code for name, code in codes.items() if code in known}
    return codes | {code: code for code in known} | OTHER_NAMES


class Languages:
    def __init__(self, maps: TranslationMaps) -> None:
        self.english_overrides = maps.for_rules("lang_from_*")
        self.arabic_overrides = maps.for_rules("lang_ar_from_en")
        self.read = cache(self.read_list)

    def names(self, values: list[str], misses: Misses) -> list[tuple[str, str]]:
        """Return each language's name under the tag `en`, and under `ar-Arab` if it has one."""
        found: list[tuple[str, str]] = []
        for value in values:
            names, unknown = self.read(value)
            found += names
            misses += [("language", part) for part in unknown]
        return found

    def read_list(self, value: str, level: int = 0) -> tuple[list[tuple[str, str]], list[str]]:
        """Cut a text ever finer, until its pieces are names. A comma may belong to a name."""
        if (names := self.read_name(value)) is not None:
            return names, []
        if level == len(SEPARATORS):
            # Only if all are names: "in", "no" and "to" are words as well as codes.
            words = [
                self.read_name(word) if word[2:] else None for word in re.split("[ -]+", value)
            ]
            return ([], [value]) if None in words else ([x for one in words for x in one or []], [])
        text = value if level else QUALIFIED.sub(self.opened, value[:LONGEST])
        names, unknown = [], []
        for piece in SEPARATORS[level].split(text):
            found, missed = self.read_list(FILLER.sub("", piece.strip(" []")), level + 1)
            names += found
            unknown += missed
        return names, unknown

    def opened(self, qualified: re.Match[str]) -> str:
        """Read "Turkish (Ottoman)" as one name, and drop an aside that names no language."""
        name, aside = qualified[1].strip(), qualified[2]
        if self.read_name(f"{aside} {name}") or not name:
            return f" {aside} {name}"
        return f" {name}, {aside}" if self.read_name(aside) else f" {name}"

    def read_name(self, text: str) -> list[tuple[str, str]] | None:
        key = term_key(text)
        key = key if key in self.english_overrides else key.strip(" .:?")
        code = self.code(key)
        if key in self.english_overrides:
            english = self.english_overrides[key]
        elif not key or code in NO_LANGUAGE:
            return []
        elif code:
            english = [Locale("en").languages[code]]
        else:
            return None
        arabic = [name for one in english for name in self.arabic(one)]
        return [("en", name) for name in english] + [("ar-Arab", name) for name in arabic]

    def arabic(self, english: str) -> list[str]:
        key = term_key(english)
        name = Locale("ar").languages.get(self.code(key.partition("(")[0].strip()))
        return self.arabic_overrides.get(key, [name] if name else [])

    def code(self, key: str) -> str | None:
        tag = re.fullmatch(r"([a-z]{2,3})(?:[-_](?:[a-z]{2}|[a-z]{4}|\d{3}))+", key)  # ar-Arab
        return codes_by_name().get(tag[1] if tag else key)
