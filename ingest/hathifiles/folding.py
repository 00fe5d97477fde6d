"""Reduce text to the form in which words are compared: lower case, with no accents.

macros/engines/folded.sql stores this form. After a change here, renew `folding` in _search.yml.
"""

import re
import unicodedata
from functools import cache, lru_cache

import pyarrow as pa
import pyarrow.compute as pc

# What nobody types. The vowel signs of Indic scripts and the voicing of kana are not among them.
IGNORED = (
    "\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"  # Combining accents.
    "\u02b9-\u02bf"  # The ayn, alif and soft sign of romanised titles.
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"  # Hebrew points.
    "\u0610-\u061a\u0640\u064b-\u065f\u0670\u0730-\u074a"  # Arabic and Syriac vowel signs.
    "\xad\u200c-\u200f\u202a-\u202e\ufe00-\ufe0f\ufeff"  # Invisible.
)
# Letters that Unicode does not take apart.
LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"}
)
APOSTROPHES = "\u2018\u2019\xb4"
IS_IGNORED = re.compile(f"[{IGNORED}]")
# `re` searches faster for a pattern that starts with a plain set.
NOT_ASCII = re.compile(rb"([\x80-\xff][\x80-\xff]*)")


def fold(text: str) -> str:
    """Whatever is not part of a word stays if it is ASCII, and otherwise becomes a space."""
    return fold_bytes(text.encode(errors="replace")).decode()


def fold_all(texts: pa.Array) -> pa.Array:
    return split_lines(fold_bytes(join_lines(texts)))


def fold_bytes(text: bytes) -> bytes:
    runs = NOT_ASCII.split(text.lower())
    runs[1::2] = map(fold_run, runs[1::2])  # Those between them are ASCII.
    return b"".join(runs)


@lru_cache(maxsize=1 << 16)
def fold_run(run: bytes) -> bytes:
    return unicodedata.normalize("NFC", "".join(map(fold_character, run.decode()))).encode()


@cache
def fold_character(character: str) -> str:
    if IS_IGNORED.match(character):
        return ""
    if not is_word(character):
        return "'" if character in APOSTROPHES else " "
    plain = IS_IGNORED.sub("", unicodedata.normalize("NFKD", character))
    return "".join(filter(is_word, plain.casefold().translate(LETTERS)))


def is_word(text: str) -> bool:
    return all(unicodedata.category(character)[0] in "LMN" for character in text)


def join_lines(texts: pa.Array) -> bytes:
    """End each text with a line break, so that one call can work on all. They must hold none."""
    ended = pa.concat_arrays([texts, pa.array([""])]).cast(pa.binary())
    return bytes(pc.binary_join(pa.ListArray.from_arrays([0, len(ended)], ended), b"\n")[0].as_py())


def split_lines(text: bytes) -> pa.Array:
    return pc.split_pattern(pa.array([text]), b"\n").flatten()[:-1].cast(pa.string())
