"""The grammar: each year, decade or century that a text mentions, with the words that touch it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from ingest.collections.mapping.dates.calendars import BCE, GREGORIAN, HIJRI, RUMI, Run, latest
from ingest.collections.mapping.dates.tokens import recent, tokens

# A pattern over token kinds. An era belongs to the date before it, unless that has one already.
MENTION = re.compile(
    r"""
    (?P<prefix>E)? (?:P(?:[-/&]{0,3}P)?-?)? E?
    (?: (?:[no]-?)? M [-,]? (?:[no](?:[-/&][no])?,?)? w? E? Y      # 16 Rajab 1068, May 3, 1920
      | (?P<short>n-?M-?n(?![-/&]?n?[M,Y]) | M-n(?![-,]?Y))         # 6-Oct-67
      | YE?[-,]?M (?!-?[no]?,?Y) (?:-?n)?                           # 1358-Farvardin-27
      | (?:[no]-?M|M[-,]?[no](?!-?[Ccs])(?:[-/&]n(?!M))?)           # a day without a year
      | H?Y | [FDL] | C[nor] | sr | o-?C | [nor](?:-?[Cs](?!r)|-?c(?!Y))?
    )
    (?(prefix)|(?:[Ee]|\([Ee]\)|-E$)?)
    (?: [,(]? P (?:[-/&]P)? (?![-/&PECs]{0,6}[norDYM])              # 15th century, second half
      | (?<=[Ccr]) [,(]? P (?=\)?,?[-/&](?!P))                      # 15th century, end or 16th
    )?
    """,
    re.VERBOSE,
)
LINK = re.compile(r"[()]*(?:(?:w+\))?,?\(?&?([-/&<=])[-()c]*|(,)\(?)?")
# Before a year, a small number and unknown words are a day and month ("20 Ahmadi 1220") or a
# regnal year ("year 5 of Ahmad Shah (1166)"). Either suggests some other calendar.
FOREIGN = re.compile(r"(?<![XM])[no](?:,?w(?:,w)?,?|w[wr(),=]{0,5}[(=]w?)$")
LEAF_DIGITS = 3
LONGEST_REIGN = 60  # A smaller year after a Hijri month is usually a regnal one.

Part = tuple[int, int, int]  # From and to, in so many equal shares.
WHOLE = (0, 1, 1)


@dataclass(slots=True)
class Mention:
    link: str  # To the mention before: - / & < = , or ( for a bracket or nothing, w for words.
    kind: str = ""  # Of the token that gave the number.
    digits: str = ""
    number: int = 0
    unit: int = 1  # Its length in years.
    era: str = ""
    month: tuple[str, int] = ("", 0)
    day: int = 0
    part: Part = WHOLE
    opens_phrase: bool = False
    seems_foreign: bool = False

    def years(self) -> Run:
        """Return the first and last year in its own calendar."""
        if self.unit == 1:
            year = -self.number if self.era == BCE else self.number
            return year, year
        if self.kind == "D":
            first = 1 - self.number - self.unit if self.era == BCE else self.number
        else:
            first = (-self.number if self.era == BCE else self.number - 1) * self.unit
        start, end, shares = self.part
        last = first - (-end * self.unit // shares) - 1
        return first + start * self.unit // shares or 1, last


class Place(NamedTuple):
    """Where a mention lies among the tokens, and what their kinds alone say about it."""

    start: int
    end: int
    link: str
    has_short_year: bool
    seems_foreign: bool


def mentions(text: str) -> list[Mention]:
    kinds, values = tokens(text)
    found: list[Mention] = []
    label = 0  # The most digits that the label in force, such as "fols.", can cover.
    for start, end, link, short, seems_foreign in layout(kinds):
        mention = gathered(Mention(link), kinds[start:end], values[start:end])
        if short and len(mention.digits) == 2 and mention.month[0] in (GREGORIAN, RUMI):
            mention.kind, mention.number = "F", int(recent(mention.digits))
        elif short and mention.day and mention.month[0] == HIJRI:
            mention.kind = "Y" if mention.era or mention.number > LONGEST_REIGN else ""
        elif mention.month[0] and mention.kind != "Y" and mention.kind != "F":
            mention.kind = ""
        before, after = kinds[start - 1 : start], kinds[end : end + 1]
        if before == "X" or kinds[start] == "L":
            label = label_over(mention, values[start - 1] if before == "X" else LEAF_DIGITS)
        elif label and link in "-/&,":  # It covers a range or a list: ff. 68-242, 250 and 261.
            label = label_over(mention, label if link == "-" else min(label, LEAF_DIGITS))
        else:
            label = 0
        if label or after == "x":
            mention.kind = ""
        if after == "x" and link == "-":  # 150 x 210 mm
            found[-1].kind = ""
        mention.seems_foreign = seems_foreign
        mention.opens_phrase = after == "w" and link not in "-/&"
        found.append(mention)
    if len(found) > 1:
        share_units(found)
    if not kinds.strip("-/&,()Por") and any(11 <= mention.number <= 19 for mention in found):
        for mention in found:  # With nothing else to count, "XV" and "18th" are centuries.
            mention.unit = 100 if mention.kind in ("o", "r") else mention.unit
    return found


def label_over(mention: Mention, digits: int) -> int:
    """Return `digits` if such a label can cover the mention, or else 0."""
    return digits if len(mention.digits) <= digits and is_bare(mention) else 0


def is_bare(mention: Mention) -> bool:
    return mention.unit == 1 and mention.kind != "F" and not (mention.era or mention.month[0])


@lru_cache(maxsize=1 << 12)  # Many texts differ only in their values.
def layout(kinds: str) -> list[Place]:
    places: list[Place] = []
    end, between = 0, False
    for match in MENTION.finditer(kinds):
        gap = kinds[end : match.start()]
        joint = LINK.fullmatch(gap) if places and len(gap) < 12 else None
        link = (joint[1] or joint[2] or "(") if joint else "w"
        link = "-" if between and link == "&" else link
        between = "b" in gap or (between and link in "(/")
        end = match.end()
        foreign = FOREIGN.search(kinds, max(match.start() - 9, 0), match.start())
        places.append(Place(match.start(), end, link, bool(match["short"]), bool(foreign)))
    return places


def gathered(mention: Mention, kinds: str, values: list[Any]) -> Mention:
    for kind, value in zip(kinds, values, strict=True):
        if kind in "Ynor":
            if mention.kind == "Y":
                mention.day = int(value)
                continue
            mention.day = mention.number
            mention.kind, mention.digits, mention.number = kind, str(value), int(value)
        elif kind in "Ee":
            mention.era = value
        elif kind in "Ccs":
            mention.unit = value
        elif kind == "M":
            mention.month = value
        elif kind == "F":
            mention.kind, mention.number = kind, int(value[0])
            mention.month, mention.day = ("", value[1]), value[2]
        elif kind == "D":
            mention.kind, (mention.number, mention.unit) = kind, value
        elif kind == "P":  # "Early to mid" keeps the start of the one and the end of the other.
            mention.part = value if mention.part == WHOLE else joined(mention.part, value)
    if mention.kind == "Y" and "H" in kinds and mention.number % 10 == 0:
        if values[kinds.index("H")] == 10:
            mention.kind, mention.unit = "D", 10
    elif mention.number < 0 and mention.kind in "YF":
        mention.number, mention.era = -mention.number, BCE
    if kinds[0] == "E" and mention.era and mention.number > latest(mention.era):
        mention.era = ""  # Someone's initial, as in "G.m.b.H. 1920".
    return mention


def joined(one: Part, two: Part) -> Part:
    start, end, shares = one[0] * two[2], two[1] * one[2], one[2] * two[2]
    return (start, end, shares) if start < end else two


def share_units(found: list[Mention]) -> None:
    """Let one word serve a list, as in "9th or 10th century" and "Siglo XV-XVI"."""
    pairs = [(one, two) for one, two in pairwise(found) if two.link in "-/&,"]
    for giver, taker in [pair[::-1] for pair in reversed(pairs)] + pairs:
        alike = taker.kind == giver.kind or {taker.kind, giver.kind} == {"n", "o"}
        bare = taker.unit == 1 and (taker.kind != "n" or (taker.number <= 21 and not taker.era))
        if giver.unit > 1 and giver.kind in "nor" and alike and bare and not taker.opens_phrase:
            taker.unit = giver.unit
