"""lookup, changes, export, sql and report, and the models behind them."""

import csv
import gzip
import io
import json
import os
import re
import subprocess
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet
import pytest

from ingest.hathifiles.tables import PUBLIC_TABLES
from ingest.questions.formats import write
from tests.support.library import APRIL, TRICKY

BOOK = ["loc.ark:/13960/t3", "mdp.1", "uc1.$b2"]


def answer(warehouse, *arguments):
    return json.loads(warehouse.run(*arguments, "--json").out)


@pytest.mark.parametrize(
    ("typed", "kind", "htids"),
    [
        ("uc1.$b2", "htid", ["uc1.$b2"]),
        ("https://hdl.handle.net/2027/loc.ark:/13960/t3", "htid", BOOK[:1]),
        ("https://babel.hathitrust.org/cgi/pt?id=uc1.%24b2&seq=7", "htid", ["uc1.$b2"]),
        ("000000007", "record", BOOK[1:]),
        ("https://catalog.hathitrust.org/Record/000000252", "record", ["hvd.4"]),
        ("0-405-04722-3", "isbn", BOOK),
        ("ISBN-13: 978 0 405 04722 0", "isbn", BOOK),
        ("0134\u2013045x", "issn", ["hvd.4"]),
        ("04032453", "lccn", BOOK),
        ("SN84-1122", "lccn", ["wu.5"]),
        ("(OCoLC)ocm00000252", "oclc", BOOK),
        ("OCLC 252", "oclc", BOOK),
        ("MDP.1", None, []),
        ("1' or '1' = '1", None, []),
        ("9" * 30, None, []),
        ("", None, []),
    ],
)
def test_lookup_takes_identifiers_as_people_type_them(built, typed, kind, htids):
    found = answer(built, "lookup", typed)
    assert [(row["matched_on"], row["htid"]) for row in found] == [(kind, htid) for htid in htids]


def test_lookup_says_each_kind_that_matched_and_what_did_not(built):
    assert [row["matched_on"] for row in answer(built, "lookup", "252")] == [
        "record",
        *["oclc"] * 3,
    ]
    result = built.run("lookup", "uc1.$b2", "wu.5", "no.such")
    links = r"https://hdl.handle.net/2027/uc1.\$b2 +https://catalog.hathitrust.org/Record/000000007"
    assert re.search(rf"pdus +us +{links}", result.out)
    assert "\x1b" not in result.out
    assert result.err == "No volume matches 'no.such'.\n"


def test_history_and_record_models(built):
    assert built.query(
        "select load_id, htid, change_type, changed_columns from hf_changes where load_id > 1 order by 1, 2"
    ) == [
        (2, "hvd.4", "changed", "access,rights_code"),
        (2, "mdp.1", "changed", "title,author"),
        (2, "wu.new", "added", ""),
        (3, "wu.gone", "removed", ""),
        (3, "wu.new", "changed", "access,rights_code,bib_num"),
    ]
    assert built.query(
        "select htid, rights_code_before, rights_code_after, access_before, access_after"
        " from hf_rights_changes order by load_id"
    ) == [("hvd.4", "pd", "ic", 1, 0), ("wu.new", "ic", "pdus", 0, 1)]
    assert built.query("select * from hf_records order by 1") == [
        (7, 2, 1, 1, 0), (8, 1, 1, 0, 0), (42, 2, 1, 1, 0), (252, 1, 0, 0, 0),
    ]  # fmt: skip
    assert built.query("select namespace, id from hf_volume_ids order by htid")[1] == (
        "loc",
        "ark:/13960/t3",
    )


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "hvd.4 closed, mdp.1 changed, wu.new added, wu.gone removed, wu.new opened"),
        ("--type opened --type removed", "wu.gone removed, wu.new opened"),
        ("--type changed", "hvd.4 closed, mdp.1 changed, wu.new opened"),
        ("--provider WISC", "wu.gone removed"),
        ("--years 1700-1799 --language ger,fre", "hvd.4 closed"),
        ("--since 2026-04-02", ""),
    ],
)
@pytest.mark.parametrize("many", [1_000_000, 0])
def test_changes(built, monkeypatch, options, expected, many):
    monkeypatch.setattr("ingest.questions.changes.MANY_CHANGES", many)
    found = answer(built, "changes", "--since", "2026-03-02", *options.split())
    assert ", ".join(f"{row['htid']} {row['change_type']}" for row in found) == expected


def test_csv_of_many_batches_keeps_their_order():
    numbers = pa.table({"n": range(20)}).to_reader(max_chunksize=3)
    file = io.BytesIO()
    assert write(numbers, "csv", file) == 20
    assert file.getvalue().decode().split() == ["n", *map(str, range(20))]


def test_hathifile_export_gives_back_each_line_byte_for_byte(built, home):
    built.run("export", "--output", "all.txt.gz")
    exported = gzip.decompress((home / "all.txt.gz").read_bytes()).decode()
    assert sorted(exported.split("\n")) == sorted(["", *APRIL])
    assert built.run("export", "--output", "-", "--bib-fmt", "se").out == APRIL[3] + "\n"


def test_csv_makes_a_formula_text_while_tsv_and_parquet_are_exact(built, home):
    def title(name, delimiter):
        with (home / name).open(newline="") as file:
            rows = {row["htid"]: row for row in csv.DictReader(file, delimiter=delimiter)}
        assert (rows["wu.5"]["access"], rows["wu.5"]["rights_timestamp"]) == (
            "false",
            "2011-09-15 04:30:52",
        )
        return rows["wu.5"]["title"]

    for name in "hf.csv", "hf.tsv", "hf.parquet":
        assert "Wrote 6 rows" in built.run("export", "--output", name).err
    assert title("hf.csv", ",") == "'" + TRICKY["title"]
    assert title("hf.tsv", "\t") == TRICKY["title"]
    [row] = pyarrow.parquet.read_table(
        home / "hf.parquet", filters=[("htid", "=", "wu.5")]
    ).to_pylist()
    assert (row["title"], row["rights_date_used"]) == (TRICKY["title"], 9999)
    assert row["access"] is False and row["rights_timestamp"] == datetime(2011, 9, 15, 4, 30, 52)


@pytest.mark.parametrize("table", PUBLIC_TABLES)
def test_every_public_table_exports(built, home, table):
    built.run("export", "--table", table, "--output", "out.parquet")
    [count] = built.column(f"select count(*) from {table}")
    assert pyarrow.parquet.read_table(home / "out.parquet").num_rows == count > 0


def test_export_filters_reach_other_tables(built):
    export = ["export", "--output", "-", "--format", "tsv", "--table"]
    assert (
        built.run(*export, "hf_oclc", "--rights", "pd").out
        == "htid\tvalue\nloc.ark:/13960/t3\t252\n"
    )
    assert built.run(*export, "hf_issn", "--open").out == "htid\tvalue\n"
    assert "not about volumes" in built.run(*export, "hf_log", "--open", code=1).err


def test_existing_output_is_kept_unless_forced_and_a_failure_leaves_nothing(built, home):
    output = home / "out.csv"
    output.write_text("mine")
    assert "--force" in built.run("export", "--output", output, code=1).err
    built.run("sql", "select nothing", "--output", output, "--force", code=1)
    assert output.read_text() == "mine" and list(home.glob(".*")) == []
    built.run("sql", "select 1 as one", "--output", output, "--force")
    assert output.read_text() == "one\n1\n"


@pytest.mark.parametrize(
    ("option", "value", "advice"),
    [
        ("--output", "out.xlsx", "none of the formats hathifile, tsv, csv"),
        ("--as-of", "3/1/2026", "not a date such as 2026-03-31"),
        ("--years", "1900-1800", "such as 1900, 1900-1929"),
    ],
)
def test_misused_option_is_told_its_form(built, option, value, advice):
    assert advice in built.run("export", "--output", "-", option, value, code=2).err


def test_version_is_the_installed_release(built):
    assert built.run("--version").out == f"hathifiles {version('hathifiles-warehouse')}\n"


def test_sql_prints_each_format(built):
    query = "select htid, sum(bib_num) as n, null as none, '100%?' as mark from hf where bib_num = 252 group by 1;"
    assert built.run("sql", query).out.splitlines() == [
        "htid   n    none  mark", "-----  ---  ----  -----", "hvd.4  252        100%?",
    ]  # fmt: skip
    assert built.run("sql", query, "--format", "csv").out == "htid,n,none,mark\nhvd.4,252,,100%?\n"
    assert answer(built, "sql", query) == [
        {"htid": "hvd.4", "n": 252, "none": None, "mark": "100%?"}
    ]
    built.run("sql", query, "--output", "out.parquet")
    assert duckdb.sql("from 'out.parquet'").fetchall() == [("hvd.4", 252, None, "100%?")]


@pytest.mark.parametrize(
    "query",
    [
        "delete from hf",
        "select 1; drop table hf",
        "with a as (select 1) delete from hf",
        "/* note */ copy hf to 'hf.csv'",
        "set statement tx_read_only = 0 for delete from hf",
        "explain analyze copy (select 1) to 'hf.csv'",
        "with a as (copy (select 1) to 'hf.csv') select 1",
        "set statement tx_read_only = 0 for delete from hf returning htid",
        "select 1 into outfile 'hf.csv'",
        "selct 1",
    ],
)
def test_sql_only_reads(built, home, query):
    assert built.run("sql", query, code=1).err.startswith("error: ")
    assert built.column("select count(*) from hf") == [6]
    assert not (home / "hf.csv").exists()


def test_closed_pipe_is_quiet(built):
    query = "select * from hf a, hf b, hf c, hf d, hf e"
    process = built.start("sql", query, "--format", "csv", stderr=subprocess.PIPE)
    process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == "" and process.wait() == 0


def test_report_shows_the_counts_and_keeps_markup_as_text(built, home):
    built.run("report")
    page = (home / "report.html").read_text()
    words = " ".join(re.sub("<[^>]*>", " ", page).split())
    for shown in [
        "6 Volumes 1 Open everywhere 16.7% 2 Open in the US only 33.3%",
        "0 Open outside the US only 0.0% 3 Closed",
        "In copyright (ic) 3 50.0%",
        "1700s 1 16.7% 1900s 4 66.7% Unknown 1",
        "&lt;script&gt;x&lt;/script&gt; 1",
        "ISBN 4 66.7%",
        "hathi_upd_20260302.txt.gz 4 1 2 0 1",
        "2 fields, not 26 1 4",
    ]:
        assert shown in words
    assert not re.search("<script|src=|href=", page)


@pytest.mark.embedded
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_no_output_may_be_the_database(built, home, link):
    path = output = Path(os.environ["HATHIFILES_DUCKDB"])
    if link:
        link(path, output := home / "alias")
    for command in ["export", "--format", "csv"], ["sql", "select 1", "--json"], ["report"]:
        assert "is the database" in built.run(*command, "--output", output, "--force", code=1).err
    assert built.column("select count(*) from hf") == [6]


def test_no_output_may_be_an_input(built, home):
    (home / "holdings.csv").write_text("OCLC\n252\n")
    same = "files/../holdings.csv"
    error = built.run("match", "holdings.csv", "--output", same, "--force", code=1).err
    assert "is an input" in error and (home / "holdings.csv").read_text() == "OCLC\n252\n"
