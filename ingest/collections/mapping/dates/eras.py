"""Which numbers are years, and of which calendar."""

from itertools import pairwise

from ingest.collections.mapping.dates.calendars import (
    BCE,
    ERAS,
    GREGORIAN,
    HIJRI,
    OTHER,
    RUMI,
    SOLAR,
    latest,
)
from ingest.collections.mapping.dates.equivalents import FAR_APART, find_equivalents
from ingest.collections.mapping.dates.mentions import Mention, is_bare


def dated(found: list[Mention], hint: str) -> list[Mention]:
    """Return the mentions that are dates, each with an era."""
    for mention in found:
        calendar = mention.month[0]
        if calendar in (HIJRI, SOLAR) and mention.kind and mention.number <= latest(calendar):
            mention.era = mention.era or calendar
    if len(found) > 1:
        found = with_whole_years(found)
        find_equivalents(found)
        lend_calendar(found)
    for mention in found:
        if not mention.era and (mention.month[0] or mention.seems_foreign):
            mention.era = likely_era(mention, hint)
    if len(found) > 1:
        share_eras(found)
    has_full_year = any(mention.number > 999 for mention in found)
    dates = []
    lost = False
    for mention in found:
        if lost and mention.link != "(":
            mention.link = "w"
        lost = not is_date(mention, has_full_year)
        if not lost:
            mention.era = mention.era or (hint if takes_hint(mention, hint) else GREGORIAN)
            dates.append(mention)
    return dates


def takes_hint(mention: Mention, hint: str) -> bool:
    if hint == GREGORIAN or mention.month[0] in (GREGORIAN, RUMI):
        return False
    return mention.years()[0] <= latest(hint)


def likely_era(mention: Mention, hint: str) -> str:
    """Return the era of a year whose neighbouring words make the Gregorian one unlikely."""
    if mention.month[0] == RUMI and ERAS[RUMI].first <= mention.number <= ERAS[RUMI].last:
        return RUMI
    is_doubtful = mention.seems_foreign and mention.kind == "Y" and hint == GREGORIAN
    return OTHER if is_doubtful and is_bare(mention) and mention.number <= latest(HIJRI) else ""


def lend_calendar(found: list[Mention]) -> None:
    """Give a Hijri day its year across other words, as in "9 Rajab, year 26 of X, i.e. 1156"."""
    days = [mention for mention in found if mention.month[0]]
    calendar = days[0].month[0] if days else ""
    if calendar in (HIJRI, SOLAR) and not any(day.kind for day in days):
        for mention in found:
            is_free = mention.kind == "Y" and mention.link != "-" and is_bare(mention)
            if is_free and mention.number <= latest(calendar):
                mention.era = calendar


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
        elif follows and two.era == BCE and not one.era and two.number == (one.number - 1) % 10:
            two.number = one.number - 1  # 238-7 BC. Any other, such as 1550-30 BC, may be whole.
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


def share_eras(found: list[Mention]) -> None:
    """Let one era serve a range, a choice or a list: "664-610 B.C.", "AH 745, 831 or 838"."""
    pairs = [(one, two) for one, two in pairwise(found) if are_alike(one, two)]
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


def are_alike(one: Mention, two: Mention) -> bool:
    """Tell whether neighbours are in one calendar, unless they say otherwise."""
    if one.kind != "Y" or two.kind != "Y":
        return two.link in "-/&" and (one.unit == two.unit or OTHER not in (one.era, two.era))
    if two.link in "-&" or (two.link == "/" and BCE in (one.era, two.era)):
        return True
    if (one.month[0] == GREGORIAN) != (two.month[0] == GREGORIAN):
        return False
    is_near = abs(one.number - two.number) <= FAR_APART
    is_listed = two.link in "/," or (two.link == "(" and HIJRI in (one.era, two.era))
    return two.link == "=" or (is_listed and is_near)
