"""The DuckDB file is compressed, and one that is not can be made so."""

import subprocess
import sys

import duckdb
import pytest

from ingest.hathifiles.tables import PUBLIC_TABLES
from tests.support.files import full, line, upd, volumes
from tests.support.histories import expected_tables
from tests.support.released import Released

pytestmark = pytest.mark.embedded
HOLD = "import duckdb, sys; c = duckdb.connect(sys.argv[1], {}); {}; print(flush=True); input()"


def compressions(warehouse):
    return set(
        warehouse.column(
            "select compression from pragma_storage_info('hf') where column_name = 'title' and segment_type = 'VARCHAR'"
        )
    )


def client(path, *, read_only, then="pass"):
    program = [sys.executable, "-c", HOLD.format(read_only, then), path]
    process = subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    process.stdout.readline()
    return process


@pytest.mark.slow
def test_first_release_s_file_keeps_working_and_shrinks_whole(warehouse, home, tmp_path_factory):
    path, lines = home / "hathifiles.duckdb", volumes(30_000)
    Released(warehouse, tmp_path_factory.mktemp("released")).run(
        "update", warehouse.write(full("0301"), lines)
    )
    assert compressions(warehouse) == {"Uncompressed"}
    warehouse.update(upd("0302"), [line("a.1")])
    warehouse.execute('create schema own; create table own."my ""notes" as select 1 as note')
    path.chmod(0o640)
    before, size = warehouse.tables(PUBLIC_TABLES), path.stat().st_size

    with client(path, read_only=True) as reader:
        warehouse.run("shrink")
        reader.kill()
    assert path.stat().st_size < size / 2 and path.stat().st_mode & 0o777 == 0o640
    assert warehouse.tables(PUBLIC_TABLES) == before
    assert warehouse.column('select note from own."my ""notes"') == [1]
    assert "Nothing new" in warehouse.run("update").out
    warehouse.update(upd("0303"), [line("a.2")])
    assert warehouse.tables() == expected_tables([*lines, line("a.1"), line("a.2")])
    with duckdb.connect(path, read_only=True) as connection:
        [(tags,)] = connection.sql(
            "select tags from duckdb_databases() where path is not null"
        ).fetchall()
    assert tags["storage_version"].startswith("v1.0.0")


def test_new_file_is_compressed(warehouse):
    warehouse.update(full("0301"), volumes(3000))
    assert "Uncompressed" not in compressions(warehouse)


def test_own_tables_keep_their_foreign_keys_and_generated_columns(warehouse):
    warehouse.execute("""
        create table Shelves (id int primary key, within int references shelves (id), twice as (id * 2));
        insert into shelves values (3, null); insert into shelves values (2, 3); insert into shelves values (1, 2);
        create table books (shelf int references SHELVES (id)); insert into books values (1), (1)
    """)
    warehouse.run("shrink")
    assert warehouse.query("from shelves order by id") == [(1, 2, 2), (2, 3, 4), (3, None, 6)]
    assert warehouse.column("from books") == [1, 1]
    with pytest.raises(duckdb.ConstraintException):
        warehouse.execute("insert into shelves values (4, 9)")


def test_writer_is_waited_for_and_its_log_is_not_lost(warehouse, home, monkeypatch):
    path = home / "hathifiles.duckdb"
    assert "there is no database" in warehouse.run("shrink", code=1).err
    monkeypatch.setenv("HATHIFILES_WAIT", "0")
    with client(path, read_only=False, then="c.sql('create table own as select 7')") as writer:
        assert "still in use" in warehouse.run("shrink", code=1).err
        writer.kill()
    assert path.with_suffix(".duckdb.wal").exists()
    warehouse.run("shrink")
    assert warehouse.column("from own") == [7]
    assert [x.name for x in home.glob("hathifiles.*")] == [path.name]


def test_copy_that_differs_is_not_put_in_place(warehouse, home, monkeypatch):
    from ingest.engines import duckdb_shrink

    warehouse.execute("create table own as select 7 as n")
    path, contents = home / "hathifiles.duckdb", duckdb_shrink.contents
    before = path.read_bytes()
    monkeypatch.setattr(
        duckdb_shrink, "contents", lambda *x: contents(*x) if "original" in x else {}
    )
    assert "differs from it" in warehouse.run("shrink", code=1).err
    assert path.read_bytes() == before and not list(home.glob("*.next"))
