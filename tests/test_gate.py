"""A failing test of int_volumes__pending keeps a file out of the tables."""

import re

import pytest

from ingest.hathifiles.tables import VOLUME_TABLES
from tests.support.files import full, line, upd, volumes
from tests.support.project import documented_sql

GUARDED = [*VOLUME_TABLES, "hf_log", "hf_lines", "hf_changes"]
OPEN = {"access": "allow", "rights": "pd", "isbn": "0405047223"}
EXAMPLE = "tests/data/few_volumes_open_in_a_day.sql"


@pytest.mark.adapter
def test_documented_test_holds_a_file_back_until_the_operator_lets_it_in(warehouse, project):
    (project / EXAMPLE).write_text(documented_sql(EXAMPLE))
    warehouse.update(full("0301"), volumes(200))
    warehouse.update(upd("0302"), volumes(2, **OPEN))
    assert warehouse.query("select htid from int_volumes__pending") == []
    before = warehouse.tables(GUARDED)

    warehouse.write(upd("0303"), volumes(5, **OPEN))
    said = ""
    for command in (
        ["update"],
        ["dbt", "build"],
        ["dbt", "build", "--full-refresh"],
        ["dbt", "test"],
    ):
        result = warehouse.run(*command, code=1)
        assert f"file_name='{upd('0303')}', opened_count=3" in result.out + result.err
        assert warehouse.tables(GUARDED) == before
        said += result.err
    assert warehouse.column("select count(*) from int_volumes__pending") == [3]

    advised = re.search("`hathifiles (dbt build --exclude .*?)`", said)[1]
    warehouse.run(*advised.split())
    assert warehouse.column("select count(*) from hf where access") == [5]
    warehouse.update(upd("0304"), [line("a.1")])
    assert len(warehouse.log()) == 4


def test_own_test_may_read_a_code_list_and_holds_back_a_first_load(warehouse, project):
    (project / "tests/data/known_rights.sql").write_text(
        "select htid from {{ ref('int_volumes__pending') }}"
        " where rights_code not in (select code from {{ ref('hf_rights_codes') }})"
    )
    assert "htid='a.1'" in warehouse.update(full("0301"), [line("a.1", rights="x")], code=1).err
    with warehouse.connect() as database:
        assert not {*VOLUME_TABLES, "hf_log"} & database.relations().keys()
    warehouse.dbt("run")  # It skips tests, but the file is still not logged.
    warehouse.dbt("test", code=1)
    assert warehouse.log() == []
    warehouse.update(upd("0302"), [line("a.1")])
    assert len(warehouse.log()) == 2


def test_own_test_that_could_only_run_afterwards_is_refused(warehouse, project):
    warehouse.update(full("0301"), volumes(1))
    (project / "tests/data/too_late.sql").write_text(
        "select htid from {{ ref('int_volumes__pending') }} join {{ ref('hf') }} using (htid)"
    )
    error = warehouse.update(upd("0302"), volumes(2), code=1).err
    assert "too_late reads hf" in error and "int_volumes__pending.sql" in error
    assert warehouse.column("select count(*) from hf") == [1]


def test_rows_lost_from_staging_hold_their_file_back(warehouse):
    warehouse.update(full("0301"), volumes(1))
    warehouse.land(upd("0302"), [line("a.1"), line("a.2")])
    warehouse.execute("delete from staging.hathifiles_rows where htid = 'a.2'")
    assert "landed_count=2, staged_count=1" in warehouse.run("update", code=1).err
    assert warehouse.column("select htid from hf") == ["test.0"]
