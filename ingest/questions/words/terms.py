"""The one rule by which a title or an author has a word, and coarser tests that come before it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import chain
from typing import Any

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
    def fragments(self) -> list[tuple[str, tuple[str, ...]]]:
        """Letters that those columns must hold once folded. The longest are likely the rarest."""
        pieces = [(x[:LONGEST_FRAGMENT], term.columns) for term in self.terms for x in term.pieces]
        return sorted(pieces, key=lambda piece: -len(piece[0].encode()))[:MOST_FRAGMENTS]

    def coarse_condition(self, database: Database, table: str) -> tuple[str, list[Any]]:
        """Return SQL that is true of each row that `keep` would keep, and of few others."""
        test = "{}.{} regexp ?" if database.is_mysql else "regexp_matches({}.{}, ?)"
        conditions, parameters = ["true"], []
        for fragment, columns in self.fragments:
            conditions.append(f"({' or '.join(test.format(table, name) for name in columns)})")
            parameters += [spellings(fragment)] * len(columns)
        return " and ".join(conditions), parameters
