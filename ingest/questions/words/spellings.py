"""Find folded letters in text that is not folded, which is three times as fast as folding it."""

import unicodedata
from collections import defaultdict
from functools import cache

from ingest.hathifiles.folding import IGNORED, LETTERS, fold_character, is_word


def spellings(folded: str) -> str:
    """Return a regular expression, which may find more. DuckDB and the servers read it alike."""
    letters, parts, optional_until = unicodedata.normalize("NFD", folded), [], 0
    sources = {key: found for key, found in characters_by_fold().items() if key[0] in letters}
    for place, letter in enumerate(letters):
        rest = letters[place:]
        keys = [key for key in sources if rest.startswith(key) or key.startswith(rest)]
        parts.append(f"[{letter}{''.join(map(sources.__getitem__, keys))}]")
        if place < optional_until:  # One character, such as ß, may stand for several.
            parts[-1] += "?"
        optional_until = max([optional_until, *(place + len(key) for key in keys)])
    return f"[{IGNORED}]*".join(parts)


@cache
def characters_by_fold() -> dict[str, str]:
    """Return the characters that folding changes, by what they become."""
    found: dict[str, str] = defaultdict(str)
    for character in map(chr, range(ord("A"), 0x10000)):
        is_plain = character.casefold() == character == unicodedata.normalize("NFKD", character)
        if (not is_plain or ord(character) in LETTERS) and is_word(character):
            found[unicodedata.normalize("NFD", fold_character(character))] += character
    del found[""]
    return found
