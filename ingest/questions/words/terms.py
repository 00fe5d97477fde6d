"""The one rule by which a title or an author has a word, and coarser tests that come before it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import chain
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ingest.engines import Database
from ingest.errors import IngestError
from ingest.hathifiles.folding import fold, fold_all
from ingest.questions.words.spellings import spellings

# Scripts in which no space need stand between words: Thai, Lao, Tibetan, Burmese, Khmer, kana,
# Chinese characters and Hangul.
UNSPACED = (
    "\u0e00-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
    "\uf900-\ufaff\U00020000-\U0003ffff"
)
# In folded text, all that is not part of a word is ASCII.
BOUNDARY = rf"\x00-\x2f\x3a-\x60\x7b-\x7f{UNSPACED}"
WORD = re.compile(f"([{UNSPACED}]+)|([^{BOUNDARY}]+(?:'[^{BOUNDARY}]+)*)")
MOST_FRAGMENTS, LONGEST_FRAGMENT = 6, 16
LONGEST_TEXT = 2000


class Fragment(NamedTuple):
    """Letters that one of some columns must hold, once it is folded."""

    letters: str
    columns: tuple[str, ...]
    starts_word: bool
    ends_word: bool

    def pattern(self, *, in_raw_text: bool = False, on_server: bool = False) -> str:
        """With the word's ends, `rat` passes over every `administration`."""
        # DuckDB and Arrow cannot look behind. A server is slow unless it does.
        start = "(?<![a-zA-Z0-9])" if on_server else "(?:^|[^a-zA-Z0-9])"
        letters = spellings(self.letters) if in_raw_text else self.letters
        return start * self.starts_word + letters + "(?:[^a-zA-Z0-9]|$)" * self.ends_word


@dataclass(frozen=True)
class Term:
    pieces: tuple[str, ...]  # An apostrophe may stand between two; in an unspaced script, a space.
    is_unspaced: bool
    columns: tuple[str, ...]

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    @property
    def pattern(self) -> str:
        if self.is_unspaced:
            return " *".join(self.pieces)
        letters = "'?".join(self.pieces)
        return f"(?:^|[{BOUNDARY}]){letters}(?:[{BOUNDARY}]|$)"

    def is_in(self, folded: pa.Array) -> pa.Array:
        return pc.match_substring_regex(folded, self.pattern)

    def fragments(self) -> Iterator[Fragment]:
        for place, piece in enumerate(self.pieces, 1):
            letters, is_spaced = piece[:LONGEST_FRAGMENT], not self.is_unspaced
            is_last = place == len(self.pieces) and letters == piece
            yield Fragment(letters, self.columns, is_spaced and place == 1, is_spaced and is_last)


def terms_of(text: str, *columns: str) -> Iterator[Term]:
    if len(text) > LONGEST_TEXT:
        raise IngestError(f"the words to look for may have {LONGEST_TEXT:,} characters at most.")
    if not (found := WORD.findall(fold(text))):
        raise IngestError(f"{text!r} has no word to look for.")
    for unspaced, word in found:
        # People leave the apostrophe out of "Gulliver's".
        pieces = unspaced or re.split("'|(?<=[^']{3})(?=s$)", word)
        yield Term(tuple(pieces), bool(unspaced), columns)


@dataclass(frozen=True)
class Words:
    terms: tuple[Term, ...] = ()

    @classmethod
    def read(cls, anywhere: Sequence[str], title: Sequence[str], author: Sequence[str]) -> "Words":
        given = {("title", "author"): anywhere, ("title",): title, ("author",): author}
        terms = (terms_of(" ".join(texts), *columns) for columns, texts in given.items() if texts)
        return cls(tuple(dict.fromkeys(chain(*terms))))

    def __bool__(self) -> bool:
        return bool(self.terms)

    def keep(self, rows: pa.RecordBatch) -> pa.RecordBatch:
        """Return the rows whose `title` and `author` have the words."""
        return rows.filter(self.are_in(fold_all(rows["title"]), fold_all(rows["author"])))

    def are_in(self, titles: pa.Array, authors: pa.Array) -> pa.Array:
        """Both are folded."""
        texts = {"title": titles, "author": authors}
        found = (reduce(pc.or_, (x.is_in(texts[name]) for name in x.columns)) for x in self.terms)
        return reduce(pc.and_, found)

    @cached_property
    def fragments(self) -> list[Fragment]:
        """The longest, which are likely the rarest."""
        found = chain.from_iterable(term.fragments() for term in self.terms)
        return sorted(found, key=lambda x: -len(x.letters.encode()))[:MOST_FRAGMENTS]

    def coarse_condition(self, database: Database, table: str) -> tuple[str, list[Any]]:
        """Return SQL that is true of each row that `keep` would keep, and of few others."""
        conditions, parameters = ["true"], []
        for fragment in self.fragments:
            tests = [has_pattern(database, f"{table}.{name}") for name in fragment.columns]
            conditions.append(f"({' or '.join(tests)})")
            pattern = fragment.pattern(in_raw_text=True, on_server=database.is_mysql)
            parameters += [pattern] * len(tests)
        return " and ".join(conditions), parameters


def has_pattern(database: Database, column: str) -> str:
    """Return SQL whose parameter is a regular expression."""
    return f"{column} regexp ?" if database.is_mysql else f"regexp_matches({column}, ?)"
