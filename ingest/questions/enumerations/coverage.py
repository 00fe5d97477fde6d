"""Say how much of an enumeration a title's volumes cover. Any doubt must keep it from `whole`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import islice, product

from ingest.questions.enumerations.reading import FIRST_LETTER, LETTER, Level, Piece, Spans, read

MOST_UNITS = 20_000
# An issue number above this does not start again with each volume.
MOST_ISSUES_IN_A_VOLUME = 60


class Cover(IntEnum):
    NO = 0
    MAYBE = 1
    PARTLY = 2
    WHOLLY = 3


class Title:
    def __init__(self, descriptions: Iterable[str]) -> None:
        self.descriptions: dict[Piece, list[str]] = defaultdict(list)
        self.has_undescribed = False
        for text in descriptions:
            pieces = read(text)
            self.has_undescribed |= not pieces
            for piece in pieces:
                self.descriptions[piece].append(text)

    def compare(self, text: str) -> tuple[str, list[str] | None]:
        """Return `volume_match`, and the descriptions that overlap. None stands for all of them."""
        asked = read(text)
        if not asked:
            return "", None
        covers, overlapping = set(), set[Piece]()
        for piece in asked:
            for found in self.covers_of_units(piece):
                covers.add(max(found.values(), default=Cover.NO))
                overlapping.update(held for held, cover in found.items() if cover > Cover.MAYBE)
        if not overlapping:
            is_sure = covers == {Cover.NO} and not self.has_undescribed
            return ("none", []) if is_sure else ("unknown", None)
        texts = {text for piece in overlapping for text in self.descriptions[piece]}
        return "whole" if covers == {Cover.WHOLLY} else "part", list(texts)

    def covers_of_units(self, asked: Piece) -> Iterator[dict[Piece, Cover]]:
        """Yield, for each volume, issue or year that is asked for, how held pieces cover it."""
        is_plain = not (asked.unread or asked.is_vague or asked.companion == "index")
        if not is_plain and asked in self.descriptions and has_numbers(asked):
            yield {asked: Cover.MAYBE if asked.is_incomplete else Cover.WHOLLY}
            return
        units = list(islice(units_of(asked), MOST_UNITS + 1))
        if asked.unread or len(units) > MOST_UNITS or not (units or asked.companion):
            yield {asked: Cover.MAYBE}
            return
        if asked.levels:
            for unit in units:
                yield {held: self.cover(unit, asked, held) for held in self.near(unit)}
        else:
            for unit in units or [asked]:
                yield self.covers_of_year(unit, asked)

    def near(self, unit: Piece) -> list[Piece]:
        """Return the pieces that a look at the top number does not rule out."""
        caption, [(number, _)] = unit.levels[0]
        found = list(self.by_number.get((caption, number), ()))
        for other, pieces in self.by_caption.items():
            if other != caption:
                found += pieces
        return found

    @cached_property
    def by_caption(self) -> dict[str | None, list[Piece]]:
        groups = defaultdict(list)
        for piece in self.descriptions:
            is_indexed = piece.levels and size(piece.levels[0].spans) <= MOST_UNITS
            groups[piece.levels[0].caption if is_indexed else None].append(piece)
        return groups

    @cached_property
    def by_number(self) -> dict[tuple[str, int], list[Piece]]:
        index = defaultdict(list)
        for caption, pieces in self.by_caption.items():
            for piece in pieces if caption is not None else ():
                for number in each(piece.levels[0].spans):
                    index[caption or "", number].append(piece)
        return index

    @cached_property
    def by_year(self) -> dict[int | None, list[Piece]]:
        index = defaultdict(list)
        for piece in self.descriptions:
            for year in set(each(piece.years)) or [None]:
                index[year].append(piece)
        return index

    @cached_property
    def series(self) -> set[str]:
        return {piece.series for piece in self.descriptions}

    @cached_property
    def has_yearly_editions(self) -> bool:
        """Whether a year may have several editions, so that the year alone does not name one."""
        return any(len({x.edition for x in pieces} - {""}) > 1 for pieces in self.by_year.values())

    @cached_property
    def has_codes(self) -> bool:
        """Where some numbers are codes, such as `69-1`, `69-75` is no run either."""
        return any(level.caption == "code" for x in self.descriptions for level in x.levels)

    def cover(self, unit: Piece, asked: Piece, held: Piece) -> Cover:
        """How a held piece covers one numbered unit of what is asked for."""
        if held.levels:
            cover = self.cover_of_numbers(unit.levels, held)
            if cover:
                cover = min(cover, self.cover_of_dates(asked, held))
            if cover and self.has_codes and held.levels != asked.levels:
                cover = min(cover, Cover.MAYBE if size(held.levels[-1].spans) > 1 else cover)
        elif asked.months and held.months:
            cover = cover_of_months(asked.months, held.months)
            # Where a year has several volumes, one that gives only the year may be any of them.
            dated = (x for year in each(asked.years) for x in self.by_year.get(year, ()))
            if any(
                x.levels and not overlaps(x.levels[0].spans, asked.levels[0].spans) for x in dated
            ):
                cover = min(cover, Cover.MAYBE)
        else:
            cover = Cover.MAYBE
        return min(cover, self.limit(asked, held)) if cover else cover

    def limit(self, asked: Piece, held: Piece) -> Cover:
        """The most that a piece can cover, given all but its numbers and dates."""
        if asked.companion != held.companion:
            return Cover.NO
        if asked.edition and held.edition and asked.edition != held.edition:
            return Cover.NO
        if asked.edition != held.edition and (asked.edition or self.has_yearly_editions):
            return Cover.MAYBE
        if asked.series != held.series and not (asked.months and held.months):
            pair = {asked.series, held.series}
            is_distinct = pair <= self.series or all(map(str.isdecimal, pair))
            return Cover.NO if is_distinct else Cover.MAYBE
        if asked.series and held.series and asked.series != held.series:
            return Cover.MAYBE if "new" in (asked.series, held.series) else Cover.NO
        if held.unread or held.is_vague or held.companion == "index":
            return Cover.MAYBE
        if held.companion and bool(held.levels) != bool(asked.levels):
            return Cover.MAYBE
        return Cover.PARTLY if held.is_incomplete else Cover.WHOLLY

    def cover_of_numbers(self, levels: Sequence[Level], held: Piece) -> Cover:
        theirs, caption = held.levels, levels[0].caption
        if caption != theirs[0].caption:
            lower = [depth for depth, level in enumerate(theirs) if level.caption == caption != ""]
            if lower:  # `no.1095`, where the volume says `v.110 no.1094-1099`.
                cover = cover_of_levels(levels, theirs[lower[0] :])
                runs_on = levels[0].spans[0][0] > MOST_ISSUES_IN_A_VOLUME
                return cover if runs_on else min(cover, Cover.MAYBE)
            # A bare number stands for the title's caption, if that has only one.
            captions = {caption, *self.by_caption} - {"", None}
            if len(captions) > 1:
                return Cover.MAYBE
        return cover_of_levels(levels, theirs)

    def cover_of_dates(self, asked: Piece, held: Piece) -> Cover:
        """Whether the dates bear out a match of the numbers."""
        has_yearly_numbers = asked.is_year_first or held.is_year_first
        if not (asked.months and held.months):
            return Cover.MAYBE if has_yearly_numbers else self.cover_of_volume(asked, held)
        if has_yearly_numbers or (asked.has_named_months and held.has_named_months):
            cover = cover_of_months(asked.months, held.months)
            # The months of a run are spread over its volumes, so each need only overlap them.
            is_run = size(asked.levels[0].spans) > 1 and not has_yearly_numbers
            return Cover.WHOLLY if cover and is_run else cover
        if not overlaps(asked.years, held.years):
            return Cover.MAYBE
        # Libraries differ by a year on a volume's dates. More may be a part that is not held.
        widened = tuple((first - 1, last + 1) for first, last in held.years)
        if size(asked.levels[0].spans) == 1 and not contains(widened, asked.years):
            return Cover.MAYBE
        return self.cover_of_volume(asked, held)

    def cover_of_volume(self, asked: Piece, held: Piece) -> Cover:
        """A volume that names a few months may be all of its number, or only some issues."""
        is_named_by_issue = len(held.levels) > 1 and len(asked.levels) >= len(held.levels)
        if not held.has_named_months or is_named_by_issue or size(held.months) >= 10:
            return Cover.WHOLLY
        if held.levels[0].caption == "n":
            return Cover.WHOLLY
        same_year = [x for x in self.by_year[held.years[0][0]] if x.levels and x.has_named_months]
        if any(x.levels[0] == held.levels[0] and x.months != held.months for x in same_year):
            return Cover.PARTLY
        first, last = held.months[0]
        edges = {edge for x in self.descriptions for span in x.months for edge in span}
        is_framed = (first % 12 == 0 or first - 1 in edges) and (
            last % 12 == 11 or last + 1 in edges
        )
        return Cover.WHOLLY if is_framed and len(same_year) > 1 else Cover.MAYBE

    def covers_of_year(self, unit: Piece, asked: Piece) -> dict[Piece, Cover]:
        """How the pieces cover the months that are asked for in one year, with no numbers."""
        if not unit.months:
            return {
                x: min(self.limit(asked, x), Cover.MAYBE if has_numbers(x) else Cover.WHOLLY)
                for x in self.descriptions
            }
        found = {x: min(self.limit(asked, x), Cover.MAYBE) for x in self.by_year.get(None, ())}
        dated = {
            held: self.limit(asked, held)
            for held in self.by_year.get(unit.years[0][0], ())
            if overlaps(unit.months, months_of(held, asked))
        }
        sound = [held for held, limit in dated.items() if limit == Cover.WHOLLY]
        by_date = [span for x in sound if not x.levels for span in months_of(x, asked)]
        is_whole = contains(by_date, unit.months) or self.volumes_fill(sound, unit.months)
        for held, limit in dated.items():
            is_doubtful = held.levels and not (
                is_whole or held.is_year_first or held.has_named_months
            )
            best = Cover.MAYBE if is_doubtful else Cover.WHOLLY if is_whole else Cover.PARTLY
            found[held] = min(limit, best)
        return found

    def volumes_fill(self, pieces: Sequence[Piece], months: Spans) -> bool:
        """Whether numbered volumes have all of these months, since their neighbours have none."""
        volumes = [x for x in pieces if len(x.levels) == 1 and not x.is_year_first]
        for caption, series in {(x.levels[0].caption, x.series) for x in volumes}:
            run = [x for x in volumes if (x.levels[0].caption, x.series) == (caption, series)]
            numbers = {number for x in run for number in each(x.levels[0].spans)}
            if any(len(x.levels[0].spans) == 1 and lies_inside(months, x.months) for x in run):
                return True
            neighbours = {number + step for number in numbers for step in (-1, 1)} - numbers - {0}
            if (
                len(neighbours) <= 2
                and all(
                    any(
                        x.series == series and x.months and not overlaps(x.months, months)
                        for x in self.by_number.get((caption, number), ())
                    )
                    for number in neighbours
                )
                and contains([span for x in run for span in x.months], months)
            ):
                return True
        return False


def units_of(asked: Piece) -> Iterator[Piece]:
    """Split a piece into single volumes or issues, or else into its months of each year."""
    if not asked.levels:
        for first, last in asked.months:
            for year in range(first // 12, last // 12 + 1):
                months = max(first, year * 12), min(last, year * 12 + 11)
                yield asked._replace(months=(months,))
        return
    levels = asked.levels[:1] if asked.is_vague else asked.levels
    if all(size(level.spans) == 1 for level in levels) and levels == asked.levels:
        yield asked
        return
    for numbers in product(*(islice(each(level.spans), MOST_UNITS + 1) for level in levels)):
        single = (Level(x.caption, ((n, n),)) for x, n in zip(levels, numbers, strict=True))
        yield asked._replace(levels=tuple(single))


def cover_of_levels(ours: Sequence[Level], theirs: Sequence[Level]) -> Cover:
    for depth, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        is_same_caption = one.caption == other.caption or "" in (one.caption, other.caption)
        is_same_kind = (one.spans[0][0] < FIRST_LETTER) == (other.spans[0][0] < FIRST_LETTER)
        if not is_same_kind or (depth and not is_same_caption):
            return Cover.MAYBE
        if not contains(other.spans, one.spans):
            return Cover.NO
    if len(theirs) > len(ours):
        return Cover.PARTLY
    # `v.48a` may be a part of v.48, or a volume of its own.
    is_own = len(ours) > len(theirs) and ours[len(theirs)].caption in (LETTER, "code")
    return Cover.MAYBE if is_own else Cover.WHOLLY


def cover_of_months(ours: Spans, theirs: Spans) -> Cover:
    if contains(theirs, ours):
        return Cover.WHOLLY
    return Cover.PARTLY if overlaps(ours, theirs) else Cover.NO


def months_of(held: Piece, asked: Piece) -> Spans:
    """`1904-05` and `1904/05` are often the same year, written by two libraries."""
    if held.has_named_months or asked.has_named_months:
        return held.months
    if held.years == asked.years:
        return asked.months
    if asked.is_split_year and size(held.months) == 24:
        return tuple((first + 6, last - 6) for first, last in held.months)
    return held.months


def has_numbers(piece: Piece) -> bool:
    return bool(piece.levels or piece.months)


def each(spans: Iterable[tuple[int, int]]) -> Iterator[int]:
    return (number for first, last in spans for number in range(first, last + 1))


def size(spans: Spans) -> int:
    return sum(last - first + 1 for first, last in spans)


def overlaps(ours: Spans, theirs: Spans) -> bool:
    return any(a <= d and c <= b for a, b in ours for c, d in theirs)


def lies_inside(ours: Spans, theirs: Spans) -> bool:
    return all(any(c < a and b < d for c, d in theirs) for a, b in ours)


def contains(outer: Iterable[tuple[int, int]], inner: Spans) -> bool:
    """Whether some spans, taken together, have all of others."""
    in_order = sorted(outer)
    for needed, last in inner:
        for start, end in in_order:
            if start <= needed <= end:
                needed = end + 1
        if needed <= last:
            return False
    return True
