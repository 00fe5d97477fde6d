"""After an older dump of staging is restored, every table follows it."""

import pytest

from tests.support.files import full, line, upd, volumes
from tests.support.histories import expected_tables
from tests.support.project import documented_sql

FIRST = volumes(2, isbn="0405047223")


@pytest.mark.parametrize("command", [["update"], ["dbt", "build"]], ids=" ".join)
def test_tables_lose_the_files_that_the_dump_lacks(warehouse, command):
    warehouse.update(full("0301"), FIRST)
    restore = warehouse.dump_staging()
    warehouse.update(upd("0302"), [line("test.0"), line("a.1"), "bad"])
    (warehouse.folder / upd("0302")).unlink()
    restore()
    warehouse.run(*command)
    assert warehouse.tables() == expected_tables(FIRST)
    assert [row[0] for row in warehouse.log()] == [full("0301")]
    assert warehouse.query("select * from hf_rejects") == []


@pytest.mark.slow
def test_other_files_may_take_the_lost_load_numbers_before_the_next_build(warehouse, project):
    (project / "models/open_volumes.sql").write_text(documented_sql("models/open_volumes.sql"))
    warehouse.update(full("0301"), FIRST)
    restore = warehouse.dump_staging()
    warehouse.update(upd("0302"), [line("a.lost", access="allow")])
    (warehouse.folder / upd("0302")).unlink()
    restore()
    kept = line("a.kept", access="allow")
    warehouse.update(upd("0303"), [kept])
    assert warehouse.tables() == expected_tables([*FIRST, kept])
    assert [row[0] for row in warehouse.log()] == [full("0301"), upd("0303")]
    assert warehouse.column("select htid from open_volumes where is_open") == ["a.kept"]
