"""Holdings as library systems export them, matched volume by volume."""

import csv
import gzip
import json
from pathlib import Path

import pymarc
import pytest

from tests.support.files import REAL, full, line, needs_real_files

CASES = REAL.parent / "cases"


def results(warehouse, content, *options, name="in.txt"):
    if content is not None:
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    warehouse.summary = warehouse.run("match", name, "--output", "out.csv", "--force", *options).out
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        delimiter = ";" if ";matched_on;" in file.readline() else ","
        file.seek(0)
        return list(csv.DictReader(file, delimiter=delimiter))


def outcomes(warehouse, content, *options, name="in.txt"):
    rows = results(warehouse, content, *options, name=name)
    return [row["matched_on"] or row["match_status"] for row in rows]


EXPORTS = {
    "Title,035$a\nA,252\nB,99; (OCoLC)252\nC,(DLC) 252\nD,(OCoLC)x\nE,(OCoLC)5": [
        *("no_identifier", "oclc", "no_identifier", "unreadable", "not_found")
    ],
    "OCLC\n(OCoLC)ocl70000252\n(OCLC)252\nocolc252.\n5/252\n5:252\nb252\n5 (v.252)\nn/a\n(X)1 252": [
        *("oclc", "oclc", "oclc", "oclc", "oclc", "unreadable", "not_found", "no_identifier"),
        "unreadable",
    ],
    "MMS Id,OCLC Control Number (035a),ISBN (Normalized)\n9,252,\n9,,0 405 04722 3": [
        "oclc",
        "isbn",
    ],
    'RECORD #(BIBLIO),020|a,TITLE\n"b1","1";"0405047223","The "Best", again"': ["isbn"],
    'RECORD #\tLC CARD #\n"b1"\t"[04032453]."\n"b2"\t"what";"ever"': ["lccn", "unreadable"],
    'Title|OCLC_Number|Title_ISBN\n"A|252|\nB|252|5|\nC||0405047223': [
        "oclc",
        "unreadable",
        "isbn",
    ],
    "print_identifier\tonline_identifier\n0134-045X\t\n\t978-0-405-04722-0": ["issn", "isbn"],
    "Instance HRID,Resource identifiers\nin1,ISBN: 0405047223; Local: 252": ["isbn"],
    "biblionumber;isbn\n252;0000000000\n252;$a1234567890 $z0405047223": ["no_identifier"] * 2,
    "OCN\n\uff12\uff15\uff12\n\u0662\u0665\u0662": ["oclc", "oclc"],
    "ISBN\n1|0405047223\n2|0405047223\n": ["isbn", "isbn"],
}


@pytest.mark.parametrize("content", EXPORTS, ids=lambda content: content[:16])
def test_each_systems_export_needs_no_options(built, content):
    assert outcomes(built, content) == EXPORTS[content]


def test_excels_unicode_text_is_read(built):
    assert outcomes(built, "Títle\tOCLC\r\nA\t252\r\n".encode("utf-16")) == ["oclc"]


def test_summary_names_its_columns_and_counts_the_misses_apart(built):
    results(built, "Title,OCLC #,Vol.\nA,5,\nB,,\nC,,\nD,abc,\n")
    summary = " ".join(built.summary.split())
    assert "Not found 1 25.0% No identifier 2 50.0% Identifier could not be read 1" in summary
    assert "OCLC from column 2 'OCLC #' Enumeration from column 3 'Vol.'" in summary


def test_lookup_reads_the_same_forms(built):
    for typed in "(ocm)252", "5/252", "[04032453]", "SN 84-1122", "0 405 04722 3":
        assert json.loads(built.run("lookup", typed, "--json").out), typed
    assert "could not be read" in built.run("lookup", "(XxU)252").err


@pytest.mark.parametrize("name", ["records.mrc", "records.xml"])
def test_marc_gives_a_row_for_each_record(built, name):
    def record(number, *fields):
        made = pymarc.Record(force_utf8=True)
        for tag, value in ("001", number), ("245", "=Tidés /"), *fields:
            subfields = [pymarc.Subfield("a", value)]
            made.add_field(pymarc.Field(tag, [" ", " "], subfields, data=value))
        return made

    writer = (pymarc.XMLWriter if "xml" in name else pymarc.MARCWriter)(Path(name).open("wb"))  # noqa: SIM115
    writer.write(record("252", ("035", "252")))
    writer.write(record("252", ("003", "OCoLC")))
    writer.write(record("b3", ("020", "0405047223 (pbk.)")))
    writer.close()
    rows = results(built, None, name=name)
    assert [(row["001"], row["title"], row["matched_on"]) for row in rows] == [
        ("252", "'=Tidés", ""), ("252", "'=Tidés", "oclc"), ("b3", "'=Tidés", "isbn"),
    ]  # fmt: skip
    Path(name).write_bytes(Path(name).read_bytes()[:-40])
    assert "at record 3" in built.run("match", name, "--output", "cut.csv", code=1).err


def test_counts_and_links_cover_only_the_overlapping_volumes(warehouse):
    warehouse.update(
        full("0301"),
        [
            line("a.1", description="v.1", access="allow", rights="pd", ht_bib_key="1"),
            line("a.2", description="+v.2", rights="icus", ht_bib_key="2"),
        ],
    )
    holdings = "oclc,Which\n4242,v.2\n4242,v.1-3\n4242,v.3\n4242,Annex shelf\n4242,\n5,v.1\n"
    names = "volume_match", "volume_count", "open_outside_us_count", "record_numbers"
    rows = results(warehouse, holdings, "--enumeration", "which")
    assert [[row[name] for name in names] for row in rows] == [
        ["whole", "1", "1", "2"],
        ["part", "2", "1", "1; 2"],
        ["none", "0", "0", ""],
        ["unknown", "2", "1", "1; 2"],
        ["", "2", "1", "1; 2"],
        ["", "0", "0", ""],
    ]
    rows = results(warehouse, holdings, "--enumeration", "2", "--per-volume")
    assert [row["htid"] for row in rows] == ["a.2", "a.1", "a.2", "", *["a.1", "a.2"] * 2, ""]
    assert [*rows[0].values()][-5:] == [
        "a.2", "'+v.2", "icus", "outside_us", "https://hdl.handle.net/2027/a.2",
    ]  # fmt: skip
    assert "outside_us" in warehouse.run("lookup", "a.2").out
    assert "<strong>1</strong>Open outside the US" in warehouse.run("report", "--output", "-").out
    assert warehouse.query("select * from hf_records where bib_num = 2") == [(2, 1, 0, 0, 1)]


@needs_real_files
def test_reference_cases_on_real_rows(warehouse):
    warehouse.update(full("0301"), gzip.decompress((REAL / "real_rows.txt.gz").read_bytes()))
    for case in (CASES / "holdings/expected.tsv").read_text().splitlines()[1:]:
        name, expected, _ = case.split("\t")
        rows = results(warehouse, None, name=CASES / "holdings" / name)
        assert [row["record_numbers"] for row in rows] == json.loads(expected), name

    cases = [row.split("\t") for row in (CASES / "enumerations.tsv").read_text().splitlines()]
    rows = results(warehouse, "\n".join("\t".join(case[:2]) for case in cases))
    assert [[row["volume_match"], row["volume_count"]] for row in rows] == [
        x[2:] for x in cases[1:]
    ]
