"""From the dates in a text to its runs of years."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ingest.collections.mapping.dates.calendars import (
    BCE,
    EARLIEST,
    ERAS,
    GREGORIAN,
    HIJRI,
    OTHER,
    Run,
    gregorian_years,
    hijri_years,
    latest,
    merged,
)
from ingest.collections.mapping.dates.eras import dated
from ingest.collections.mapping.dates.mentions import Mention, mentions

LONGEST = 1000
PLAIN = re.compile(
    r"\s*(-?\d{1,4})(?:\.0+)?\s*|(\d{4})-(?:0[1-9]|1[0-2])-[0-3]\d(?:[T ]\d\d:[\d:.+Z-]{2,20})?"
)
# Numbers under 100 are years without an era only when they are all that there is.
SMALL_YEARS = re.compile(r"\s*\d\d?(?:\.0+|(?: to | ?[-\u2013] ?)\d\d?)?\s*")


@dataclass(frozen=True)
class Years:
    """Ascending, merged, inclusive runs of years. Both are empty where there is no date."""

    gregorian: tuple[tuple[int, int], ...]
    hijri: tuple[tuple[int, int], ...]


def read_years(text: str, calendar: str = GREGORIAN) -> Years:
    """Return the years that a text names. `calendar` is that of numbers with no sign of theirs."""
    if len(text) > LONGEST:
        text = text[:LONGEST].rstrip("0123456789")  # Half a year would pass for a whole one.
    plain = PLAIN.fullmatch(text)
    if plain and calendar == GREGORIAN:
        return single_year(int(plain[1] or plain[2]), latest(GREGORIAN))
    return parsed(text, calendar, latest(GREGORIAN))


def years_between(start: str, end: str, calendar: str = GREGORIAN) -> Years:
    """Return the years from a start column to an end column. Either may be empty or 0."""
    ends = [read_years(text, calendar) for text in (start, end)]
    gregorian = [year for one in ends for run in one.gregorian for year in run]
    hijri = [year for one in ends for run in one.hijri for year in run]
    if not gregorian:
        return Years((), ())
    return Years(without_zero([(min(gregorian), max(gregorian))]), ((min(hijri), max(hijri)),))


@lru_cache(maxsize=1 << 14)
def single_year(year: int, limit: int) -> Years:
    return Years(((year, year),), (hijri_years(year),)) if year and year <= limit else Years((), ())


@lru_cache(maxsize=1 << 14)  # A collection's records repeat their dates.
def parsed(text: str, calendar: str, limit: int) -> Years:
    found = mentions(text)
    if SMALL_YEARS.fullmatch(text):
        for mention in found:
            mention.kind = "Y"
    return years_of(spans(dated(found, calendar)), limit)


def spans(dates: list[Mention]) -> list[list[Mention]]:
    """Group the dates that make one range."""
    if len(dates) == 1:
        return [dates]
    groups: list[list[Mention]] = []
    newest: dict[str, tuple[int, list[Mention]]] = {}
    for at, date in enumerate(dates):
        calendar = GREGORIAN if date.era == BCE else date.era
        previous, group = newest.get(calendar, (-9, []))
        link = date.link if previous == at - 1 else "w"
        if previous == at - 2 and "-" in (date.link, dates[at - 1].link):
            link = "<"  # Across the other calendar's year, as in 1304/1887-1310/1892.
        if link == "=":
            group[-1] = date
        elif link == "-" or (link in "/<" and group[-1].years()[0] <= date.years()[1]):
            group.append(date)
        else:
            group = [date]
            groups.append(group)
        newest[calendar] = at, group
    return groups


def years_of(groups: list[list[Mention]], limit: int) -> Years:
    stated: list[Run] = []
    converted: list[tuple[int, Run, Run]] = []
    for at, group in enumerate(groups):
        start, end = group[0], group[-1]
        final, last = end.years()
        first = final if start is end else start.years()[0]
        # A century or decade that has begun is cut short; a year yet to come is a mistake.
        if end.era == OTHER or not EARLIEST <= first <= last or final > latest(end.era):
            continue
        if end.era in (GREGORIAN, BCE):
            stated.append((first, min(last, limit)))
            continue
        last = min(last, latest(end.era))
        low, high = in_gregorian(start, first)[0], min(in_gregorian(end, last)[1], limit)
        if low <= high and (end.era not in ERAS or first >= ERAS[end.era].first):
            converted.append((at, (low, high), (first, last)))
    # The cataloguer's own conversion wins: it may rest on a month that the text leaves out.
    apart: list[Run] = []
    hijri: list[Run] = []
    for at, (low, high), own_years in converted:
        if all(high < first - 2 or last + 2 < low for first, last in stated):
            if stated and has_conversion(groups, at):
                continue
            apart.append((low, high))
        if groups[at][-1].era == HIJRI:
            hijri.append(own_years)
    gregorian = without_zero(stated + apart)
    hijri = hijri or [(hijri_years(first)[0], hijri_years(last)[1]) for first, last in gregorian]
    return Years(gregorian, merged(hijri))


def has_conversion(groups: list[list[Mention]], at: int) -> bool:
    """Tell whether a Gregorian date is given as this one's equal, as in "1186 AH (1777 CE)"."""
    return any(
        two[0].link in "(/=" and GREGORIAN in (one[0].era, two[0].era)
        for one, two in pairwise(groups[max(at - 1, 0) : at + 2])
    )


def in_gregorian(date: Mention, year: int) -> Run:
    calendar, month = date.month
    if not month or calendar not in ("", date.era):
        return gregorian_years(date.era, year)
    return gregorian_years(date.era, year, month, date.day if 0 < date.day <= 31 else 0)


def without_zero(runs: list[Run]) -> tuple[Run, ...]:
    before = [(first, min(last, -1)) for first, last in runs if first < 0]
    return merged(before + [(max(first, 1), last) for first, last in runs if last > 0])
