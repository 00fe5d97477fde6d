"""Runs of years, and their conversion between calendars. BCE years are negative; none is 0."""

import time
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from convertdate import islamic, persian

CALENDARS = GREGORIAN, HIJRI, SOLAR = ("gregorian", "hijri", "solar")
# Eras that a text can name but a mapping cannot. Years of any other calendar are not converted.
BCE, OTHER = "bce", "other"
RUMI, COPTIC, SELEUCID, HEBREW = "rumi", "coptic", "seleucid", "hebrew"
ARMENIAN, VIKRAMA, SAKA = "armenian", "vikrama", "saka"
EARLIEST = -9999

Run = tuple[int, int]


class Era(NamedTuple):
    """A count of years that keeps step with the Gregorian one."""

    offset: int  # Added to a year, it gives the Gregorian year in which that one begins.
    first: int  # Outside these years, the same mark more likely means another era.
    last: int


ERAS = {
    RUMI: Era(584, 1256, 1341),
    COPTIC: Era(283, 200, 1750),
    SELEUCID: Era(-312, 313, 2340),
    HEBREW: Era(-3761, 4500, 5800),
    ARMENIAN: Era(550, 2, 1475),
    VIKRAMA: Era(-57, 1200, 2090),
    SAKA: Era(78, 500, 1950),
}
RUMI_REFORM = 1333  # From this year on, a Rumi year ends on 31 December.


def merged(runs: Iterable[Run]) -> tuple[Run, ...]:
    """Return inclusive runs in ascending order, joining those that overlap or touch."""
    joined: list[Run] = []
    for first, last in sorted(runs):
        if joined and first <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
        else:
            joined.append((first, last))
    return tuple(joined)


def latest(era: str) -> int:
    """Return the highest number that a year can have: next year's."""
    return latest_on(int(time.time()) // 86400)[era]


@lru_cache(maxsize=1)
def latest_on(day: int) -> dict[str, int]:
    year = time.gmtime(day * 86400).tm_year + 1
    hijri = hijri_years(year)[1]
    limits = {GREGORIAN: year, HIJRI: hijri, SOLAR: year - 621, BCE: -EARLIEST, OTHER: -EARLIEST}
    return limits | {name: era.last for name, era in ERAS.items()}


@cache
def hijri_years(year: int) -> Run:
    """Return the tabular Hijri years that a Gregorian year touches."""
    year += year < 0  # The library counts a year 0.
    return islamic.from_gregorian(year, 1, 1)[0], islamic.from_gregorian(year, 12, 31)[0]


@lru_cache(maxsize=1 << 16)
def gregorian_years(calendar: str, year: int, month: int = 0, day: int = 0) -> Run:
    """Return the Gregorian years that a year, month or day of another calendar touches."""
    if calendar in ERAS:
        begins = year + ERAS[calendar].offset
        if calendar == RUMI and (year >= RUMI_REFORM or 3 <= month <= 11):
            return begins, begins
        return begins + (calendar == RUMI and month in (1, 2)), begins + 1
    if calendar == HIJRI:
        last_month = month or 12
        last_day = day or islamic.month_length(year, last_month)
        return (
            islamic.to_gregorian(year, month or 1, day or 1)[0],
            islamic.to_gregorian(year, last_month, last_day)[0],
        )
    # 1 January is one of these days. The library's astronomy is too slow to ask about the rest.
    if month == 10 and 9 <= day <= 13:
        exact: int = persian.to_gregorian(year, month, day)[0]
        return exact, exact
    if not month or (month, day) == (10, 0):
        return year + 621, year + 622
    exact = year + (621 if (month, day) < (10, 9) else 622)
    return exact, exact
