"""Servers as their administrators set them up, and readers that leave a transaction open."""

import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import trustme

from ingest.hathifiles.tables import PUBLIC_TABLES
from tests.support.files import CHECKOUT, full, line, upd, volumes
from tests.support.histories import expected_tables
from tests.support.mariadb import USERNAME, free_port
from tests.support.warehouse import finish

pytestmark = pytest.mark.server
ODD = {"title": 'It\'s "é" \\N \\', "isbn": "0405047223"}
STRICT = [
    "--sql-mode=ANSI,TRADITIONAL,EMPTY_STRING_IS_NULL,NO_BACKSLASH_ESCAPES,ONLY_FULL_GROUP_BY",
    *("--sql-safe-updates", "--max-join-size=100", "--max-error-count=0", "--completion-type=2"),
    *("--wait-timeout=1", "--idle-transaction-timeout=1", "--max-statement-time=0.05"),
    *("--max-allowed-packet=256K", "--innodb-force-primary-key", "--default-storage-engine=Aria"),
    *("--innodb-default-row-format=compact", "--transaction-isolation=read-committed"),
    *("--log-bin", "--binlog-format=statement"),
]


def run_a_month(warehouse, count):
    """Every row changes, twice: once in place, and once more by an undo."""
    first, month = volumes(count, **ODD), volumes(count - 1, oclc_num="7", author="Changed")
    warehouse.update(full("0301"), first)
    warehouse.land(upd("0302"), [*first[:100], line("a.1"), "bad"])
    warehouse.land(full("0401"), month)
    finish(warehouse.start_plain_dbt("build"))
    assert warehouse.tables() == expected_tables(month)
    warehouse.run("undo", full("0401"), "--yes")
    assert warehouse.tables() == expected_tables([*first, line("a.1")])
    assert warehouse.exported("--as-of", "2026-03-01") == sorted(first)

    shutil.copytree(CHECKOUT / "sample", "sample")
    catalog = ["upland", "--catalog", "sample/catalogs/catalog.yaml"]
    for command in "harvest", "transform":
        warehouse.run(command, *catalog)
    warehouse.run("reset", "--yes")


@pytest.mark.parametrize(
    "settings",
    [STRICT, ["--sql-mode=ORACLE", "--log-bin", "--binlog-format=row"]],
    ids=["strict", "oracle"],
)
def test_a_month_under_unusual_settings(own_server, settings):
    server, warehouse = own_server(*settings)
    server.admin(f"set global sql_select_limit = 1, global local_infile = {settings is not STRICT}")
    run_a_month(warehouse, 12_000 if settings is STRICT else 200)


def test_a_month_on_galera_with_changes_far_over_its_limit(own_server):
    server, warehouse = own_server(
        *("--wsrep-on", "--wsrep-new-cluster", "--wsrep-cluster-address=gcomm://"),
        *("--wsrep-provider=/usr/lib/galera/libgalera_smm.so", "--wsrep-node-address=127.0.0.1"),
        f"--wsrep-provider-options=gmcast.listen_addr=tcp://127.0.0.1:{free_port()};gcache.size=16M",
        *("--binlog-format=row", "--wsrep-max-ws-size=500000"),
    )
    assert server.admin("show status like 'wsrep_ready'") == [("wsrep_ready", "ON")]
    run_a_month(warehouse, 10_000)


@pytest.mark.adapter
@pytest.mark.parametrize("certificate", ["right", "other host", "other authority", "none"])
def test_with_an_authority_every_connection_is_verified(own_server, home, monkeypatch, certificate):
    trusted = trustme.CA()
    trusted.cert_pem.write_to_path(home / "authority.pem")
    issuer = trustme.CA() if certificate == "other authority" else trusted
    issued = issuer.issue_cert("db.example" if certificate == "other host" else "127.0.0.1")
    issued.private_key_and_cert_chain_pem.write_to_path(home / "server.pem")
    tls = [f"--ssl-{part}={home / 'server.pem'}" for part in ("cert", "key")]
    server, warehouse = own_server("--userstat", *([] if certificate == "none" else tls))
    monkeypatch.setenv("MARIADB_HATHIFILES_RW_SSL_CA", str(home / "authority.pem"))

    code = 0 if certificate == "right" else None
    relative = os.environ | {"MARIADB_HATHIFILES_RW_SSL_CA": "authority.pem"}
    warehouse.write(full("0301"), volumes(1))
    outputs = [finish(warehouse.start("update", env=relative), code)]
    outputs += [finish(warehouse.start_plain_dbt(word), code) for word in ("build", "debug")]
    logins = server.admin(
        "select total_connections > 0, total_connections - total_ssl_connections"
        f" from information_schema.user_statistics where user = '{USERNAME}'"
    )
    if certificate == "right":
        assert logins == [(1, 0)] and warehouse.column("select count(*) from hf") == [1]
    else:
        assert logins == [] and all("SSL" in output for output in outputs)


def test_profile_with_dbt_mysqls_own_type_works_unless_it_would_skip_the_check(
    warehouse, home, monkeypatch
):
    profile = (CHECKOUT / "profiles.yml").read_text().replace("type: hathifiles_", "type: ")
    (home / "profiles.yml").write_text(profile)
    monkeypatch.setenv("DBT_PROFILES_DIR", str(home))
    warehouse.land(full("0301"), volumes(1))
    finish(warehouse.start_plain_dbt("build"))
    monkeypatch.setenv("MARIADB_HATHIFILES_RW_SSL_CA", "authority.pem")
    assert "type: hathifiles_m" in finish(warehouse.start_plain_dbt("build"), code=None)


def test_idle_transaction_never_takes_the_site_down(warehouse, server, monkeypatch):
    warehouse.update(full("0301"), volumes(2))
    warehouse.land(upd("0302"), [line("a.1")])
    before, waits, done = warehouse.tables(PUBLIC_TABLES), [], threading.Event()

    def poll():
        while not done.is_set():
            started = time.monotonic()
            server.admin("select count(*) from ht.hf")
            waits.append(time.monotonic() - started)

    server.admin(f"grant process on *.* to {USERNAME}@'127.0.0.1'")
    with (
        server.connect() as idle,
        idle.cursor(buffered=True) as cursor,
        ThreadPoolExecutor() as pool,
    ):
        try:
            cursor.execute("begin")
            cursor.execute("select * from ht.hf")
            site = pool.submit(poll)
            monkeypatch.setenv("HATHIFILES_WAIT", "3")
            for command in ["dbt", "build", "--full-refresh"], ["reset", "--yes"]:
                output = finish(warehouse.start(*command), code=None)
                assert f"connection {idle.connection_id} of root" in output
                assert warehouse.tables(PUBLIC_TABLES) == before

            monkeypatch.setenv("HATHIFILES_WAIT", "60")
            patient = warehouse.start_plain_dbt("build", "--full-refresh")
            assert any("Waiting up to 60 s" in text for text in patient.stdout)
            idle.rollback()
            finish(patient)
        finally:
            done.set()
            server.admin(f"revoke process on *.* from {USERNAME}@'127.0.0.1'")
    site.result()
    assert 0.5 < max(waits) < 2 and warehouse.column("select count(*) from hf") == [3]


def test_sql_shows_every_kind_of_column(warehouse):
    warehouse.land(full("0301"), volumes(1))
    warehouse.execute(
        "create table kinds (t time, s set('write', 'admin'), b varbinary(4), bits bit(9),"
        " big bigint unsigned, d date, n decimal(4, 2), f double)"
    )
    warehouse.execute(
        "insert into kinds values ('01:02:03', 'write,admin', x'ff41', 257, ~0, '0000-00-00', 1.5, 1e30),"
        " ('-838:59:59', '', 'ok', null, 0, '2026-03-01', null, 0.25)"
    )
    assert warehouse.run("sql", "select * from kinds", "--format", "tsv").out.splitlines()[1:] == [
        "01:02:03\twrite,admin\t\\xffA\t257\t18446744073709551615\t\t1.50\t1e+30",
        "-838:59:59\t\tok\t\t0\t2026-03-01\t\t0.25",
    ]
    for query in "show processlist", "describe kinds", "explain select * from kinds":
        assert len(warehouse.run("sql", query).out.splitlines()) > 2
