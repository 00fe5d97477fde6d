"""`undo` leaves the tables as if a file had never come."""

import io
import json
import os

import pytest

from tests.support.files import full, line, upd, volumes
from tests.support.histories import expected_tables
from tests.support.project import documented_sql

OPEN = {"access": "allow", "rights": "pd", "isbn": "0405047223"}


@pytest.mark.adapter
def test_later_files_keep_their_effect_even_where_they_repeated_the_bad_one(
    warehouse, project, monkeypatch
):
    (project / "models/open_volumes.sql").write_text(documented_sql("models/open_volumes.sql"))
    warehouse.write(full("0301"), volumes(3))
    bad = warehouse.write(upd("0302"), [*volumes(2, **OPEN), line("a.1", **OPEN), "bad"])
    warehouse.write(upd("0303"), [line("test.1", **OPEN)])
    warehouse.run("update")
    changes = warehouse.query("select * from hf_changes order by load_id, htid")
    bad.unlink()

    monkeypatch.setattr("sys.stdin", io.StringIO("no\n"))
    asked = warehouse.run("undo", upd("0302"), code=1).err
    assert "changes 1 volume, removes 1 and brings back 0" in asked and "such as: a.1" in asked
    assert len(warehouse.lines()) == 4
    monkeypatch.setattr("sys.stdin", io.StringIO("yes\n"))
    warehouse.run("undo", upd("0302"))

    lines = [line("test.0"), line("test.1", **OPEN), line("test.2")]
    assert warehouse.tables() == expected_tables(lines)
    assert warehouse.exported("--as-of", "2026-03-02") == volumes(3)
    assert warehouse.query("select * from hf_rejects") == []
    assert warehouse.column("select htid from open_volumes where is_open") == ["test.1"]
    assert warehouse.query("select * from hf_changes where load_id < 4 order by 1, htid") == changes
    assert warehouse.query(
        "select hathifile, kind, changed_count, removed_count from hf_log where load_id = 4"
    ) == [(upd("0302"), "undo", 1, 1)]
    assert json.loads(warehouse.run("status", "--json").out)["taken_back"] == [upd("0302")]
    assert "already taken back" in warehouse.run("undo", upd("0302")).out
    assert "is not loaded" in warehouse.run("undo", upd("0309"), code=1).err


def test_file_comes_back_only_if_it_has_changed_or_is_named(warehouse):
    warehouse.land(full("0301"), volumes(1))
    path = warehouse.write(upd("0302"), [line("a.1")])
    warehouse.run("land")
    warehouse.land_undo(upd("0302"))
    assert "Nothing new" in warehouse.run("land").out
    os.utime(path, (2e9, 2e9))
    assert "Nothing new" in warehouse.run("land").out
    assert "1 added" in warehouse.run("land", path).out
    warehouse.land_undo(upd("0302"))
    warehouse.write(upd("0302"), [line("a.2")])
    warehouse.run("land")
    assert warehouse.lines() == [line("a.2"), line("test.0")]


def test_held_back_file_leaves_nothing_for_the_test_to_object_to(warehouse, project):
    warehouse.update(full("0301"), volumes(5))
    (project / "tests/data/few_changes.sql").write_text(
        "select count(*) as n from {{ ref('int_volumes__pending') }} having count(*) > 2"
    )
    warehouse.update(upd("0302"), [*volumes(5, title="Bad"), line("a.bad")], code=1)
    good = [line("test.0", title="Bad"), line("test.1", title="Good")]
    warehouse.update(upd("0303"), good, code=1)
    assert "never reached the tables" in warehouse.run("undo", upd("0302"), "--yes").err
    assert warehouse.tables() == expected_tables([*good, *volumes(5)[2:]])
    assert "a.bad" not in warehouse.column("select htid from hf_changes")
    warehouse.dbt("test")
