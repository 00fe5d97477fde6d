"""Models and tests that a user adds to the project."""

import re

import pytest

from tests.support.files import CHECKOUT, full, line, volumes
from tests.support.warehouse import copy_project


@pytest.fixture
def project(tmp_path, monkeypatch):
    copy_project(tmp_path)
    monkeypatch.setattr("ingest.dbt_runner.project_folder", lambda: tmp_path)
    monkeypatch.setenv("DBT_TARGET_PATH", str(tmp_path / "target"))
    return tmp_path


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
    page = (CHECKOUT / "docs" / "questions.md").read_text()
    model = re.search(r"```sql\n(-- models/open_volumes.sql.*?)```", page, re.DOTALL)[1]
    (project / "models/open_volumes.sql").write_text(model)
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


def test_failing_model_or_test_of_ones_own_never_holds_back_the_log(warehouse, project):
    (project / "models/broken.sql").write_text("select no_such_column from {{ ref('hf') }}")
    (project / "tests/data/no_isbns.sql").write_text("select * from {{ ref('hf_oclc') }}")
    error = warehouse.update(full("0301"), volumes(2), code=1).err
    assert "no_isbns" in error and "no_such_column" in error
    assert "no_such_column" in warehouse.run("update", code=1).err
    warehouse.land(full("0401"), volumes(1))
    warehouse.dbt("build", code=1)
    assert [row[0] for row in warehouse.log()] == [full("0301"), full("0401")]
