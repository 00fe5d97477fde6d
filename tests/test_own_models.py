"""Models and tests that a user adds to the project."""

import os
from collections import Counter

import pytest

from tests.support.files import full, line, upd, volumes
from tests.support.project import documented_sql, edit
from tests.support.warehouse import finish


@pytest.mark.adapter
def test_incremental_models_behave_as_dbt_documents(warehouse, project):
    rows = """
        {% if is_incremental() %}
            select 2 as id, 'much longer' as note, 7 as extra union all select 3, 'c', 8
        {% else %}
            select 1 as id, 'a' as note union all select 2, 'b'
        {% endif %}
    """
    old, new = [(1, "a"), (2, "b")], [(2, "much longer"), (3, "c")]
    cases = {
        "keyed": ("unique_key='id'", [old[0], *new]),
        "unkeyed": ("", old + new),
        "appended": ("unique_key='id', incremental_strategy='append'", old + new),
        "paired": ("unique_key=['id', 'note'], incremental_strategy='delete+insert'", old + new),
        "limited": (
            "unique_key='id', incremental_strategy='delete+insert', incremental_predicates=[\"note <> 'b'\"]",
            old + new,
        ),
        "widened": (
            "unique_key='id', on_schema_change='append_new_columns'",
            [(1, "a", None), (2, "much longer", 7), (3, "c", 8)],
        ),
        "synced": (
            "unique_key='id', on_schema_change='sync_all_columns'",
            [(1, "a", None), (2, "much longer", 7), (3, "c", 8)],
        ),
    }
    if warehouse.target == "duckdb":
        del cases["limited"]  # There the predicate's column would be ambiguous.
    (project / "models/mine").mkdir()
    for name, (config, _) in cases.items():
        header = f"{{{{ config(materialized='incremental', {config}) }}}}"
        (project / f"models/mine/{name}.sql").write_text(header + rows)
    for _ in range(2):
        warehouse.dbt("run", "--select", "mine")
    for name, (_, expected) in cases.items():
        assert warehouse.query(f"select * from {name} order by 1, 2") == expected, name
    warehouse.dbt("run", "--select", "mine", "--full-refresh")
    assert all(warehouse.query(f"select * from {name} order by 1") == old for name in cases)


def test_documented_model_on_hf_changes_follows_changes_and_removals(warehouse, project):
    (project / "models/open_volumes.sql").write_text(documented_sql("models/open_volumes.sql"))
    open_volume = {"access": "allow", "rights": "pd"}
    warehouse.update(full("0301"), [*volumes(3, **open_volume), line("a.1")])
    warehouse.land(full("0401"), [line("test.0", **open_volume), line("test.1"), line("a.1")])
    warehouse.update(
        full("0501"), [line("test.0", **open_volume), line("test.1"), line("a.1", **open_volume)]
    )
    assert sorted(warehouse.column("select htid from open_volumes where is_open")) == [
        "a.1",
        "test.0",
    ]
    incremental = warehouse.tables(["open_volumes"])
    warehouse.dbt("run", "--select", "open_volumes", "--full-refresh")
    assert warehouse.tables(["open_volumes"]) == incremental

    warehouse.run("reset", "--yes")
    warehouse.update(full("0601"), [line("b.1", **open_volume)])
    assert warehouse.column("select htid from open_volumes where is_open") == ["b.1"]


@pytest.mark.slow
def test_failing_model_or_test_of_ones_own_never_holds_back_the_log(warehouse, project):
    (project / "models/broken.sql").write_text("select no_such_column from {{ ref('hf') }}")
    (project / "tests/data/no_isbns.sql").write_text("select * from {{ ref('hf_oclc') }}")
    error = warehouse.update(full("0301"), volumes(2), code=1).err
    assert "no_isbns" in error and "no_such_column" in error
    assert "no_such_column" in warehouse.run("update", code=1).err
    warehouse.land(full("0401"), volumes(1))
    warehouse.dbt("build", code=1)
    assert [row[0] for row in warehouse.log()] == [full("0301"), full("0401")]


@pytest.mark.adapter
def test_copy_of_an_identifier_model_is_a_correct_incremental_table(warehouse, project):
    (project / "models/own_isbn.sql").write_text((project / "models/marts/hf_isbn.sql").read_text())
    isbn, other = {"isbn": "0405047223"}, {"isbn": "285367228x"}
    warehouse.update(full("0301"), [*volumes(3, **isbn), line("a.1")])
    warehouse.execute("insert into own_isbn values ('not.rebuilt', '1')")
    warehouse.update(upd("0302"), [line("test.0"), line("test.1", **other), line("a.1", **isbn)])
    warehouse.update(full("0401"), [line("test.0"), line("test.1", **other), line("a.1", **isbn)])
    tables = warehouse.tables(["hf_isbn", "own_isbn"])
    assert tables["own_isbn"] == tables["hf_isbn"] + Counter([("not.rebuilt", "1")])
    assert {htid for htid, _ in tables["hf_isbn"]} == {"test.1", "a.1"}

    # A load is published without it, so it can only catch up by a rebuild.
    warehouse.land(upd("0402"), [line("test.0", **other)])
    warehouse.dbt("build", "--exclude", "own_isbn", "tag:collections")
    warehouse.update(upd("0403"), [line("a.1")])
    tables = warehouse.tables(["hf_isbn", "own_isbn"])
    assert tables["own_isbn"] == tables["hf_isbn"]
    assert {htid for htid, _ in tables["own_isbn"]} == {"test.0", "test.1"}


def test_update_rebuilds_an_edited_model_when_no_file_is_new(warehouse, project):
    own = "{{{{ config(materialized='incremental'{}) }}}} select 'old' as word"
    (project / "models/appended.sql").write_text(own.format(""))
    (project / "models/kept.sql").write_text(own.format(", full_refresh=false"))
    (project / "models/called.sql").write_text(own.format("").replace("'old'", "{{ word() }}"))
    (project / "macros/words.sql").write_text(
        "{% macro word() %}{{ inner() }}{% endmacro %} {% macro inner() %}'old'{% endmacro %}"
    )
    warehouse.update(full("0301"), volumes(2))
    assert "Nothing new" in warehouse.run("update").out

    edit(project / "macros/words.sql", "'old'", "'new'")
    edit(project / "models/analysis/hf_access.sql", "'closed'", "'shut'")
    edit(project / "models/appended.sql", "'old'", "'new'")
    edit(project / "models/kept.sql", "'old'", "'new'")
    warehouse.run("update")
    assert warehouse.column("select distinct open_in from hf_access") == ["shut"]
    assert warehouse.column("select word from appended") == ["new"]
    assert warehouse.column("select word from called") == ["new"]
    assert warehouse.column("select word from kept order by 1") == ["new", "old"]

    # An edit upstream reaches the volume tables, and leaves a user's appended rows alone.
    edit(
        project / "models/staging/stg_hathifiles__rows.sql", "    title,", "upper(title) as title,"
    )
    warehouse.run("update")
    assert warehouse.column("select distinct title from hf") == ["TIDE TABLES"]
    assert warehouse.column("select word from appended") == ["new", "new"]
    assert "Nothing new" in warehouse.run("update").out


@pytest.mark.slow
def test_update_undoes_an_edit_that_only_plain_dbt_built(warehouse, project):
    warehouse.update(full("0301"), volumes(1))
    edit(project / "models/analysis/hf_access.sql", "'closed'", "'shut'")
    warehouse.dbt("run", "--select", "hf_access")
    edit(project / "models/analysis/hf_access.sql", "'shut'", "'closed'")
    warehouse.run("update")
    assert warehouse.column("select open_in from hf_access") == ["closed"]


@pytest.mark.slow
def test_plain_dbt_keeps_each_models_config_when_several_yaml_files_change(warehouse, project):
    def listed():
        command = ["ls", "--quiet", "--select", "tag:hathifiles"]
        return finish(warehouse.start_plain_dbt(*command, project=project, env=environment))

    environment = os.environ | {"PYTHONPATH": str(project)}
    before = listed()
    edit(project / "models/staging/_staging.yml", "One row per new", "A row per new")
    edit(project / "models/analysis/_analysis.yml", "One row per catalogue", "A row per catalogue")
    edit(project / "models/marts/_marts.yml", "One row per volume, as", "A row per volume, as")
    assert listed() == before and "hf_lines" in before
