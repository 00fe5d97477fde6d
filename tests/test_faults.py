"""Whatever stops a run, the next one ends with the tables of an undisturbed run."""

import os
import resource
import shutil
import signal

import pytest

from tests.support.files import full, line, upd, volumes
from tests.support.histories import expected_tables
from tests.support.signals import signalled
from tests.support.warehouse import finish

pytestmark = pytest.mark.slow
FIRST = volumes(3000, isbn="0405047223")
DAILY = volumes(500, title="Daily")
MONTH = [*volumes(2900, lccn="4-32453"), line("a.new")]
TABLES = expected_tables(MONTH)
LOG = [
    (full("0301"), 3000, 3000, 0, 0, 0),
    (upd("0302"), 501, 0, 500, 0, 1),
    (full("0401"), 2901, 1, 2900, 100, 0),
]


@pytest.fixture
def files(warehouse):
    contents = {full("0301"): FIRST, upd("0302"): [*DAILY, "bad\tline"], full("0401"): MONTH}
    return [warehouse.write(name, lines) for name, lines in contents.items()]


def assert_next_run_recovers(warehouse, files, home):
    warehouse.run("update", *files)
    assert warehouse.tables() == TABLES
    assert warehouse.log() == LOG
    assert warehouse.column("select count(*) from hf_rejects") == [1]
    assert warehouse.column("select count(*) from staging.hathifiles_rows") == [3000 + 500 + 3001]
    names = warehouse.column("select table_name from information_schema.tables")
    assert [name for name in names if "__dbt" in name or "incoming" in name] == []
    assert [path for path in (home / "cache").rglob("*") if path.is_file()] == []


def test_kills_at_each_step_of_a_first_run(warehouse, files, home):
    steps = ["refuse_bad_share", "write_rows", "record_load", "land_file", "write_rows"]
    steps += [
        "hf_rights_codes",
        "normalise",
        "hathifiles_progress values",
        "set tested_load_id",
        "hathifiles_passes select",
    ]
    for words in steps:
        finish(signalled(warehouse, signal.SIGKILL, words, "update", *files), -signal.SIGKILL)
    assert_next_run_recovers(warehouse, files, home)


def test_kills_at_each_step_of_an_incremental_run_and_a_refresh(warehouse, files, home):
    warehouse.run("update", files[0])
    for words, nth in ("delete ", 5), ("hathifiles_progress values", 2), ("should_error", 8):
        finish(
            signalled(warehouse, signal.SIGKILL, words, "update", *files, nth=nth), -signal.SIGKILL
        )
    refresh = ["dbt", "run", "--full-refresh", "--select", "hf"]
    finish(signalled(warehouse, signal.SIGKILL, "rename t", *refresh), -signal.SIGKILL)
    assert_next_run_recovers(warehouse, files, home)


def test_kills_at_each_step_of_an_undo(warehouse, files):
    warehouse.run("land", *files[:2])
    warehouse.update(upd("0303"), DAILY[:100])
    for words in "write", "record_load", "hathifiles_progress values":
        undo = signalled(warehouse, signal.SIGKILL, words, "undo", upd("0302"), "--yes")
        finish(undo, -signal.SIGKILL)
    warehouse.run("update", files[0])
    assert warehouse.tables() == expected_tables(DAILY[:100] + FIRST[100:])
    assert warehouse.exported("--as-of", "2026-03-02") == sorted(FIRST)


def test_ctrl_c_is_quiet_and_loses_nothing(warehouse, files, home):
    for words in "write_rows", "hathifiles_progress values":
        output = finish(signalled(warehouse, signal.SIGINT, words, "update", *files), 130)
        assert "Interrupted" in output and "Traceback" not in output
    assert_next_run_recovers(warehouse, files, home)


def test_full_disk_fails_with_a_message(warehouse, files, home):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    warehouse.run("land", files[0])
    output = finish(warehouse.start("update", *files, preexec_fn=no_room), 1)
    assert "File too large" in output and "Traceback" not in output
    assert_next_run_recovers(warehouse, files, home)


@pytest.mark.server
@pytest.mark.parametrize("words", ["write_rows", "add index"])
def test_server_that_stops_in_mid_run(warehouse, server, files, home, words):
    run = signalled(warehouse, signal.SIGSTOP, words, "update", *files)
    os.waitpid(run.pid, os.WUNTRACED)
    server.kill()
    run.send_signal(signal.SIGCONT)
    try:
        output = finish(run, 1)
    finally:
        server.start()
    assert "error: " in output and "Traceback" not in output
    assert_next_run_recovers(warehouse, files, home)


@pytest.mark.parametrize("first", [["update"], ["dbt", "build"]], ids=" ".join)
def test_second_run_leaves_while_the_first_works(warehouse, files, home, monkeypatch, first):
    monkeypatch.setenv("HATHIFILES_WAIT", "0")
    warehouse.run("land", *files)
    run = signalled(warehouse, signal.SIGSTOP, "normalise", *first, nth=2)
    os.waitpid(run.pid, os.WUNTRACED)
    try:
        assert "is still in use by" in warehouse.run("update", code=1).err
        output = finish(warehouse.start_plain_dbt("build"), code=None)
        assert "Another run is writing" in output or "is still in use by" in output
    finally:
        run.send_signal(signal.SIGCONT)
    finish(run)
    assert_next_run_recovers(warehouse, files, home)


@pytest.mark.server
def test_plain_build_stops_if_another_run_slips_in_between_its_nodes(warehouse, files, home):
    warehouse.run("land", files[0])
    run = signalled(warehouse, signal.SIGSTOP, "should_error", "dbt", "build", "--threads", 1)
    os.waitpid(run.pid, os.WUNTRACED)
    try:
        warehouse.run("land", *files)
    finally:
        run.send_signal(signal.SIGCONT)
    assert "another run has begun" in finish(run, code=None)
    assert_next_run_recovers(warehouse, files, home)


def test_user_with_no_writable_home_gets_a_private_temporary_folder(
    warehouse, files, home, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", os.devnull)
    monkeypatch.setattr("tempfile.tempdir", str(home))
    warehouse.run("land", files[0])
    assert (home / f"hathifiles-{os.getuid()}").stat().st_mode & 0o777 == 0o700
    shutil.rmtree(home / f"hathifiles-{os.getuid()}")
    (home / f"hathifiles-{os.getuid()}").write_text("")
    assert "Set XDG_CACHE_HOME" in warehouse.run("land", *files, code=1).err
