import json
import os
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import duckdb
import pytest

from ingest.collections import tables as collection_tables
from ingest.hathifiles.fields import HF_COLUMNS
from ingest.hathifiles.tables import ALL_RELATIONS, PUBLIC_TABLES, TITLE_PAGES
from tests.support.files import CHECKOUT, full, line, upd, volumes
from tests.support.warehouse import copy_project, finish

WITH_ISBN = volumes(3, isbn="0405047223")


@pytest.mark.slow
def test_plain_dbt_works_before_anything_has_landed_and_documents_every_column(warehouse):
    warehouse.dbt("docs", "generate")
    finish(warehouse.start_plain_dbt("build"))
    warehouse.dbt("build", "--selector", "collections")
    warehouse.dbt("docs", "generate", "--select", "fqn:*")
    manifest, catalog = (
        json.loads(Path(os.environ["DBT_TARGET_PATH"], f"{name}.json").read_text())["nodes"]
        for name in ("manifest", "catalog")
    )
    nodes = {
        node["name"]: node
        for node in manifest.values()
        if node["resource_type"] in ("model", "seed")
    }
    assert nodes.keys() == {*ALL_RELATIONS, TITLE_PAGES} | collection_tables.ALL_RELATIONS
    assert all(node["description"] for node in nodes.values())
    for name in *PUBLIC_TABLES, *collection_tables.PUBLIC_TABLES:
        described = [
            column["name"] for column in nodes[name]["columns"].values() if column["description"]
        ]
        assert described == list(catalog[nodes[name]["unique_id"]]["columns"]), name
    assert list(nodes["hf"]["columns"]) == list(HF_COLUMNS.values())
    warehouse.update(full("0301"), WITH_ISBN)
    assert warehouse.column("select count(*) from hf_isbn") == [6]


def test_update_rebuilds_seeds_only_once_the_projects_files_change(warehouse, project):
    warehouse.update(full("0301"), WITH_ISBN)
    warehouse.execute("delete from hf_format_codes where code = 'MP'")
    count = "select count(*) from hf_format_codes"
    [before] = warehouse.column(count)
    warehouse.update(upd("0302"), [line("a.1")])
    assert warehouse.column(count) == [before] and len(warehouse.log()) == 2
    with (project / "seeds/hf_format_codes.csv").open("a") as seed:
        seed.write("ZZ,A new format\n")
    warehouse.run("update")
    assert warehouse.column(count) == [before + 2]


def test_unknown_codes_load_and_warn(warehouse):
    result = warehouse.update(
        full("0301"), [line("a.1", rights="new", rights_reason_code="why", bib_fmt="ZZ")]
    )
    for found in "unknown_rights_code='new'", "unknown_rights_reason='why'", "unknown_bib_fmt='ZZ'":
        assert found in result.err
    assert len(warehouse.log()) == 1


def test_rows_of_an_unfinished_load_stay_invisible(warehouse):
    warehouse.land(full("0301"), volumes(1))
    warehouse.execute(
        "insert into staging.hathifiles_rows (load_id, line_number, htid) values (2, 1, 'a.half')"
    )
    warehouse.dbt("build")
    warehouse.update(upd("0302"), [line("a.1")])
    assert sorted(warehouse.column("select htid from hf")) == ["a.1", "test.0"]


@pytest.mark.slow
def test_build_never_empties_a_filled_hf_when_nothing_has_landed(warehouse):
    warehouse.update(full("0301"), volumes(2))
    warehouse.execute("delete from staging.hathifiles_loads")
    assert "would empty it" in finish(
        warehouse.start_plain_dbt("build", "--full-refresh"), code=None
    )
    assert warehouse.column("select count(*) from hf") == [2]


@pytest.mark.slow
def test_changed_rule_reaches_rows_that_were_landed_before(warehouse, tmp_path):
    warehouse.land(full("0301"), [line("a.1", oclc_num="x7"), line("a.2")])
    warehouse.update(upd("0302"), [line("a.3", oclc_num="x8")])
    environment = copy_project(tmp_path)
    rules = tmp_path / "ingest/hathifiles/identifiers/rules.py"
    rules.write_text(rules.read_text().replace("ocm|ocn|on", "ocm|ocn|on|x"))
    finish(warehouse.start("update", env=environment))
    expected = [("a.1", "7"), ("a.2", "4242"), ("a.3", "8")]
    assert warehouse.query("select * from hf_oclc order by 1") == expected
    assert warehouse.query("select htid, oclc from hf order by 1") == expected


@pytest.mark.adapter
def test_database_of_a_newer_format_is_refused_untouched(warehouse):
    warehouse.land(full("0301"), volumes(1))
    warehouse.execute(
        "update staging.hathifiles_state set value = '3' where name = 'format_version'"
    )
    for command in ["update"], ["status"], ["reset", "--yes"]:
        assert "is in format 3" in warehouse.run(*command, code=1).err
    output = finish(warehouse.start_plain_dbt("build"), code=None)
    assert "is in format 3" in output and "OK created" not in output


def test_source_freshness_follows_the_date_of_the_file(warehouse):
    warehouse.land("hathi_full_20200101.txt", volumes(1))
    warehouse.dbt("source", "freshness", code=1)
    today = f"hathi_full_{date.today():%Y%m%d}.txt"
    warehouse.land(today, volumes(1))
    warehouse.dbt("source", "freshness")
    warehouse.land_undo(today)
    warehouse.dbt("source", "freshness", code=1)


@pytest.mark.embedded
def test_server_variables_without_a_target_are_refused(warehouse, home, monkeypatch):
    warehouse.write(full("0301"), volumes(1))
    monkeypatch.setenv("MARIADB_HATHIFILES_RW_HOST", "127.0.0.1")
    for command in (
        [sys.executable, "-m", "ingest"],
        [Path(sys.executable).with_name("dbt"), "build"],
    ):
        result = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
        assert (
            result.returncode and "pass --target or set DBT_TARGET" in result.stdout + result.stderr
        )
    assert not (home / "hathifiles.duckdb").exists()


@pytest.mark.embedded
def test_analysts_own_client_reads_a_renamed_copy_in_the_old_format(warehouse, home):
    warehouse.update(full("0301"), WITH_ISBN)
    with duckdb.connect(shutil.copy(home / "hathifiles.duckdb", home / "copy.duckdb")) as client:
        [(tags,)] = client.sql(
            "select tags from duckdb_databases() where path is not null"
        ).fetchall()
        assert tags["storage_version"] == "v1.0.0+"
        sizes = {name: len(client.table(name).fetchall()) for name in ALL_RELATIONS}
    assert sizes["hf_changes"] == sizes["hf_lines"] == 3
