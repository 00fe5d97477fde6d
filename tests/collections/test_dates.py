import csv
import random
import time
from datetime import date
from itertools import pairwise

import pytest
from convertdate import persian

from ingest.collections.mapping.dates import CALENDARS, Years, merged, read_years, years_between
from tests.support.files import REAL

CASES = REAL.parent / "dlme" / "date_cases.tsv"
NEXT_YEAR = date.today().year + 1


def shown(runs):
    return " ".join(str(first) if first == last else f"{first}..{last}" for first, last in runs)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1644.0", "1644"),
        ("44", "44"),
        ("1288ھ", "1871..1872"),
        ("[1850..1860]", "1850..1860"),
        ("1.200 BC", "-1200"),
        ("AM 1600", ""),
        ("Anno Martyrum 1500", ""),
        ("am 3. März 1920", "1920"),
        ("0", ""),
        ("١٩٢٣", "1923"),
        ("\u200f۱۹۲۳\u200e-۱۹۲۵", "1923..1925"),
        ("1931-07-04T10:15:00+03:00/1933-01-01", "1931..1933"),
        ("Mon, 03 Mar 2014 18:00:00 +0100", "2014"),
        ("19310704", "1931"),
        ("4.7.1931", "1931"),
        ("7/4/76", "1976"),
        ("Oct-67", "1967"),
        ("12-15 March 1920", "1920"),
        ("March 3-5, 1920", "1920"),
        ("12 March 1920-15 April 1922", "1920..1922"),
        ("1931-07", "1931"),
        ("1911-12", "1911..1912"),
        ("1899-00", "1899..1900"),
        ("1871-1123", "1871"),
        ("1871-914", "1871"),
        ("1299-301", "1299..1301"),
        ("1700/01-1750", "1700..1750"),
        ("1820, 1824 or 1830", "1820 1824 1830"),
        ("entre 1820 et 1824", "1820..1824"),
        ("after 1820, before 1824", "1820..1824"),
        ("1887 [i.e. 1889]", "1889"),
        ("1950-1850; 1700", "1700"),
        ("1990-2999, 1700", "1700"),
        ("1990-9999", "1990"),
        ("700-1300", "700..1300"),
        ("1300-1922", "1300..1922"),
        ("50-150", "50..150"),
        ("81 to 96", "81..96"),
        ("187u", "1870..1879"),
        ("861?", "861"),
        ("18??", "1800..1899"),
        ("[169]5", "1695"),
        ("169[5?]", "1695"),
        ("M.DCC.XLIV", "1744"),
        ("late 1920s", "1926..1929"),
        ("années 1930", "1930..1939"),
        ("1850-60s", "1850..1869"),
        ("c.1900-10", "1900..1910"),
        ("20 Rajab 95", "714"),
        ("1700s", "1700..1799"),
        ("1st century", "1..99"),
        ("21st century", f"2000..{NEXT_YEAR}"),
        ("early to mid-19th c.", "1800..1866"),
        ("last third of the 12th century", "1166..1199"),
        ("15th century, second half", "1450..1499"),
        ("15th century; 18th century", "1400..1499 1700..1799"),
        ("XVe-XVIe siècle", "1400..1599"),
        ("fin du dix-huitième siècle", "1766..1799"),
        ("primer cuarto del siglo XVII", "1600..1624"),
        ("2. Hälfte des 15. Jahrhunderts", "1450..1499"),
        ("18. yüzyılın ilk yarısı", "1700..1749"),
        ("ON SEKİZİNCİ YÜZYIL", "1700..1799"),
        ("النصف الأول من القرن الثامن عشر الميلادي", "1700..1749"),
        ("اواخر قرن نوزدهم میلادی", "1866..1899"),
        ("3rd millennium BC", "-3000..-2001"),
        ("1st century BCE-2nd century CE", "-100..-1 1..199"),
        ("305-30 BCE", "-305..-30"),
        ("30 BC-14 AD", "-30..-1 1..14"),
        ("-50 - 20", "-50..-1 1..20"),
        ("3,100 B.C.", "-3100"),
        ("12000-8000 BC", ""),
        ("IIIe siècle av. J.-C.", "-300..-201"),
        ("siglo II a. C.", "-200..-101"),
        ("350 v. Chr.", "-350"),
        ("M.Ö. 5. yüzyıl", "-500..-401"),
        ("٣٣٠ ق.م", "-330"),
        ("Dynasty 26, 664-525 B.C.", "-664..-525"),
        ("18th dynasty", ""),
        ("no. 1204, 1931", "1931"),
        ("Printed at 112 Fleet Street, 1790", "1790"),
        ("Founded 641, rebuilt 1798", "641 1798"),
        ("c1991-c2002", "1991..2002"),
        ("Frankfurt a. M. 1920", "1920"),
        ("Verlag G.m.b.H. 1920", "1920"),
        ("5660 [1899 or 1900]", "1899..1900"),
        ("5660/1900", "1900"),
        ("660 [1900]", "1900"),
        ("1330 [1914]", "1914"),
        ("1340-1345 [1961-1966]", "1961..1966"),
        ("۱۳۴۰ ه.ش", "1961..1962"),
        ("5 Dey 1357", "1978"),
        ("20 Dey 1357", "1979"),
    ],
)
def test_text_gives_its_gregorian_years(text, expected):
    assert shown(read_years(text).gregorian) == expected


@pytest.mark.parametrize(
    ("text", "calendar", "gregorian", "hijri"),
    [
        ("2008", "gregorian", "2008", "1428..1430"),
        ("1900; 2000", "gregorian", "1900 2000", "1317..1318 1420..1421"),
        ("621", "gregorian", "621", "-1..0"),
        ("١٢٥٠ هـ", "gregorian", "1834..1835", "1250"),
        ("١٢٥٠هـ/١٨٣٤م", "gregorian", "1834", "1250"),
        ("H. 1250", "gregorian", "1834..1835", "1250"),
        ("1250/1834", "gregorian", "1834", "1250"),
        ("1834 (1250)", "gregorian", "1834", "1250"),
        ("1200-1210 [1785-1795]", "gregorian", "1785..1795", "1200..1210"),
        ("1304/1887-1310/1892", "gregorian", "1887..1892", "1304..1310"),
        ("4th/10th century", "gregorian", "900..999", "300..399"),
        ("القرن الثاني عشر الهجري", "gregorian", "1688..1785", "1100..1199"),
        ("Dhū al-Ḥijjah 1250", "gregorian", "1835", "1250"),
        ("١٢ ربيع الأول ١٢٥٠", "gregorian", "1834", "1250"),
        ("Before 300 AH", "gregorian", "912..913", "300"),
        ("1005 AH; rebound 1850", "gregorian", "1596..1597 1850", "1005"),
        ("1250-55", "hijri", "1834..1840", "1250..1255"),
        ("1850", "hijri", "1850", "1266..1267"),
        ("1250 CE", "hijri", "1250", "647..648"),
        ("1357-11-22", "solar", "1979", "1399..1400"),
    ],
)
def test_hijri_years_are_those_stated_or_else_those_touched(text, calendar, gregorian, hijri):
    years = read_years(text, calendar)
    assert (shown(years.gregorian), shown(years.hijri)) == (gregorian, hijri)


@pytest.mark.parametrize("year", [1304, 1357, 1403])
def test_solar_days_around_1_january_agree_with_the_library(year):
    for day in (8, 11, 14):
        expected = persian.to_gregorian(year, 10, day)[0]
        assert read_years(f"{day} Dey {year}").gregorian == ((expected, expected),)


@pytest.mark.parametrize(
    ("start", "end", "calendar", "expected"),
    [
        ("1195.0", "1203.0", "gregorian", "1195..1203"),
        ("1203", "1195", "gregorian", "1195..1203"),
        ("-425", "20", "gregorian", "-425..-1 1..20"),
        ("", "1872-03-01", "gregorian", "1872"),
        ("0", "0", "gregorian", ""),
        ("1850", "0.0", "gregorian", "1850"),
        ("1850", "9999", "gregorian", "1850"),
        ("1250", "1255", "hijri", "1834..1840"),
    ],
)
def test_columns_give_the_years_between_them(start, end, calendar, expected):
    assert shown(years_between(start, end, calendar).gregorian) == expected


def test_runs_that_touch_are_merged():
    assert merged([(5, 9), (1, 2), (3, 3), (6, 7), (-4, -1)]) == ((-4, -1), (1, 3), (5, 9))


@pytest.mark.skipif(not CASES.is_file(), reason=f"no real date strings in {CASES}")
def test_95_percent_of_the_unjudged_real_strings_are_read_as_labelled():
    with CASES.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        cases = [row for row in rows if row["judged"] == "no"]

    def bounds(runs):
        return (str(runs[0][0]), str(runs[-1][1])) if runs else ("", "")

    def is_right(case):
        years = read_years(case["input"], case["calendar_hint"] or "gregorian")
        return bounds(years.gregorian) == (case["first_year"], case["last_year"]) and (
            (case["hijri_first"], case["hijri_last"]) in (("", ""), bounds(years.hijri))
        )

    wrong = [case["input"] for case in cases if not is_right(case)]
    assert cases and len(wrong) <= 0.05 * len(cases), wrong


PIECES = (
    "0|1|5|12|31|67|187|622|1250|1357|1834|1979|5660|99999|١٢٥٠|²|½|-|-|/|.|,|[|]|(|)|?|:| | | |u|s"
    "|th|c|AH|BC|AD|AM|هـ|ش|ق|century|siglo|millennium|XV|MDCC|early|late|half|third|last|decade"
    "|Rajab|Rabi|Esfand|May|or|between|before|i.e.|dynasty|no.|cm|1931-07-04|\u200e|\x00|\ud800"
)


def test_any_text_gives_ordered_runs_of_possible_years():
    chance, pieces = random.Random(1), PIECES.split("|")
    for _ in range(5000):
        text = chance.choice(("", " ")).join(chance.choices(pieces, k=chance.randint(1, 9)))
        calendar = chance.choice(CALENDARS)
        for years in (read_years(text, calendar), years_between(text, "1250", calendar)):
            assert bool(years.gregorian) == bool(years.hijri), text
            for runs in (years.gregorian, years.hijri):
                assert all(first <= last for first, last in runs), text
                assert all(one[1] + 1 < two[0] for one, two in pairwise(runs)), text
            for first, last in years.gregorian:
                assert -9999 <= first <= last <= -1 or 1 <= first <= last <= NEXT_YEAR, text


def test_long_text_is_cut_short_and_read_quickly():
    assert read_years(" " * 997 + "1931") == Years((), ())
    started = time.process_time()
    for piece in [*PIECES.split("|"), "1250/1834-", "1[", "early-"]:
        read_years(piece * 10_000)
    assert time.process_time() - started < 2
