"""match --by-title."""

import csv
from pathlib import Path

import pymarc
import pytest

from tests.support import shelves

fill = shelves.fill
# A row's title, author and year, then its status and its records or candidates.
CASES = [
    ("traite de mecanique celeste", "Pierre Simon Laplace", "1805", "found", "1"),
    ("TRAITÉ DE MÉCANIQUE CÉLESTE", "", "", "found", "1"),
    ("Traite de mecanque celeste", "Laplace", "", "found", "1"),
    ("Pride and Prejudice", "Jane Austen", "c1932", "found", "6"),
    ("pride and prejudice a novel", "AUSTEN J", "", "found", "5"),
    ("Pride and prejudice", "Jane Austen", "", "ambiguous", "5; 6"),
    ("Pride and prejudice", "Jane Austen", "2003", "not_found", "5; 6"),
    ("Pride and prejudice", "Tom Austen", "1932", "not_found", ""),
    ("Emma", "J. Austen", "", "found", "7; 8"),
    ("Gullivers travels: into remote nations", "Swift, Jonathan", "", "found", "9"),
    ("Poems", "John Keats", "1900", "found", "18"),
    ("Poems", "", "1900", "ambiguous", "18; 19"),
    ("Poems", "Emily Dickinson", "1900", "not_found", ""),
    ("Salt marsh birds, The", "Tom Reed", "", "found", "21"),
    ("Salt marsh birds", "Bo Heron", "", "not_found", ""),
    ("Salt marsh birds", "Reed, T.", "", "found", "21"),
    ("Salt marsh birds", "Tom Henry Reed", "", "found", "21"),
    ("Salt marsh birds", "Bo Reed", "", "not_found", ""),
    ("Annual report", "American Tide Association", "1961", "found", "33"),
    ("Annual report", "American Salt Association", "1961", "not_found", ""),
    ("Emma", "", "1900", "ambiguous", "7; 8"),
    ("Principles of macroeconomics. Part I", "Ada Marsh", "1961", "not_found", ""),
    ("Principles of microeconomics. Part II", "Ada Marsh", "1961", "not_found", ""),
    ("Война и мир", "Лев Толстой", "", "found", "12"),
    ("日本の茶の栽培と歴史", "山田太郎", "", "found", "10"),
    ("Programmes for the fourth plan of industry", "A. Ebb", "1961", "ambiguous", "30; 31"),
    ("Estuary bulletin", "", "1950", "found", "32"),
    ("Estuary bulletin", "", "1980", "ambiguous", "32"),
    ("Estuary bulletin", "", "1940", "not_found", "32"),
    ("Late arrival", "", "", "ambiguous", "24"),
    ("?", "Jane Austen", "", "no_identifier", ""),
]


def matched(built, *options, name="in.csv"):
    built.run("match", name, "--by-title", "--output", "out.csv", "--force", *options)
    with Path("out.csv").open(newline="", encoding="utf-8-sig", errors="replace") as file:
        return list(csv.DictReader(file))


def write(rows, encoding="utf-8"):
    with Path("in.csv").open("w", newline="", encoding=encoding) as file:
        csv.writer(file).writerows(rows)


def test_titles_are_found_as_people_type_them_and_doubt_is_marked(built):
    write([["Title", "Author", "Year"], *(case[:3] for case in CASES)])
    rows = matched(built)
    records = [row["record_numbers"] + row["candidate_records"] for row in rows]
    assert [
        (*[*x.values()][:3], x["match_status"], n) for x, n in zip(rows, records, strict=True)
    ] == CASES
    for row in rows:
        is_found = row["match_status"] == "found"
        assert (row["matched_on"] == "title") == (row["volume_count"] != "0") == is_found


def test_identifiers_come_first_and_volumes_are_compared(built):
    write(
        [
            ["OCLC", "Titel", "Autor", "Volume"],
            ["6", "Emma", "Jane Austen", ""],
            ["999", "Tides of the world", "A. Ebb", "v.1"],
        ]
    )
    names = "matched_on", "record_numbers", "volume_match", "volume_count"
    assert [[row[name] for name in names] for row in matched(built)] == [
        ["oclc", "5", "", "1"],
        ["title", "50", "whole", "3"],
    ]
    assert len(matched(built, "--per-volume")) == 4
    assert "candidate" not in built.run("match", "in.csv", "--output", "-").out


def test_columns_may_be_named_and_a_past_day_asked_for(built):
    write([["Who", "What"], ["", "Old name of a pamphlet"]])
    match = ["match", "in.csv", "--output", "-"]
    assert "--title 1" in built.run(*match, "--by-title", code=1).err
    assert "so add that" in built.run(*match, "--title", "2", code=2).err
    for day, records in ("2026-03-01", "23"), ("2026-03-02", ""):
        [row] = matched(built, "--title", "what", "--author", "1", "--as-of", day)
        assert row["record_numbers"] == records


@pytest.mark.parametrize(
    ("title", "encoding", "status"),
    [("Traité de mécanique céleste", "cp1252", "found"), ("Война и мир", "cp1251", "unreadable")],
)
def test_a_title_in_a_code_page_is_found_or_unreadable(built, title, encoding, status):
    write([["Title"], [title]], encoding)
    assert [row["match_status"] for row in matched(built)] == [status]


def test_marc_gives_its_author_and_year(built):
    record = pymarc.Record(force_utf8=True)
    fields = (
        ("100", "a", shelves.AUSTEN),
        ("245", "a", "Pride and prejudice"),
        ("260", "c", "[1894]"),
    )
    for tag, code, value in fields:
        record.add_field(pymarc.Field(tag, [" ", " "], [pymarc.Subfield(code, value)]))
    Path("in.mrc").write_bytes(record.as_marc())
    assert [row["record_numbers"] for row in matched(built, name="in.mrc")] == ["5"]
