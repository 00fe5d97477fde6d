"""Runs of years, and their conversion between calendars. BCE years are negative; none is 0."""

import time
from collections.abc import Iterable
from functools import cache, lru_cache

from convertdate import islamic, persian

CALENDARS = GREGORIAN, HIJRI, SOLAR = ("gregorian", "hijri", "solar")
# Eras that a text can name but a mapping cannot. Years of any other calendar are not converted.
BCE, OTHER = "bce", "other"
EARLIEST = -9999

Run = tuple[int, int]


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
    return {GREGORIAN: year, HIJRI: hijri, SOLAR: year - 621, BCE: -EARLIEST, OTHER: -EARLIEST}


@cache
def hijri_years(year: int) -> Run:
    """Return the tabular Hijri years that a Gregorian year touches."""
    year += year < 0  # The library counts a year 0.
    return islamic.from_gregorian(year, 1, 1)[0], islamic.from_gregorian(year, 12, 31)[0]


@lru_cache(maxsize=1 << 16)
def gregorian_years(calendar: str, year: int, month: int = 0, day: int = 0) -> Run:
    """Return the Gregorian years that a lunar or Solar Hijri year, month or day touches."""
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
