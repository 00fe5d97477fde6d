"""Read titles, names and years alike, whether a cataloguer wrote them or someone in a hurry."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

ARTICLE = "(?:the|an?|le|la|les|une?|der|die|das|eine?|el|los|las|il|de|het)"
BREAKS, BLANKS = b":;/=.,([?!", b'"#$%&)*+-<>@\\]^_`{|}~\t\r\0'
MARKS = bytes.maketrans(BREAKS + BLANKS, b"|" * len(BREAKS) + b" " * len(BLANKS))
RESPONSIBILITY = re.compile(
    r"(?:by|par|von|door|per|por|di|av|af|ed|edited|compiled|comp|translated|tr|prepared|hrsg"
    r"|herausgegeben|bearb|bearbeitet|selected|collected)\b"
)
NOT_NAMES = {
    *("and", "of", "the", "by", "et", "al", "etc", "others", "ed", "eds", "editor", "editors"),
    *("author", "joint", "comp", "compiler", "tr", "trans", "translator", "ca", "fl", "cent"),
    *("sir", "dr", "mr", "mrs", "miss", "rev", "prof", "jr", "sr", "lord", "lady"),
    *("anon", "anonymous", "unknown", "various", "none"),
}
YEARS = re.compile(
    r"(?<![0-9])(1[0-9]{3}|20[0-9]{2})(?![0-9])(\]? ?- ?[\[c]?([0-9]{4}|[0-9]{2})?)?"
)
LAST_YEAR = 2099


def marked_titles(folded: pa.Array) -> pa.Array:
    """Drop the first article, apostrophes, `and` and `&`. Put `|` wherever a title might end."""
    text = join_lines(pc.replace_substring_regex(folded, f'^[ "\\[.]*{ARTICLE} +', ""))
    for mark, meaning in (b" and ", b" "), (b"--", b":"), (b" - ", b":"), (b" by ", b": by "):
        text = text.replace(mark, meaning)
    return pc.utf8_trim(split_lines(text.translate(MARKS, b"'")), " |")


def join_lines(texts: pa.Array) -> bytes:
    """End each text with a line break, so that one call can work on all. They must hold none."""
    ended = pa.concat_arrays([texts, pa.array([""])]).cast(pa.binary())
    return bytes(pc.binary_join(pa.ListArray.from_arrays([0, len(ended)], ended), b"\n")[0].as_py())


def split_lines(text: bytes) -> pa.Array:
    return pc.split_pattern(pa.array([text]), b"\n").flatten()[:-1].cast(pa.string())


class Title(NamedTuple):
    words: tuple[str, ...]
    letters: str
    # At each place where it might end: the count of words, by that of letters.
    ends: dict[int, int]

    @property
    def is_telling(self) -> bool:
        """`Annual report` does not name a book by itself. A Chinese character counts as three."""
        return len(self.letters.encode()) > 12

    def before_names(self, names: Sequence[str]) -> tuple[str, ...]:
        for start, end in pairwise(self.ends.values()):
            if self.names_follow(start) or not set(names).isdisjoint(self.words[start:end]):
                return self.words[:start]
        return self.words

    def names_follow(self, word_count: int) -> bool:
        """Whether the rest is at most a statement of responsibility."""
        rest = self.words[word_count:]
        return not rest or bool(RESPONSIBILITY.match(rest[0]))


@lru_cache(maxsize=1 << 17)
def read_title(marked: str) -> Title:
    parts = list(filter(None, map(str.split, marked.split("|"))))
    letter_counts = accumulate(sum(map(len, part)) for part in parts)
    ends = dict(zip(letter_counts, accumulate(map(len, parts)), strict=True))
    words = tuple(word for part in parts for word in part)
    return Title(words, "".join(words), ends)


class Name(NamedTuple):
    words: tuple[str, ...]
    surname: tuple[str, ...]  # What stands before a comma, if a forename follows.


@lru_cache(maxsize=1 << 17)
def read_name(folded: str) -> Name:
    def words(text: str) -> tuple[str, ...]:
        found = re.findall(r"[^\x00-`{-\x7f]+", text.replace("'", ""))
        return tuple(word for word in found if word not in NOT_NAMES)

    # The `b.` and `d.` of a life's dates are no initials.
    text = re.sub(r"\b[bd]\. ?(?=[0-9])|^n/?a$", "", folded)
    before, _, after = text.partition(",")
    return Name(words(text), words(before) if words(after) else ())


def named_years(text: str) -> set[int]:
    """In `1915, c1913` the copyright's year is that of another printing."""
    printing = re.sub(r"(?<=[0-9]{4})\W+c\.? ?[0-9]{4}", "", text)
    return {int(first) for first, _, _ in YEARS.findall(printing)}


def possible_years(text: str) -> set[int]:
    """Each year that is named or lies in a run, such as `1904-10` or `1877-`."""
    years = set[int]()
    for first, run, last in YEARS.findall(text):
        end = int(first[: 4 - len(last)] + last) if last else LAST_YEAR if run else 0
        years.update([int(first)], range(int(first), min(end, LAST_YEAR) + 1))
    return years
