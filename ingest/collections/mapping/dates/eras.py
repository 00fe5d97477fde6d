"""Which numbers are years, and of which calendar."""

from itertools import pairwise

from ingest.collections.mapping.dates.calendars import (
    BCE,
    GREGORIAN,
    HIJRI,
    OTHER,
    SOLAR,
    gregorian_years,
    latest,
)
from ingest.collections.mapping.dates.mentions import Mention

HEBREW = (3760, 3761, -1240, -1239)  # Less the Gregorian year, with and without the thousands.


def dated(found: list[Mention], hint: str) -> list[Mention]:
    """Return the mentions that are dates, each with an era."""
    for mention in found:
        calendar = mention.month[0]
        if calendar in (HIJRI, SOLAR) and mention.kind and mention.number <= latest(calendar):
            mention.era = mention.era or calendar
    if len(found) > 1:
        found = with_whole_years(found)
        find_equivalents(found)
        share_eras(found)
    has_full_year = any(mention.number > 999 for mention in found)
    dates = []
    lost = False
    for mention in found:
        if lost and mention.link != "(":
            mention.link = "w"
        lost = not is_date(mention, has_full_year)
        if not lost:
            hinted = mention.month[0] != GREGORIAN and mention.years()[0] <= latest(hint)
            mention.era = mention.era or (hint if hinted else GREGORIAN)
            dates.append(mention)
    return dates


def is_date(mention: Mention, has_full_year: bool) -> bool:
    if not mention.kind or not mention.number or mention.digits == "9999":  # MARC's open end.
        return False
    if mention.unit > 1:  # "The 60s" could be any century's.
        return mention.kind != "D" or mention.number >= 100 or bool(mention.era)
    if mention.kind in "nor":
        return mention.kind == "n" and bool(mention.era)
    # Beside a four-digit year, a shorter number before a word is more often a house or a count.
    marked = mention.era or mention.month[0]
    return bool(marked or mention.number > 999 or not (mention.opens_phrase and has_full_year))


def with_whole_years(found: list[Mention]) -> list[Mention]:
    """Complete short second years (945-46), and drop months and days that look like them."""
    kept = found[:1]
    for two in found[1:]:
        one = kept[-1]
        if one.kind == "n" and two.kind == "Y" and two.link == "-" and one.unit == 1:
            one.kind = "Y" if two.number < 1000 and not two.month[0] else "n"  # 50-150
        if two.kind == "D" and two.number < 100 <= one.number and two.link in "-/&":  # 1850-60s
            two.number += one.number - one.number % 100
        follows = one.kind in ("Y", "D") and two.kind in ("Y", "n") and two.link in "-/&"
        same_era = BCE not in (one.era, two.era) and (not one.era or two.era in ("", one.era))
        if follows and same_era and two.unit == 1 and 0 < two.number + 1 <= one.number:
            step = 10 ** len(two.digits)
            ahead = (two.number - one.number) % step
            if two.link == "-" and not two.era and is_month_or_day(one, two, ahead):
                continue
            rolls_over = one.number % step + ahead >= step
            if step <= one.number and ahead <= (step // 4 if rolls_over else 99):
                two.kind, two.number = "Y", one.number + ahead
        kept.append(two)
    return kept


def is_month_or_day(one: Mention, two: Mention, ahead: int) -> bool:
    """Tell 1962-01 and 1867-314 (14 March) from 1911-12 and 1299-301."""
    if len(two.digits) > 2:
        month, day = divmod(two.number, 100)
        return one.number > 1231 and 1 <= month <= 12 and 1 <= day <= 31 and ahead > 5
    if len(two.digits) < 2 or not 1 <= two.number <= 12 or one.number < 1000:
        return False
    usual_range = ahead in (1, 10)  # 1911-12, 1900-10
    return two.number <= one.number % 100 or one.number >= (2000 if usual_range else 1900)


def find_equivalents(found: list[Mention]) -> None:
    """Mark numbers that give one date in two calendars, as in "1120 [1708]"."""
    pairs = []
    for at, two in enumerate(found):
        link = two.link
        for one in reversed(found[max(at - 3, 0) : at]):
            if one.unit == two.unit and abs(one.number - two.number) > (4 if one.unit > 1 else 500):
                pairs += [(one, two, link), (two, one, link)]
            link = "(" if "(" in (link, one.link) else "/" if "/" in (link, one.link) else "w"
    for foreign, western, link in pairs:
        if western.era in ("", GREGORIAN) and (era := equivalence(foreign, western, link)):
            foreign.era, western.era = era, GREGORIAN
    for one, two in pairwise(found):
        # The Ottoman fiscal year, or a conversion too far out to trust.
        explains = two.link in "(=" and two.era in ("", GREGORIAN) and one.number > 1200
        if explains and not one.era and 560 < two.number - one.number < 640:
            one.era = OTHER


def equivalence(foreign: Mention, western: Mention, link: str) -> str:
    """Return the calendar in which `foreign` is the same time as `western`, if there is one."""
    if foreign.era not in ("", HIJRI) or not foreign.kind or not western.kind:
        return ""
    if foreign.unit == 1 and (foreign.kind in "nor" or western.number > latest(GREGORIAN)):
        return ""
    (first, last), (start, end) = foreign.years(), western.years()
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
    if first - start in HEBREW[: 4 if slack else 2]:
        return OTHER
    return SOLAR if slack and first > 1250 and 620 <= start - first <= 623 else ""


def share_eras(found: list[Mention]) -> None:
    """Let one era serve a range or a choice, as in "664-610 B.C." and "AH 1200 or 1201"."""
    pairs = [(one, two) for one, two in pairwise(found) if two.link in "-/&"]
    for one, two in reversed(pairs):
        is_day = one.kind == "n" and one.unit == 1 and (two.month[0] or two.number > 999)
        if two.era and not one.era and not is_day and one.number <= latest(two.era):
            one.era = two.era
    for one, two in pairs:
        if one.era == BCE and (two.number > one.number or one.digits.startswith("-")):
            two.era = two.era or GREGORIAN
        is_year = two.kind != "n" or two.unit > 1 or one.kind == "n" or one.era == BCE
        if one.era and not two.era and is_year and two.number <= latest(one.era):
            two.era = one.era
