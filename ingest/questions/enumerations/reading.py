"""Read an enumeration into pieces. What is not understood is kept, so that it can raise doubt."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ingest.questions.enumerations import vocabulary as words

Spans = tuple[tuple[int, int], ...]
LONGEST_TEXT = 2000
LETTER, FIRST_LETTER = "letter", 1_000_000

YEAR = r"(?:1[5-9]\d\d|20[0-3]\d)(?!\d)"
NUMBER = rf"(?!{YEAR})\d{{1,6}}(?!\d)"
ROMAN = re.compile(r"(?=.)(c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
CAPTION = "|".join(sorted(words.CAPTION_OF, key=len, reverse=True))
TOKENS = re.compile(
    rf"(?<![a-z])(?P<caption>{CAPTION})[. ]*"
    r"(?P<after>\d{4,6}(?:[-/,]\d{1,6})*(?!\d))?(?![a-z])"
    rf"|(?P<years>{YEAR}(?: ?[-/] ?(?:{YEAR}|\d\d?(?!\d)))*)"
    rf"|(?P<numbers>{NUMBER}(?: ?[-/,] ?{NUMBER})*)(?:-?(?P<letter>[a-f])\b)?"
    r"|(?P<word>[^\W\d_]+|\d+)|(?P<mark>[-,?])"
)


class Level(NamedTuple):
    caption: str  # A letter of vocabulary.CAPTIONS, `letter`, or empty for a bare number.
    spans: Spans


class Piece(NamedTuple):
    levels: tuple[Level, ...]
    months: Spans  # Counted from year 0.
    series: str
    edition: str
    companion: str
    unread: str
    is_year_first: bool  # As in `1977 v.2`, where the numbers may start again each year.
    has_named_months: bool
    is_split_year: bool
    is_incomplete: bool
    is_vague: bool  # It lies within its top level and its months, but may not fill them.

    @property
    def years(self) -> Spans:
        return tuple((first // 12, last // 12) for first, last in self.months)


@lru_cache(maxsize=1 << 19)
def read(text: str) -> tuple[Piece, ...]:
    """Return no pieces for a text that has nothing but a copy mark."""
    if len(text) > LONGEST_TEXT:
        return (Statement(unread=[text]).piece(),)
    if not text.isascii():
        text = re.sub("[\u2010-\u2015]", "-", unicodedata.normalize("NFKD", text))
        text = "".join(c for c in text if not unicodedata.combining(c))
    text = re.sub(rf"\(=[^)]*\)|{words.COPY}", " ", " ".join(text.lower().split()))
    text, gaps = re.subn(words.INCOMPLETE, " ", text)
    text = re.sub(r"(?<=\d) ?(?:[&+]|\band\b) ?(?=\d)", ",", text)
    pieces: list[Piece] = []
    for statement in re.split(r"[;+&]|\b(?:and|incl|with)\b|(?<=[\d)]), ?(?=index,? ?v)", text):
        for piece in read_statement(statement):
            if pieces and piece.companion and not (piece.levels or piece.months):  # `v.5 + suppl.`
                piece = pieces[-1]._replace(companion=piece.companion, unread=piece.unread)
            elif pieces and pieces[-1].series and not piece.series:
                piece = piece._replace(series=pieces[-1].series, is_vague=True)
            pieces.append(piece._replace(is_incomplete=gaps > 0))
    return tuple(pieces)


def read_statement(text: str) -> list[Piece]:
    if not re.search(r"\w", text):
        return []
    text, series = take_series(text)
    edition = re.search(
        rf"\b{words.ORDINAL}\.? {words.EDITION}\b|\b{words.EDITION}[. ]*(\d+)", text
    )
    if edition:
        text = text.replace(edition[0], " ")
    text = re.sub(
        rf"(?<![a-z])((?:{CAPTION})[. ]+)([ivxlc]+(?:[-/,] ?[ivxlc]+)*)\b(?!\.? ?\d{{1,3}}(?!\d))",
        arabic,
        text,
    )
    text = re.sub(
        r"^()\W*(?!v[. ]*\d)([ivxl][ivxlc]*(?:[-/,] ?[ivxlc]+)*)\b(?!\.? ?\d{1,3}(?!\d))",
        arabic,
        text,
    )
    # In `2. Bd.` and `3rd vol.` the number comes first.
    text = re.sub(
        rf"^\W*(\d{{1,3}})(?:\.|st|nd|rd|th|e|er) ?({CAPTION})\b(?![. ]*\d{{1,3}}(?!\d))",
        r"\2 \1",
        text,
    )

    statements = [Statement()]
    for token in TOKENS.finditer(text):
        if statements[-1].starts_again(token):
            statements.append(Statement(companion=statements[-1].companion))
        statements[-1].take(token)
    number = (edition[1] or edition[2]) if edition else ""
    return [s.piece()._replace(series=series, edition=number) for s in statements]


def take_series(text: str) -> tuple[str, str]:
    """Return the text without its series, and that series. The first series counts as none."""
    forms = (
        words.NEW_SERIES,
        rf"\b(\d+)[a-z]+\.? ?{words.SERIES}\b",
        rf"\b{words.SERIES}[. ]*({NUMBER})(?![-/])",
        rf"\b(\d+)\.? ?{words.SERIES}\b",
    )
    found = next(filter(None, (re.search(form, text) for form in forms)), None)
    if not found:
        return text, ""
    before, after = text[: found.start()], text[found.end() :]
    if all(re.search(rf"\b(?:{CAPTION})[. ]*\d", side) for side in (before, after)):
        return text, ""  # It stands between two runs of volumes, and stays unread.
    number = next(filter(None, found.groups()), "new")
    return f"{before} {after}", "" if number == "1" else number


def arabic(found: re.Match[str]) -> str:
    def value(numeral: re.Match[str]) -> str:
        if not ROMAN.fullmatch(numeral[0]) or numeral[0] in "cl":  # `pt.C` is a letter.
            return numeral[0]
        digits = [ROMAN_VALUES[letter] for letter in numeral[0]]
        return str(sum(-a if a < b else a for a, b in zip(digits, [*digits[1:], 0], strict=True)))

    return found[1] + re.sub("[a-z]+", value, found[2])


@dataclass
class Statement:
    """Gathers the tokens of one piece."""

    levels: list[Level] = field(default_factory=list)
    years: list[str] = field(default_factory=list)
    months: list[tuple[int, int]] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    companion: str = ""
    caption: str = ""  # One that still lacks its number.
    last: str = ""  # The kind of the token before, or the mark itself.
    is_year_first: bool = False
    is_run: bool = False  # As in `v.1 (1900)-v.9 (1908)`.
    is_vague: bool = False

    def starts_again(self, token: re.Match[str]) -> bool:
        """Whether this is the top caption once more, as in `v.1 pt.2, v.3`."""
        is_top = self.levels and words.CAPTION_OF.get(token["caption"]) == self.levels[0].caption
        return bool(is_top and self.last == ",")

    def take(self, token: re.Match[str]) -> None:
        if token["caption"]:
            self.take_unused_caption()
            self.caption = words.CAPTION_OF[token["caption"]]
            if self.caption == "v" and re.match(YEAR, token["after"] or ""):
                self.take_years(token["after"])
            elif token["after"]:
                self.take_numbers(token["after"])
        elif token["years"]:
            self.take_years(token["years"])
        elif token["numbers"] and self.last == "month" and not self.caption:
            self.unread.append(token[0])  # A day, or a year of two digits.
        elif token["numbers"]:
            self.take_numbers(token["numbers"], token["letter"])
        elif token["word"]:
            self.take_word(token["word"])
        elif token["mark"] == "?" or (token["mark"] == "-" and not self.last):
            self.unread.append(token["mark"])
        else:
            self.is_vague |= (self.last, token["mark"]) == ("month", ",")
            self.last = token["mark"]

    def take_unused_caption(self) -> None:
        if self.caption:
            self.unread.append(self.caption)
        self.caption = ""

    def take_years(self, text: str) -> None:
        self.is_run |= self.last == "-" and bool(self.years)
        self.years.append(text.replace(" ", ""))
        self.caption, self.last = "", "years"

    def take_numbers(self, text: str, letter: str | None = None) -> None:
        spans, is_code = number_spans(text)
        caption, self.caption = self.caption, ""
        self.is_year_first |= bool(self.years) and not self.levels
        if self.last == "-" and self.levels:
            self.end_run(caption, spans)
        elif self.is_run:
            self.is_vague = True  # A lower level of the run's last volume.
        elif self.last == "," and self.levels and caption in ("", self.levels[-1].caption):
            self.is_vague |= len(self.levels) > 1 and bool(self.years)
            self.levels[-1] = Level(self.levels[-1].caption, self.levels[-1].spans + spans)
        elif is_code:  # `no.69-1` is the first report of 1969.
            self.levels += [Level(caption, spans[:1]), Level("code", spans[1:])]
        else:
            self.levels.append(Level(caption, spans))
        if letter:
            self.take_letter(LETTER, letter)
        self.last = "numbers"

    def end_run(self, caption: str, spans: Spans) -> None:
        """Extend a level up to these numbers: the top one, unless the caption is the last one's."""
        is_last_level = len(self.levels) > 1 and caption == self.levels[-1].caption != ""
        depth = -1 if is_last_level else 0
        *kept, (first, _) = self.levels[depth].spans
        if caption not in ("", self.levels[depth].caption) or spans[0][1] < first:
            self.unread.append("-")
            return
        extended = (*kept, (first, spans[0][1]), *spans[1:])
        self.levels[depth] = Level(self.levels[depth].caption, extended)
        if not is_last_level:
            self.is_vague |= len(self.levels) > 1
            del self.levels[1:]
            self.is_run = True

    def take_letter(self, caption: str, letter: str) -> None:
        self.levels.append(Level(caption, ((FIRST_LETTER + ord(letter),) * 2,)))

    def take_word(self, word: str) -> None:
        self.last = "month" if word in words.MONTHS_OF else "word"
        if self.caption and len(word) == 1:
            self.take_letter(self.caption, word)
            self.caption = ""
            return
        self.take_unused_caption()
        if word in words.MONTHS_OF:
            self.months.append(words.MONTHS_OF[word])
        elif word in words.COMPANION_OF and self.companion in ("", words.COMPANION_OF[word]):
            self.companion = words.COMPANION_OF[word]
        elif word == "to":
            self.last = "-"
        elif word not in words.FILLER:
            self.unread.append(word)

    def piece(self) -> Piece:
        self.take_unused_caption()
        if self.last == "-":  # An open end.
            self.unread.append("-")
        months = self.month_spans()
        # `v.1-5 pt.1` may be the first part of each volume, or may end with that of the fifth.
        is_ragged = any(
            len(level.spans) > 1 or level.spans[0][0] < level.spans[0][1]
            for level in self.levels[:-1]
        )
        return Piece(
            levels=tuple(self.levels),
            months=months,
            series="",
            edition="",
            companion=self.companion,
            unread=" ".join(self.unread),
            is_year_first=self.is_year_first,
            has_named_months=bool(self.months),
            is_split_year=any(first % 12 for first, _ in months) and not self.months,
            is_incomplete=False,
            is_vague=self.is_vague or is_ragged,
        )

    def month_spans(self) -> Spans:
        spans = [year_span(text) for text in self.years]
        if spans and (self.is_run or self.months):
            self.is_vague |= len(spans) > 2
            spans = [(spans[0][0], spans[-1][1])]
        if spans and self.months:
            first, last = (month // 12 * 12 for month in spans[0])
            spans = [(first + self.months[0][0], last + self.months[-1][1])]
        if any(first > last for first, last in spans) or (self.months and not spans):
            self.unread += [*self.years, *(f"month{first}" for first, _ in self.months)]
            return ()
        # `1995-03` may be a month.
        self.is_vague |= not self.levels and any(
            re.fullmatch(r"19\d\d-0\d", x) and x[2] != "0" for x in self.years
        )
        return tuple(spans)


def number_spans(text: str) -> tuple[Spans, bool]:
    """Return the runs in a list, and whether it is one code, whose second half is smaller."""
    runs = [[int(n) for n in re.split("[-/]", item)] for item in text.replace(" ", "").split(",")]
    if len(runs) == 1 and runs[0] != sorted(runs[0]):
        return ((runs[0][0],) * 2, (runs[0][-1],) * 2), True
    return tuple((run[0], max(run[0], run[-1])) for run in runs), False


def year_span(text: str) -> tuple[int, int]:
    """Return the first and last month. A split year, as in `1904/05`, runs from July to June."""
    years: list[int] = []
    for part in re.split("[-/]", text):
        scale = 10 ** len(part)
        year = years[-1] // scale * scale + int(part) if years else int(part)
        years.append(year + scale * (len(part) < 4 and year < years[-1]))
    marks = re.findall("[-/]", text)
    starts_split = marks[:1] == ["/"] and years[1] == years[0] + 1
    ends_split = marks[-1:] == ["/"] and years[-1] == years[-2] + 1
    return years[0] * 12 + 6 * starts_split, years[-1] * 12 + 11 - 6 * ends_split
