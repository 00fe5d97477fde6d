"""A reader of the DuckDB file never stops a run, and a run never fails our reading commands."""

import os
import resource
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support.files import full, line, upd, volumes
from tests.support.signals import signalled
from tests.support.warehouse import finish

pytestmark = [pytest.mark.embedded, pytest.mark.slow]
NOTEBOOK = """
import sys, duckdb
database = duckdb.connect("hathifiles.duckdb", read_only=sys.argv[1] == "True")
print(flush=True)
for query in sys.stdin:
    print(database.sql(query).fetchall()[0][0], flush=True)
"""


@contextmanager
def notebook(read_only=True):
    command = [sys.executable, "-c", NOTEBOOK, str(read_only)]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as process:
        process.stdout.readline()

        def count():
            print("select count(*) from hf", file=process.stdin, flush=True)
            return int(process.stdout.readline())

        count.pid = process.pid
        yield count


def beside_the_database(home):
    return sorted(path.name for path in home.glob("hathifiles.duckdb?*"))


@pytest.fixture
def database(warehouse, home):
    warehouse.update(full("0301"), volumes(2))
    return home / "hathifiles.duckdb"


@pytest.mark.adapter
def test_each_writing_command_works_beside_a_reader(warehouse, database, home):
    database.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(database, 1234, 5678)
    before = database.stat()
    warehouse.land(upd("0302"), [line("a.1")])
    assert database.stat().st_ino == before.st_ino  # With no reader, nothing is copied.

    for run, old, new in [
        (lambda: finish(warehouse.start_plain_dbt("build")), 2, 3),
        (lambda: warehouse.update(upd("0303"), [line("a.2")]), 3, 4),
        (lambda: warehouse.run("undo", upd("0302"), "--yes"), 4, 3),
    ]:
        with notebook() as count:
            run()
            assert count() == old and warehouse.column("select count(*) from hf") == [new]
    with notebook():
        inode = database.stat().st_ino
        assert "copy" not in warehouse.run("update").err and database.stat().st_ino == inode
        warehouse.run("reset", "--yes")
    assert "no built tables" in warehouse.run("lookup", "1", code=1).err
    after = database.stat()
    assert (after.st_mode, after.st_uid, after.st_gid) == (0o100640, before.st_uid, before.st_gid)
    assert beside_the_database(home) == []


def test_kill_or_full_disk_beside_a_reader_leaves_the_old_file_whole(warehouse, database, home):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    # A killed run leaves a landed file in the log alone, which the copy must take along.
    warehouse.write(upd("0302"), [line("a.1")])
    finish(signalled(warehouse, signal.SIGKILL, "land_file", "update"), -signal.SIGKILL)
    (warehouse.folder / upd("0302")).unlink()
    assert "hathifiles.duckdb.wal" in beside_the_database(home)
    warehouse.write(upd("0303"), [line("a.2")])
    with notebook() as count:
        for words in "write_rows", "copystat", "old log":
            finish(signalled(warehouse, signal.SIGKILL, words, "update"), -signal.SIGKILL)
            assert warehouse.column("select count(*) from hf") == [2]
        assert "could not be copied" in finish(warehouse.start("update", preexec_fn=no_room), 1)
        warehouse.run("update")
        assert count() == 2
    assert warehouse.column("select count(*) from hf") == [4]
    assert beside_the_database(home) == []


def test_ctrl_c_in_a_transaction_beside_a_reader_ends_the_run(warehouse, database, home):
    warehouse.write(upd("0302"), [line("a.1")])
    with notebook():
        finish(signalled(warehouse, signal.SIGINT, "record_load", "update"), 130)
    assert warehouse.lines() == volumes(2) and beside_the_database(home) == []


def test_sql_cannot_write_over_the_database(warehouse, database):
    copy = f"explain analyze copy (select 1) to '{database}' (format csv, use_tmp_file false)"
    warehouse.run("sql", copy, code=1)
    assert warehouse.column("select count(*) from hf") == [2]


def test_two_writers_never_overlap(warehouse, database, monkeypatch):
    monkeypatch.setenv("HATHIFILES_WAIT", "1")
    warehouse.write(upd("0302"), [line("a.1")])
    with notebook(read_only=False) as writer:
        error = warehouse.run("update", code=1).err
        assert f"(PID {writer.pid})" in error and "opened it for writing" in error
    with notebook():
        first = signalled(warehouse, signal.SIGSTOP, "write_rows", "update")
        os.waitpid(first.pid, os.WUNTRACED)
    try:  # The reader has left, so only our own locks are in the way.
        assert "still in use by another run" in warehouse.run("update", code=1).err
        client = [sys.executable, "-c", NOTEBOOK, "False"]
        assert (
            b"Could not set lock" in subprocess.run(client, input=b"", capture_output=True).stderr
        )
    finally:
        first.send_signal(signal.SIGCONT)
    finish(first)


def test_reading_command_waits_out_an_update_and_says_so(warehouse, database, monkeypatch):
    monkeypatch.setenv("HATHIFILES_WAIT", "0")
    warehouse.write(upd("0302"), [line("a.1")])
    run = signalled(warehouse, signal.SIGSTOP, "write_rows", "update")
    os.waitpid(run.pid, os.WUNTRACED)
    try:
        lookup = warehouse.start("lookup", "a.1")
        assert "Waiting for the run that is writing" in lookup.stdout.readline()
    finally:
        run.send_signal(signal.SIGCONT)
    finish(run)
    assert "Tide tables" in finish(lookup)


@pytest.mark.parametrize("name", ["main.duckdb", "Staging.db", "temp", "it's.db", "a#1.db"])
def test_name_that_cannot_work_is_refused_before_anything_is_written(
    warehouse, home, monkeypatch, name
):
    monkeypatch.setenv("HATHIFILES_DUCKDB", name)
    assert "Choose a name like" in warehouse.land(full("0301"), volumes(1), code=1).err
    assert [path.name for path in home.iterdir()] == ["files"]


@pytest.mark.parametrize("name", ["Été 2026-b.db", "a.csv", "memory"])
def test_other_names_work(warehouse, monkeypatch, name):
    monkeypatch.setenv("HATHIFILES_DUCKDB", name)
    warehouse.update(full("0301"), volumes(1))
    assert warehouse.exported("--as-of", "2026-03-01") == volumes(1)


def test_analyst_who_may_only_read_the_folder_can_sort_more_than_fits_in_memory(
    warehouse, home, monkeypatch
):
    warehouse.execute("create table own as select 1")
    # Root may write anywhere, so the folder's permissions are acted out.
    (home / "hathifiles.duckdb.tmp").touch()
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: path != home and access(path, mode))
    monkeypatch.setenv("HATHIFILES_MEMORY", "60MB")
    query = "select md5(n::text) as text from range(1500000) as numbers(n) order by text"
    assert "1,500,000 rows" in warehouse.run("sql", query, "--output", "sorted.csv").err
