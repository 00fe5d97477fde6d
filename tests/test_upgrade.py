"""A database that the first release wrote opens whole."""

import re

import pytest

from ingest.hathifiles.tables import PUBLIC_TABLES
from tests.support.files import full, line, upd, volumes
from tests.support.histories import expected_tables
from tests.support.released import Released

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
    names = [*PUBLIC_TABLES, "open_volumes"]
    before = warehouse.tables(names)

    warehouse.run(*command)
    assert warehouse.tables(names) == before
    warehouse.update(upd("0402"), [line("a.1", **OPEN)])
    lines = [line("test.0"), line("test.1", **OPEN), line("a.1", **OPEN)]
    assert warehouse.tables() == expected_tables(lines)
    assert warehouse.column("select htid from open_volumes where is_open order by 1") == [
        "a.1",
        "test.1",
    ]
