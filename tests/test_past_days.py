"""hf_history, hf_redirects, and the commands that answer for a past day."""

import json
from datetime import date

import pytest

from ingest.questions.as_of import TABLES
from ingest.questions.lookup import readings
from tests.support.files import full, line, upd

ISBN = {"isbn": "0405047223"}
OPEN = {"access": "allow", "rights": "pd"}


@pytest.mark.adapter
def test_lookup_match_and_export_answer_for_a_past_day(warehouse, home):
    warehouse.write(full("0301"), [line("a.1", **ISBN), line("a.2", **ISBN, **OPEN)])
    warehouse.write(upd("0305"), [line("a.1", **ISBN, **OPEN)])
    warehouse.run("land")
    warehouse.update(full("0401"), [line("a.1", **OPEN)])
    assert warehouse.query(
        "select htid, first_day, last_day, rights_code, isbn from hf_history order by 1, 2"
    ) == [
        ("a.1", date(2026, 3, 1), date(2026, 3, 4), "ic", "0405047223"),
        ("a.1", date(2026, 3, 5), date(2026, 3, 31), "pd", "0405047223"),
        ("a.1", date(2026, 4, 1), None, "pd", ""),
        ("a.2", date(2026, 3, 1), date(2026, 3, 31), "pd", "0405047223"),
    ]
    (home / "holdings.csv").write_text("ISBN\n978-0-405-04722-0\n")
    for day, open_in, counts in [
        ("2026-03-04", ["closed", "everywhere"], "isbn,2,1"),
        ("2026-03-05", ["everywhere", "everywhere"], "isbn,2,2"),
        ("2026-04-01", [], ",0,0"),
    ]:
        found = json.loads(warehouse.run("lookup", "9780405047220", "--json", "--as-of", day).out)
        assert [row["open_in"] for row in found] == open_in
        matched = warehouse.run("match", "holdings.csv", "--output", "-", "--as-of", day).out
        assert matched.splitlines()[1].startswith(f"978-0-405-04722-0,{counts}")

    assert warehouse.exported("--as-of", "2026-03-04", "--open") == [line("a.2", **ISBN, **OPEN)]
    export = ["export", "--format", "csv", "--output", "-"]
    for table in TABLES:
        now = warehouse.run(*export, "--table", table).out.splitlines()
        then = warehouse.run(*export, "--table", table, "--as-of", "2026-04-01").out.splitlines()
        assert table == "hf_lines" or sorted(then) == sorted(now), table
    assert "begins on 2026-03-01" in warehouse.run(*export, "--as-of", "2026-02-28", code=1).err
    assert "may still change" in warehouse.run(*export, "--as-of", "2026-04-02").err
    error = warehouse.run(*export, "--table", "hf_log", "--as-of", "2026-03-04", code=1).err
    assert "does not apply to hf_log" in error


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("0405047223", None),
        ("9780405047220", None),
        ("405047223", [405047223]),  # It is also a sound book number.
        ("0000000042", [42]),
        ("record 0405047223", [405047223]),
    ],
)
def test_an_isbn_starts_no_search_for_a_merged_record(typed, numbers):
    assert readings(typed).get("record") == numbers


def on(**records):
    return [line(f"a.{name}", ht_bib_key=str(number)) for name, number in records.items()]


def test_a_late_line_and_a_volume_that_comes_back_also_show_a_merge(warehouse):
    warehouse.land(full("0301"), on(late=1, back=2))
    warehouse.land(full("0401"), on(late=1))
    warehouse.land(upd("0403"), on(late=1, back=4))
    warehouse.update(upd("0402"), on(late=3))
    assert sorted(warehouse.query("select * from hf_redirects")) == [(2, 4), (3, 1)]


def test_merged_records_redirect_to_the_end_of_their_chain(warehouse):
    warehouse.write(full("0301"), on(p=1, q=2, r=3, s=4, t=4, u=5, v=5, w=6, x=6, y=7))
    warehouse.write(upd("0302"), on(p=2, s=3, t=8, u=3, w=3))
    warehouse.write(upd("0303"), on(p=3, q=3))
    warehouse.run("land")
    warehouse.update(full("0401"), on(p=3, q=3, r=3, s=3, t=8, u=3, v=5, w=3))
    # 4 was split, 5 still has a volume, 6 lost its other one, and 7 is simply gone.
    assert sorted(warehouse.query("select * from hf_redirects")) == [(1, 3), (2, 3), (6, 3)]
    result = warehouse.run("lookup", "record 1")
    assert "Record 1 was merged into record 3" in result.err and "a.r" in result.out
    assert "a.r" in warehouse.run("lookup", "1").out
    assert "into record 2" in warehouse.run("lookup", "record 1", "--as-of", "2026-03-02").err
    assert "No volume matches" in warehouse.run("lookup", "record 4").err
