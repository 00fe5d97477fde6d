"""Reduce text to the form in which words are compared: lower case, with no accents.

macros/engines/folded.sql stores this form. After a change here, renew `folding` in _search.yml.
"""

import re
import unicodedata
from functools import cache, lru_cache

import numpy as np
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
NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def fold(text: str) -> str:
    """Whatever is not part of a word stays if it is ASCII, and otherwise becomes a space."""
    ascii_lowered = text.encode(errors="replace").lower().decode()
    return NOT_ASCII.sub(lambda run: fold_run(run[0]), ascii_lowered)


def fold_all(texts: pa.Array) -> pa.Array:
    """Fold a column quickly: Python sees only its non-ASCII runs, and each of those once."""
    runs_by_text = split_into_runs(pc.ascii_lower(texts))
    runs = runs_by_text.values
    needs_folding = pc.invert(pc.string_is_ascii(runs))
    coded = runs.filter(needs_folding).dictionary_encode()
    folded = pa.array(map(fold_run, coded.dictionary.to_pylist()), pa.string())
    runs = pc.replace_with_mask(runs, needs_folding, folded.take(coded.indices))
    return pc.binary_join(pa.ListArray.from_arrays(runs_by_text.offsets, runs), "")


def split_into_runs(texts: pa.Array) -> pa.ListArray:
    """Cut each text wherever ASCII begins or ends, without copying it.

    >>> split_into_runs(pa.array(["déjà", "vu"])).to_pylist()
    [['d', 'é', 'j', 'à'], ['vu']]
    """
    _, offsets, data = texts.buffers()
    starts = np.frombuffer(offsets, np.int32)[texts.offset :][: len(texts) + 1]
    is_ascii = np.frombuffer(data, np.uint8, starts[-1]) < 0x80
    is_cut = np.diff(is_ascii, prepend=False, append=False)
    is_cut[starts] = True
    cuts = np.flatnonzero(is_cut).astype(np.int32)
    runs = pa.StringArray.from_buffers(len(cuts) - 1, pa.py_buffer(cuts), data)
    return pa.ListArray.from_arrays(np.searchsorted(cuts, starts), runs)


@lru_cache(maxsize=1 << 16)
def fold_run(run: str) -> str:
    return unicodedata.normalize("NFC", "".join(map(fold_character, run)))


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
