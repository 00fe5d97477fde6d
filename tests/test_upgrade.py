"""A database that the first release wrote opens whole."""

import re
from datetime import date, timedelta

import pytest

from ingest.hathifiles.tables import PUBLIC_TABLES
from tests.support.files import full, line, upd, volumes
from tests.support.histories import expected_tables
from tests.support.released import Released

pytestmark = pytest.mark.slow
OPEN = {"access": "allow", "rights": "pd", "isbn": "0405047223"}


@pytest.fixture
def released(warehouse, tmp_path_factory):
    return Released(warehouse, tmp_path_factory.mktemp("released"))


@pytest.mark.parametrize("command", [["update"], ["dbt", "build"]], ids=" ".join)
def test_history_and_the_documented_model_survive(warehouse, released, project, command):
    page = (released.folder / "docs/questions.md").read_text()
    model = re.search(r"```sql\n(-- models/open_volumes.sql.*?)```", page, re.DOTALL)[1]
    for folder in released.folder, project:
        (folder / "models/open_volumes.sql").write_text(model)
    files = [
        warehouse.write(full("0301"), volumes(3, **OPEN)),
        warehouse.write(upd("0302"), [line("test.0"), line("a.1"), "bad"]),
        warehouse.write(full("0401"), [line("test.0"), line("test.1", **OPEN), line("a.1")]),
    ]
    released.run("update", *files)
    names = {*PUBLIC_TABLES, "open_volumes"} - {"hf_history", "hf_redirects"}
    before = warehouse.tables(names)
    assert "test.1" in warehouse.run("lookup", "0405047223").out
    assert full("0401") in warehouse.run("status").out
    changes = "changes", "--since", "2026-04-01", "--type", "removed"
    assert "Run `hathifiles update`" in warehouse.run(*changes, code=1).err

    warehouse.run(*command)
    before["hf_records"] = {(*row, 0): 1 for row in before["hf_records"]}  # It gains a column.
    assert warehouse.tables(names) == before
    assert "test.2" in warehouse.run(*changes).out
    assert warehouse.exported("--as-of", "2026-03-01") == volumes(3, **OPEN)
    warehouse.update(upd("0402"), [line("a.1", **OPEN)])
    lines = [line("test.0"), line("test.1", **OPEN), line("a.1", **OPEN)]
    assert warehouse.tables() == expected_tables(lines)
    assert warehouse.column("select htid from open_volumes where is_open order by 1") == [
        "a.1",
        "test.1",
    ]


def test_mistyped_full_file_is_taken_back_and_the_real_files_load(warehouse, released):
    mistyped = warehouse.write("hathi_full_20620401.txt", [line("a.wrong"), line("test.0", **OPEN)])
    released.run("update", warehouse.write(full("0301"), volumes(2)), mistyped)
    warehouse.write(upd("0402"), [line("a.1")])
    assert "hathifiles undo hathi_full_20620401.txt" in warehouse.run("land").err
    warehouse.run("undo", mistyped.name, "--yes")
    assert warehouse.tables() == expected_tables(volumes(2))
    warehouse.run("update")
    assert warehouse.tables() == expected_tables([line("a.1"), *volumes(2)])


def test_undo_uses_the_old_mentions_and_says_where_they_are_lost(warehouse, released):
    bad = volumes(2, title="Bad")
    contents = {full("0301"): volumes(2), upd("0302"): bad, upd("0303"): bad[:1]}
    contents |= {full("0401"): volumes(2), upd("0402"): bad, upd("0403"): bad[1:]}
    released.run("land", *(warehouse.write(name, lines) for name, lines in contents.items()))

    assert "not known" not in warehouse.run("undo", upd("0402"), "--yes").err
    assert warehouse.tables() == expected_tables([line("test.0"), bad[1]])
    said = warehouse.run("undo", upd("0302"), "--yes").err
    assert f"every line of {upd('0303')}." in said and "2 volumes" in said
    warehouse.run("update")
    assert warehouse.exported("--as-of", "2026-03-02") == volumes(2)
    assert warehouse.exported("--as-of", "2026-03-03") == [bad[0], line("test.1")]
    assert "Nothing new" in warehouse.run("update").out


def test_lines_that_a_mistyped_update_outranked_are_read_again(warehouse, released):
    first, real, mistyped = (
        f"hathi_{kind}_{date.today() + timedelta(days):%Y%m%d}.txt"
        for kind, days in (("full", -2), ("upd", -1), ("upd", 30))
    )
    for name in first, mistyped, real:
        released.run("land", warehouse.write(name, volumes(1, title=name)))
    assert real in warehouse.run("undo", mistyped, "--yes").err
    warehouse.run("update")
    assert warehouse.tables() == expected_tables(volumes(1, title=real))


def test_late_and_corrected_files_of_the_first_release_are_read_again(warehouse, released):
    for name, lines in [
        (full("0301"), volumes(1, title="A")),
        (upd("0303"), volumes(1, title="C")),
        (upd("0302"), volumes(1, title="B")),
        (upd("0304"), [line("a.wrong")]),
        (upd("0304"), [line("a.right")]),
    ]:
        released.run("land", warehouse.write(name, lines))
    warehouse.run("update")
    assert warehouse.tables() == expected_tables([line("a.right"), *volumes(1, title="C")])
    assert warehouse.exported("--as-of", "2026-03-02") == volumes(1, title="B")
    assert "Nothing new" in warehouse.run("update").out
