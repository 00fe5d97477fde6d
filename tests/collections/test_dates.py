import csv
import random
import time
from datetime import date
from itertools import pairwise, product

import pytest
from convertdate import islamic, persian

from ingest.collections.mapping.dates import CALENDARS, Years, merged, read_years, years_between
from tests.support.files import REAL

CASES = REAL.parent / "dlme" / "date_cases.tsv"
HARD_CASES = REAL.parent / "cases" / "dates.tsv"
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
        ("Anno Martyrum 1500", "1783..1784"),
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


KINDS = {
    "numbers that are no years": [
        ("[ff. 31-207] 1655", "1655"),
        ("fols. 1-90, 140-188 and 201, 15th century", "1400..1499"),
        ("[ff. 2v-310r] 1701; [311r-345] 1704", "1701 1704"),
        ("1480 (pp. 35-64, 83-643)", "1480"),
        ("f. 146, 1589", "1589"),
        ("MS 15th century", "1400..1499"),
        ("150 x 210 mm, 1500", "1500"),
        ("350v.Chr.", "-350"),
        ("SEL.SE.131.05.02", ""),
        ("[Año 88]", ""),  # Its century is left out, so neither 88 CE nor 88 AH is right.
    ],
    "regnal years": [
        ("3 Ramaḍān year 41 of Awrangzīb (i.e. 1108)", "1696..1697"),
        ("20 Ṣafar (year 45) 1113", "1701..1702"),
        ("23 Bahman, year 39 = AH 1003-1004", "1594..1596"),
        ("9 Rajab year 26", ""),
        ("9 Rajab 26 AH", "647"),
        ("4th year of Aḥmad Shāh (1164)", ""),
        ("4th year of Aḥmad Shāh (1751)", "1751"),
    ],
    "centuries": [
        ("early 17th century III", "1600..1633"),
        ("16th or 17h century", "1500..1699"),
        ("17thcentury", "1600..1699"),
        ("17th centry", "1600..1699"),
        ("17th and 18th cents.", "1600..1799"),
        ("17th-18th", "1600..1799"),
        ("XV", "1400..1499"),
        ("xx", ""),
        ("13th century, third quater", "1200..1299"),
        ("14th century, second or third quarter", "1325..1374"),
        ("12th century, end - 13th century, beginning", "1166..1233"),
        ("15th century, mid-17th century", "1400..1499 1633..1666"),
        ("12th century, last (?) quarter", "1175..1199"),
        ("second half of 13th/19th century", "1850..1899"),
        ("s. xiii ex. or xiv in.", "1266..1333"),
        ("11th century, middle or second half", "1033..1099"),
        ("second half of the 13th or first half of the 14th century", "1250..1349"),
        ("s. xv2", "1450..1499"),
        ("XIV3/4", "1350..1374"),
        ("s. xv in Italy", "1400..1499"),
    ],
    "ranges and lists": [
        ("A.H. 702, 810 and 815", "1302..1303 1407..1408 1412..1413"),
        ("702, 810 and 815 A.H.", "1302..1303 1407..1408 1412..1413"),
        ("AH 702, 1400", "1302..1303 1400"),
        ("c1905-12", "1905..1912"),
        ("ca. 1905-12", "1905..1912"),
        ("1905-12", "1905"),
        ("c1905-12-03", "1905"),
        ("1256 \u00d7 1281", "1256..1281"),
        ("1256 x 1281", "1256..1281"),
        ("1790s-1800s", "1790..1809"),
        ("between 168- and 18--?", "1680..1899"),
        ("238-7 BC", "-238..-237"),
        ("1550-30 BC", "-1550..-30"),
        ("199-1 BC", "-199..-1"),
        ("between 1678 (composed) and 1683", "1678..1683"),
        ("after 1485 and before 1501", "1485..1501"),
        ("1161, in error for 1761", "1761"),
    ],
    "packed digits": [
        ("19230415", "1923"),
        ("15041923", "1923"),
        ("04151923", "1923"),
        ("09090000", "909"),
        ("11000000/13990000", "1100..1399"),
        ("19239999", ""),
        ("200112", ""),  # December 2001, or 12 January 2020.
    ],
    "other calendars": [
        ("R. 1325", "1909..1910"),
        ("1325 Rumi", "1909..1910"),
        ("R. 1336", "1920"),
        ("r. 1310-41", "1310..1341"),
        ("5 Mart 1325", "1909"),
        ("15 Şubat 1325", "1910"),
        ("12 Teşrin-i evvel 1330", "1914"),
        ("5 Mart 1925", "1925"),
        ("AM 5462", "1701..1702"),
        ("AM 7089", ""),
        ("AG 1500", "1188..1189"),
        ("Saṃvat 1850 Śaka 1715", "1793..1794"),
        ("1080 of the Armenian era", "1630..1631"),
        ("2536 (1356)-Aban", "1977"),
        ("Nepal Samvat 950", ""),
        ("1206 Faṣlī", ""),
        ("20 Ahmadi 1220 or 1221", ""),
        ("۱۳۵۹ تابستان", "1980..1981"),
    ],
    "the cataloguer's conversion": [
        ("Samvat 1895 (1838 CE)", "1838"),
        ("1600 AM / 1884", "1884"),
        ("1396 (mart. 1112)", "1396"),
        ("1477 (Gr. 1789, heg. 882)", "1477"),
        ("A.D. 691-692 (?)/72 A.H. (?)", "691..692"),
        ("1186 AH (1777 CE)", "1777"),
        ("700 AH/1305", "1305"),
        ("1372 (mart. 1088) et saec. XVII", "1372 1600..1699"),
        ("1046 (AD 1597)", "1597"),
        ("861 [1453]", "1453"),
    ],
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [pytest.param(*case, id=f"{kind}: {case[0]}") for kind in KINDS for case in KINDS[kind]],
)
def test_text_that_invites_a_wrong_year_gives_the_right_one_or_none(text, expected):
    assert shown(read_years(text).gregorian) == expected


@pytest.mark.parametrize(
    ("month", "spellings"),
    [
        (1, "Muḥ.|Mouharram|Moharrem"),
        (2, "Saf.|Ṣafer"),
        (3, "Rab. I|Rabī‘u l-evvel|Rabiulawwal"),
        (4, "Rab. II|Rabīʻ-i s̲ānī|Rebîülâhır|Rabi' ath-Thani"),
        (5, "Jum. I|Jumādā-yi avval|Cemāẕīelevvel|Djoumada I"),
        (6, "Jumādah II|Cemāẕī el-āḫir|Jamadi us-sani"),
        (7, "Radjab|Receb|Redjeb"),
        (8, "Shaʻb.|Chaaban|Şaban"),
        (9, "Ram.|Ramadhan|Ramaz̤ān"),
        (10, "Shavv.|Shauwāl|Chawwal|Şevval"),
        (11, "Zuʼl-Q.|Ẕī l-ḳaʿde|Dhulqada|Dhū al-Qaʻdah"),
        (12, "Zuʼl-H.|Zulhijja|Zīḥajjah|Dhou l-hidjdja|Zilhicce"),
    ],
)
def test_hijri_months_are_known_in_any_spelling(month, spellings):
    # 1 January moves through all the months in 33 years, so only this month fits them all.
    for spelling, year in product(spellings.split("|"), range(1200, 1234)):
        expected = islamic.to_gregorian(year, month, 15)[0]
        assert read_years(f"15 {spelling} {year}").gregorian == ((expected, expected),), spelling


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
        ("112 AH (1701 CE)", "gregorian", "1701", "1112..1113"),
        ("20 Radadan 978", "hijri", "1570..1571", "978"),
        ("13571122", "solar", "1979", "1399..1400"),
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


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def bounds(runs):
    return (str(runs[0][0]), str(runs[-1][1])) if runs else ("", "")


@pytest.mark.skipif(not HARD_CASES.is_file(), reason=f"no real date strings in {HARD_CASES}")
def test_hard_real_strings_are_read_as_labelled():
    cases = rows_of(HARD_CASES)
    assert cases
    for case in cases:
        years = read_years(case["input"], case["calendar_hint"] or "gregorian")
        assert bounds(years.gregorian) == (case["first_year"], case["last_year"]), case["input"]


@pytest.mark.skipif(not CASES.is_file(), reason=f"no real date strings in {CASES}")
def test_95_percent_of_the_unjudged_real_strings_are_read_as_labelled():
    cases = [row for row in rows_of(CASES) if row["judged"] == "no"]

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
    "|R.|Mart|AG|Samvat|5462|ff.|12v|x|ex.|for|19230000|15041923|(?)|Jum.|mid"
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
