import re
from datetime import datetime

import pytest

from ingest.hathifiles.fields import HF_COLUMNS
from ingest.hathifiles.tables import VOLUME_TABLES
from tests.support.files import CHECKOUT, full, line, upd, volumes

pytestmark = pytest.mark.server
THEIRS = [*VOLUME_TABLES, "hf_log", "other_team"]
LOGGED = [(full("0301"), datetime(2026, 3, 1, 9)), (upd("0302"), datetime(2026, 3, 2, 9))]


@pytest.fixture
def before(warehouse):
    """Fill the database as the Ruby loader leaves it: utf8mb3, with no keys. Returns its rows."""
    columns = ", ".join(
        f"{name} {'datetime' if 'timestamp' in name else 'text'}" for name in HF_COLUMNS.values()
    )
    for statement in [
        f"create table hf ({columns}) charset utf8mb3",
        "insert into hf (htid, rights_timestamp) values ('test.0', '2011-09-15 04:30:52')",
        *(
            f"create table {t} charset utf8mb3 select 'test.0' as htid, '9999' as value"
            for t in VOLUME_TABLES[1:]
        ),
        "create table hf_log (hathifile varchar(255), time datetime)",
        *(f"insert into hf_log values ('{name}', '{time}')" for name, time in LOGGED),
        "create table other_team select 1 as id",
    ]:
        warehouse.execute(statement)
    return warehouse.tables(THEIRS)


@pytest.mark.adapter
def test_takeover_keeps_the_log_and_has_a_way_back(warehouse, server, before):
    server.admin("set global local_infile = off")
    warehouse.write(full("0301"), volumes(2))
    warehouse.write(upd("0302"), [line("a.1")])
    assert re.search(r"^hf +1 +3 +\+2$", warehouse.run("update").out, re.MULTILINE)
    warehouse.dbt("build", "--full-refresh")
    log = warehouse.query("select hathifile, time from hf_log order by load_id")
    assert log[:2] == LOGGED and [name for name, _ in log[2:]] == [full("0301"), upd("0302")]
    assert "Nothing new" in warehouse.run("update").out

    page = (CHECKOUT / "docs" / "mariadb.md").read_text()
    warehouse.execute(re.search(r"rename table.*?(?=;)", page, re.DOTALL)[0])
    assert warehouse.tables(THEIRS) == before
    warehouse.update(upd("0303"), [line("a.2")])
    assert warehouse.column("select count(*) from hf") == [4]
    warehouse.run("reset", "--yes")
    assert sorted(warehouse.column("show tables")) == sorted(
        [*(f"hathifiles_gem_{name}" for name in THEIRS[:-1]), "other_team"]
    )


def test_nothing_replaces_their_tables_before_a_full_file_that_is_new_enough(warehouse, before):
    for command in ["build"], ["build", "--full-refresh"], ["run", "--select", "hf"]:
        assert "did not make: hf, " in warehouse.dbt(*command, code=1).out
    assert "needs a full file" in warehouse.update(upd("0303"), volumes(1), code=1).err
    error = warehouse.update(full("0301"), volumes(1), code=1).err
    assert "back in time" in error and upd("0302") in error
    warehouse.run("reset", "--yes")
    assert warehouse.tables(THEIRS) == before


def test_their_split_htid_is_not_dropped_unasked(warehouse, before):
    warehouse.execute("alter table hf add id text after htid, add namespace text after htid")
    assert "namespace and id" in warehouse.update(full("0401"), volumes(2), code=1).err
    warehouse.execute("alter table hf drop namespace, drop id")
    assert warehouse.tables(THEIRS) == before
    assert "Took over" in warehouse.run("update").out


def test_undated_log_falls_back_on_the_rights_timestamps(warehouse, before):
    warehouse.execute("update hf_log set hathifile = 'hf.tsv'")
    old = volumes(1, rights_timestamp="2010-01-01 00:00:00")
    assert "back in time" in warehouse.update(full("0301"), old, code=1).err
    assert "Took over" in warehouse.update(upd("0302"), volumes(1)).out


def test_new_tables_that_are_too_small_or_fail_a_test_are_not_swapped_in(warehouse, before):
    warehouse.execute("insert into hf (htid) select seq from seq_1_to_1500")
    before = warehouse.tables(THEIRS)
    assert "--allow-removals" in warehouse.update(full("0401"), volumes(2), code=1).err
    warehouse.execute("insert into hathifiles_next_hf_oclc values ('no.such', '1')")
    assert "no.such" in warehouse.update(full("0501"), volumes(2), "--allow-removals", code=1).err
    assert warehouse.tables(THEIRS) == before
