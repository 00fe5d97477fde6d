"""A small catalogue with the kinds of title, author and copy that searches and worksets meet."""

from ingest.hathifiles.tables import TITLE_PAGES
from tests.support.files import full, line, upd
from tests.support.library import OPEN, US

AUSTEN = "Austen, Jane, 1775-1817."
LAPLACE = "Laplace, Pierre Simon, marquis de, 1749-1827."


def book(number, title, author="", year=1961, htid=None, **fields):
    fields = {"oclc_num": "", "imprint": f"Press {number}, {year}."} | fields
    return line(
        htid or f"b.{number}",
        ht_bib_key=f"{number:09d}",
        title=title,
        author=author,
        rights_date_used=str(year),
        **fields,
    )


def tides(htid, description, **fields):
    return book(50, "Tides of the world.", "Ebb, A.", htid=htid, description=description, **fields)


BOOKS = [
    book(1, "Traité de mécanique céleste / par P.S. Laplace.", LAPLACE, 1799, lang="fre", **OPEN),
    book(1, "Traité de mécanique céleste / par P.S. Laplace.", LAPLACE, 1805, "b.1b", lang="fre"),
    book(2, "Me\u0301canique ce\u0301leste.", "Tisserand, Félix.", 1889, lang="fre"),
    book(3, "Orbits : notes on the Mécanique céleste.", "", 9999, imprint=""),
    book(4, "Céleste mécanique.", "Anon.", lang="fre"),
    book(5, "Pride and prejudice : a novel / by Jane Austen.", AUSTEN, 1894, oclc_num="6"),
    book(6, "Pride & prejudice.", AUSTEN, 1932, isbn="0405047223"),
    book(7, "Emma.", AUSTEN, 1900),
    book(8, "Emma, by Jane Austen.", "Austen, Jane.", 1900, **US),
    book(9, "Gulliver's travels.", "Swift, Jonathan, 1667-1745.", oclc_num="777"),
    book(10, "日本の茶の栽培と歴史.", "山田 太郎", lang="jpn"),
    book(11, "中國 天文學 史 𠮷", lang="chi"),
    book(12, "Война и мир.", "Толстой, Лев", lang="rus"),
    book(13, "Große Œuvres aus Łódź und København.", "Ørsted, H. C.", lang="ger"),
    book(14, "Istorii\ufe20a\ufe21 Rossii; al-Qurʼān wa-tārīkh.", "Solovʹev, S. M."),
    book(15, "كِتَاب الأغاني", lang="ara"),
    book(16, "Ἱστορία τῆς Ἑλλάδος.", lang="grc"),
    book(17, "भारत का इतिहास", lang="hin"),
    book(18, "Poems.", "Keats, John, 1795-1821.", 1900),
    book(19, "Poems.", "Gray, Thomas, 1716-1771.", 1900),
    book(20, "Principles of microeconomics. Part I.", "Marsh, Ada."),
    book(21, "Salt marsh birds / edited by Ada Marsh and Tom Reed.", ""),
    book(22, "100% of_it (C++) \\ [sic].", ""),
    book(23, "Old name of a pamphlet.", ""),
    book(25, "«Rat»—groß: Donaudampfschifffahrtsgesellschaft"),
    book(30, "Programmes for the fourth plan of industry: Kerala.", "Ebb, A."),
    book(31, "Programmes for the fourth plan of industry: Mysore.", "Ebb, A."),
    book(32, "Estuary bulletin.", imprint="Estuary Survey, 1950-"),
    book(33, "Annual report / American Tide Association.", "American Tide Association."),
    tides("t.1closed", "v.1", access_profile_code="open"),
    tides("t.1open", "v. 1", **OPEN),
    tides("t.1whole", "Vol. I (1961)", access_profile_code="open", **OPEN),
    tides("t.2a", "v.2 c.2"),
    tides("t.2b", "v.2"),
    tides("loc.ark:/13960/t3", "v.2 pt.1"),
    tides("miun.aaa1.0001.001", "v.3"),
]
DAILY = [
    book(23, "New name of a pamphlet, or so it is called.", ""),
    book(24, "Late arrival.", "Austen, Jane.", 1817),
]


def fill(warehouse):
    warehouse.land(full("0301"), BOOKS)
    warehouse.update(upd("0302"), DAILY)
    # These tests scan the titles. test_index.py puts the same questions to the index.
    warehouse.execute(f"drop table if exists {TITLE_PAGES}")
