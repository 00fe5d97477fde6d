"""Say how alike two titles, or two authors, are."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

from rapidfuzz.distance import OSA

from ingest.questions.holdings.titles.reading import RESPONSIBILITY, Name, Title

FEWEST_LETTERS_WHEN_CUT = 20
NUMBER = re.compile(r"[ivxlc]+$|.*[0-9]")


class Likeness(IntEnum):
    OTHER = 0
    PARTLY = 1  # Cut short, or with a subtitle that the record lacks.
    MISSPELT = 2
    SAME = 3


class Agreement(IntEnum):
    NO = -1
    UNKNOWN = 0
    YES = 1


def title_likeness(asked: Title, held: Title) -> Likeness:
    size = len(asked.letters)
    if held.letters.startswith(asked.letters):
        if size in held.ends:
            return Likeness.SAME
        return Likeness.PARTLY if size >= FEWEST_LETTERS_WHEN_CUT else Likeness.OTHER
    if any(is_misspelt(asked.words, held.words[:count]) for count in held.ends.values()):
        return Likeness.MISSPELT
    for size in held.ends.keys() & asked.ends.keys():
        if asked.letters[:size] == held.letters[:size] and held.names_follow(held.ends[size]):
            return Likeness.PARTLY
    return Likeness.OTHER


def have_one_title(one: Title, other: Title, names: Sequence[str]) -> bool:
    """Whether two records' titles agree as far as both go, up to their statements of authorship."""
    words = [title.before_names(names) for title in (one, other)]
    shorter, longer = sorted(map("".join, words), key=len)
    return longer.startswith(shorter) or all(map(is_same_word, *words))


def is_misspelt(asked: Sequence[str], held: Sequence[str]) -> bool:
    return len(asked) == len(held) and all(map(is_same_word, asked, held))


def is_same_word(one: str, other: str) -> bool:
    """One slip is allowed, but not in a number, or where `micro` and `macro` differ."""
    return one == other or (
        one[:2] == other[:2]
        and max(len(one), len(other)) > 4
        and OSA.distance(one, other, score_cutoff=1) <= 1
        and not NUMBER.match(one)
    )


def author_agreement(asked: Name, held: Name, title: Title) -> Agreement:
    """An editor or a second author is often named only in the title."""
    if not asked.words:
        return Agreement.UNKNOWN
    if held.words and is_same_author(asked, held):
        return Agreement.YES
    after_title = title.words[next(iter(title.ends.values()), 0) :]
    is_namesake = has_word(held.surname or held.words, (asked.surname or asked.words)[-1])
    if is_named_in(asked, after_title) and not is_namesake:
        return Agreement.YES
    names_another = held.words or any(map(RESPONSIBILITY.fullmatch, after_title))
    return Agreement.NO if names_another else Agreement.UNKNOWN


def is_named_in(name: Name, words: Sequence[str]) -> bool:
    """A last word is not enough, or one `Association` would pass for another."""
    surname = (name.surname or name.words)[-1]
    if len(surname) == 1 or not has_word(words, surname):
        return False
    others = [word for word in name.words if word != surname]
    if all(any(is_same_name(other, word) for word in words) for other in others):
        return True
    # A middle name may be left out.
    return any(is_same_name(others[0], a) and is_same_word(surname, b) for a, b in pairwise(words))


def is_same_name(one: str, other: str) -> bool:
    return is_same_word(one, other) or one == other[0] or other == one[0]


def is_same_author(one: Name, other: Name) -> bool:
    fewer, more = sorted((one.words, other.words), key=len)
    if all(has_word(more, word) for word in fewer) and any(len(word) > 1 for word in fewer):
        return len(fewer) > 1 or not other.surname or has_word(other.surname, fewer[0])
    if "".join(sorted("".join(fewer))) == "".join(sorted("".join(more))):  # Spaced otherwise.
        return True
    surname = other.surname or one.surname
    if not (surname and all(has_word(name.words, max(surname, key=len)) for name in (one, other))):
        return False
    forenames = [[x for x in name.words if not has_word(surname, x)] for name in (one, other)]
    return any(
        a.startswith(b) or b.startswith(a) or is_same_word(a, b)
        for a in forenames[0][:1]
        for b in forenames[1]
    )


def has_word(words: Sequence[str], word: str) -> bool:
    return word in words or any(is_same_word(word, other) for other in words)
