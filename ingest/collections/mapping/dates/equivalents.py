"""One date given in two calendars."""

from itertools import pairwise

from ingest.collections.mapping.dates.calendars import (
    ARMENIAN,
    COPTIC,
    ERAS,
    GREGORIAN,
    HIJRI,
    OTHER,
    SELEUCID,
    SOLAR,
    gregorian_years,
    latest,
)
from ingest.collections.mapping.dates.mentions import WHOLE, Mention

HEBREW_GAPS = (3760, 3761, -1240, -1239)  # From the Gregorian year, with and without thousands.
FAR_APART = 250  # Years further apart than this may be one date in two calendars.


def find_equivalents(found: list[Mention]) -> None:
    """Mark numbers that give one date in two calendars, as in "1120 [1708]"."""
    pairs = []
    for at, two in enumerate(found):
        link = two.link
        for one in reversed(found[max(at - 3, 0) : at]):
            apart = abs(one.number - two.number) > (4 if one.unit > 1 else FAR_APART)
            if one.unit == two.unit and (apart or one.era in ERAS or two.era in ERAS):
                pairs += [(one, two, link), (two, one, link)]
            link = "(" if "(" in (link, one.link) else "/" if "/" in (link, one.link) else "w"
    for foreign, western, link in pairs:
        if western.era in ("", GREGORIAN) and (era := equivalence(foreign, western, link)):
            foreign.era, western.era = era, GREGORIAN
            if link == western.link == "/" and western.part == WHOLE:  # Late 12th/18th century
                western.part = foreign.part
    for one, two in pairwise(found):
        # The Ottoman fiscal year, or a conversion too far out to trust.
        explains = two.link in "(=" and two.era in ("", GREGORIAN) and one.era != GREGORIAN
        if explains and one.kind == "Y" and 560 < two.number - one.number < 640:
            one.era, two.era = one.era or OTHER, GREGORIAN


def equivalence(foreign: Mention, western: Mention, link: str) -> str:
    """Return the calendar in which `foreign` is the same time as `western`, if there is one."""
    if not foreign.kind or not western.kind:
        return ""
    is_small = foreign.kind in "nor" and not foreign.era
    if foreign.unit == 1 and (is_small or western.number > latest(GREGORIAN)):
        return ""
    (first, last), (start, end) = foreign.years(), western.years()
    if foreign.era in ERAS:
        return foreign.era if keeps_step(foreign.era, first, start) else ""
    if foreign.era not in ("", HIJRI):
        return ""
    # 700-1300 and "4th to 10th century" correspond only by chance.
    both_round = foreign.unit > 1 or (first % 50 == 0 and start % 50 == 0)
    if both_round and not foreign.era and link not in (("(", "/") if foreign.unit > 1 else ("(",)):
        return ""
    slack = link in ("(", "/", "=")  # Cataloguers' conversions are often a year out.
    if last <= latest(HIJRI):
        low, high = gregorian_years(HIJRI, first)[0], gregorian_years(HIJRI, last)[1]
        if low - slack <= end and start <= high + slack:
            return HIJRI
    if foreign.era or foreign.unit > 10:
        return ""
    if first - start in HEBREW_GAPS[: 4 if slack else 2]:
        return OTHER
    if link == "(" and any(keeps_step(era, first, start) for era in (ARMENIAN, COPTIC, SELEUCID)):
        return OTHER
    return SOLAR if slack and first > 1250 and 620 <= start - first <= 623 else ""


def keeps_step(era: str, year: int, gregorian: int) -> bool:
    return -1 <= gregorian - year - ERAS[era].offset <= 2
