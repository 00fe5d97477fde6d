import csv
import re
from pathlib import Path

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from tests.support.files import REAL, needs_real_files

RECORD = "https://catalog.hathitrust.org/Record/000000"
BOOK = ["3", "1", "1", "7; 8", RECORD + "008", "0", "found"]
NONE = ["", "0", "0", "0", "", "", "0"]
HEADER = ["Title", "OCLC #", "ISBN-13", "eISSN", "LCCN", "OCLC holdings"]
CASES = [
    (['"Tide", tables\nand more', "ocm00000252", "", "0134-045X", "", "99"], ["oclc", *BOOK]),
    (["Both forms", "1", "9780405047220; 0405047223", "", "", ""], ["isbn", *BOOK]),
    (
        ["Several", "(OCoLC) 252 99", "", "", "", ""],
        ["oclc", "4", "1", "2", "7; 8; 42", RECORD + "008", "0", "found"],
    ),
    (
        ["Lost zeros", "", "", "134045X", "", ""],
        ["issn", "1", "0", "0", "252", RECORD + "252", "0", "found"],
    ),
    (["", "", "", "", "", ""], [*NONE, ""]),
    (["Lost zeros", "", "", "", "4032453", ""], ["lccn", *BOOK]),
    (["A float", "252.0", "", "", "", ""], ["oclc", *BOOK]),
    (["Protected", "", '="0405047223"', "", "", ""], ["isbn", *BOOK]),
    (["Placeholder", "0", "0000000000,9780000000002", "", "", "252"], [*NONE, "no_identifier"]),
    (["=Again", "252", "", "", "", ""], ["oclc", *BOOK]),
]


def read(name, **options):
    with Path(name).open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file, **options))


def matched(built, content, *options, name="in.csv", code=0):
    Path(name).write_bytes(content)
    result = built.run("match", name, "--output", "out.tsv", "--force", *options, code=code)
    return result.err if code else Path("out.tsv").read_bytes().splitlines()


@pytest.mark.parametrize(("name", "delimiter"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t")])
def test_one_row_comes_out_for_each_row_in_with_its_cells_unchanged(built, name, delimiter):
    with Path(name).open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=delimiter).writerows(
            [["Holdings"], [], HEADER, *(row for row, _ in CASES)]
        )
    summary = built.run("match", name, "--output", f"out-{name}").out
    header, *rows = read(f"out-{name}", delimiter=delimiter)
    assert header[:7] == [*HEADER, "matched_on"]
    assert rows == [row + added for row, added in CASES]
    counts = re.findall(r" (\d+) +[\d.]+%$", summary, re.MULTILINE)
    assert counts == ["9", "8", "4", "2", "1", "1", "7", "0", "0", "0", "1", "0"]


def test_workbook_keeps_its_types_and_its_text_stays_text(built):
    with xlsxwriter.Workbook("in.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["ISBN", "Title"])
        for number, (isbn, title) in enumerate([(9780405047220, "=1+1"), (405047223, "{=A1}")], 1):
            sheet.write_number(number, 0, isbn)
            sheet.write_string(number, 1, title)
        workbook.add_worksheet("Empty")
        workbook.add_worksheet("Serials").write(0, 0, "ISSN")
        chart = workbook.add_chart({"type": "bar"})
        chart.add_series({"values": "=Sheet1!$A$2:$A$3"})
        workbook.add_chartsheet().set_chart(chart)
    for name in "out.xlsx", "out.csv":
        assert "read, and not 'Serials'." in built.run("match", "in.xlsx", "--output", name).err
    rows = (
        CalamineWorkbook.from_path("out.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert [row[:4] for row in rows[1:]] == [
        [9780405047220, "=1+1", "isbn", 3],
        [405047223, "{=A1}", "isbn", 3],
    ]
    assert read("out.csv")[1][:3] == ["9780405047220", "'=1+1", "isbn"]


def test_text_of_an_unknown_code_page_is_not_guessed_at_for_a_workbook(built):
    Path("in.csv").write_bytes(b"OCLC,Title\n252,Tides\n252,Caf\xe9\n")
    error = built.run("match", "in.csv", "--output", "out.xlsx", code=1).err
    assert "row 3 has text that is not UTF-8" in error and not Path("out.xlsx").exists()


@pytest.mark.parametrize("ruined", ["9.78041E+12", "9,78E+12", "9,780,405,047,220"])
def test_ruined_number_gets_a_message(built, ruined):
    content = f'ISBN,LCCN\n0405047223,\n"{ruined}",04032453\n'.encode()
    assert f"{ruined!r} in row 3" in matched(built, content, code=1)
    assert not Path("out.tsv").exists()
    assert b"\tlccn\t3" in matched(built, content, "--ignore-ruined")[2]


def test_columns_may_be_named_by_heading_or_number(built):
    assert "--oclc 1" in matched(built, b"Nr,Title\n252,Tides\n", code=1)
    assert "no column '3'" in matched(built, b"Nr,Title\n252,Tides\n", "--oclc", "3", code=1)
    assert "no column '1'" in matched(built, b"", "--oclc", "1", code=1)
    for choice in "nr", "1":
        header, row = matched(built, b"Nr,Title\n252,Tides\n", "--oclc", choice)
        assert header.startswith(b"Nr\tTitle\tmatched_on") and row.startswith(
            b"252\tTides\toclc\t3"
        )
    [row] = matched(built, b"Tides,252\n", "--oclc", "2")
    assert row.startswith(b"Tides\t252\toclc")


@pytest.mark.parametrize(
    "titles",
    [[b'"Open', b'shut"'], [b'"Ahoy," she said', b"caf\xe9"], [b'The "Best" of', b'"Hamlet"']],
)
def test_raw_tab_separated_file_passes_through_byte_for_byte(built, titles):
    lines = [title + b"\t252" for title in titles]
    rows = matched(built, b"\n".join([b"Title\tOCLC", *lines]), name="in.tsv")
    assert [row.partition(b"\toclc\t")[0] for row in rows[1:]] == lines


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("in.csv", b'OCLC,Title\n1,a\n2,b\n252,"never closed\n', "broken quoting"),
        ("in.xml", b"<Workbook></Workbook>", "no MARC record"),
        ("in.xlsx", b"not a workbook", "cannot be read as a workbook"),
    ],
)
def test_unreadable_file_gets_its_cause(built, name, content, cause):
    assert cause in matched(built, content, name=name, code=1)


@needs_real_files
def test_real_holdings_without_a_header(built):
    holdings = REAL / "forms" / "holdings_withdrawn.tsv"
    assert "OCLC from column 1" in built.run("match", holdings, "--output", "out.tsv").out
    assert [row[:7] for row in read("out.tsv", delimiter="\t")] == read(holdings, delimiter="\t")


def test_a_cell_that_reads_like_a_heading_is_not_taken_for_the_header(built):
    rows = matched(
        built, b"Title,Std no,Source\nA,0405047223,0.35\nB,0405047223,OCLC\n", "--isbn", "2"
    )
    assert [row.split(b"\t")[3] for row in rows] == [b"matched_on", b"isbn", b"isbn"]


def test_cells_of_several_lines_do_not_hide_the_delimiter(built):
    assert b"\toclc\t3" in matched(built, b"OCLC,Notes\n" + b'252,"a\nb\nc"\n' * 3)[-1]
