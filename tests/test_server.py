"""What the tables' users and a server's operator rely on, on MariaDB and MySQL."""

import random
import threading

import pytest

from ingest.engines.scratch import free_folder
from tests.support.files import full, line, upd, volumes
from tests.support.mariadb import PASSWORD, USERNAME, free_port
from tests.support.warehouse import finish

pytestmark = pytest.mark.server


def keys_used(warehouse, sql):
    """Return, by table, the index with which the server looks its rows up, or None for a scan."""
    plan = warehouse.query(f"explain {sql}")
    return {row[2]: row[5] if row[3] in ("ref", "eq_ref", "const") else None for row in plan}


def test_tables_have_their_keys_indexes_and_collations(warehouse):
    odd = {"lccn": "sn1,SN1", "source_bib_num": "b1,B1", "issn": "0134-045x"}
    warehouse.update(full("0301"), [line("a.x", **odd), line("A.X"), *volumes(50)])
    tables = dict(
        warehouse.query(
            "select table_name, table_collation from information_schema.tables"
            " where table_schema = 'ht' and table_type = 'BASE TABLE'"
        )
    )
    assert set(tables.values()) == {"utf8mb4_general_ci"}
    leading = warehouse.query(
        "select table_name, column_name, index_name from information_schema.statistics"
        " where table_schema = 'ht' and seq_in_index = 1"
    )
    assert {table for table, _, index in leading if index == "PRIMARY"} == tables.keys()
    assert {column for table, column, _ in leading if table == "hf"} == {
        *("htid", "rights_code", "bib_num", "rights_reason", "rights_timestamp", "us_gov_doc_flag"),
        *("rights_date_used", "lang_code", "bib_fmt", "collection_code", "content_provider_code"),
        "access_profile_code",
    }
    for name in "hf_isbn", "hf_issn", "hf_lccn", "hf_oclc", "hf_source_bib":
        assert {column for table, column, _ in leading if table == name} == {"htid", "value"}
    for rows, count in {
        "hf where htid = 'a.x'": 1,
        "hf_lccn where value = 'sn1'": 1,
        "hf_source_bib where value = 'B1'": 1,
        "hf_issn where value = '0134045x'": 1,
        "hf where title = 'TIDE TABLES' and content_provider_code = 'UMICH'": 52,
    }.items():
        assert warehouse.column(f"select count(*) from {rows}") == [count], rows


def test_queries_written_for_the_ruby_loader_give_right_answers(warehouse):
    serial = {"issn": "0134-045X", "isbn": "0405047223", "lccn": "70518371", "title": "Serial"}
    document = {"us_gov_doc_flag": "1", "rights_timestamp": "2099-01-01 00:00:00"}
    tufts = {"content_provider_code": "tufts", "rights_date_used": "1750"}
    others = volumes(200, issn="0071-688X", us_gov_doc_flag="1")
    warehouse.update(
        full("0301"), [line("a.1", **serial), line("a.2", **document, **tufts), *others]
    )

    by_issn = 'select hf.htid, title from hf join hf_issn on hf.htid=hf_issn.htid where hf_issn.value="0134045X"'
    assert warehouse.query(by_issn) == [("a.1", "Serial")]
    assert keys_used(warehouse, by_issn) == {"hf_issn": "value", "hf": "PRIMARY"}
    recent = "us_gov_doc_flag = 1 AND rights_timestamp > date_sub(now(), interval 2 year)"
    assert warehouse.column(f"select count(*) from hf where {recent}") == [1]
    assert warehouse.query(
        "select rights_code, count(*) from hf where content_provider_code='tufts' group by rights_code"
    ) == [("ic", 1)]
    assert warehouse.query(
        "select content_provider_code, count(*) from hf where rights_date_used between 1700 and 1799"
        " group by content_provider_code order by count(*) desc"
    ) == [("tufts", 1)]
    kinds = "oclc", "isbn", "issn", "lccn"
    lists = ", ".join(f"group_concat(DISTINCT {kind}.value SEPARATOR ',') {kind}" for kind in kinds)
    joins = " ".join(f"left outer join hf_{kind} {kind} on {kind}.htid = hf.htid" for kind in kinds)
    assert warehouse.query(
        f"select hf.htid, access, rights_code as rights, {lists}, title from hf {joins}"
        " where title = 'Serial' group by hf.htid"
    ) == [("a.1", 0, "ic", "4242", "0405047223,9780405047220", "0134045X", "70518371", "Serial")]


@pytest.mark.parametrize("charset", ["utf8mb3", "latin1"])
def test_documented_joins_to_other_tables_use_an_index_in_both_directions(warehouse, charset):
    warehouse.update(full("0301"), volumes(300))
    warehouse.execute(
        f"create table holdings (volume_id varchar(50) primary key) charset {charset}"
        " select htid as volume_id from hf"
    )
    warehouse.execute(
        "create table rights_current (namespace varchar(8), id varchar(32), attr int,"
        f" primary key (namespace, id)) charset {charset} select namespace, id from hf_volume_ids"
    )
    for joined, looked_up in {
        "holdings straight_join hf on hf.htid = holdings.volume_id": "hf",
        f"hf straight_join holdings on holdings.volume_id = convert(hf.htid using {charset})": "holdings",
        "rights_current r straight_join hf on hf.htid = concat(r.namespace, '.', r.id)": "hf",
        f"hf_volume_ids v straight_join rights_current r on r.namespace = convert(v.namespace using {charset})"
        f" and r.id = convert(v.id using {charset})": "r",
    }.items():
        assert keys_used(warehouse, f"select * from {joined}")[looked_up] == "PRIMARY", joined
        assert warehouse.column(f"select count(*) from {joined}") == [300]


def test_reader_never_meets_a_missing_empty_or_half_filled_table(warehouse, server):
    """Each table is seen only as it was before a run or as it is after it."""
    from mysql.connector import ProgrammingError

    queries = {
        "hf": "select concat(count(*), ' ', count(distinct title), ' ', min(title)) from ht.hf",
        "hf_oclc": "select concat(count(*), ' ', count(distinct value), ' ', min(value)) from ht.hf_oclc",
        "hf_rights_codes": "select count(*) > 30 from ht.hf_rights_codes",
        "hf_log": "select count(*) from ht.hf_log",
        "hf_records": "select sum(volume_count) from ht.hf_records",
    }
    seen, done = {table: [] for table in queries}, threading.Event()

    def poll():
        with server.connect() as connection, connection.cursor() as cursor:
            while not done.is_set():
                for table, sql in queries.items():
                    try:
                        cursor.execute(sql)
                        state = cursor.fetchall()[0][0]
                    except ProgrammingError:
                        state = "missing"
                    if seen[table][-1:] != [state]:
                        seen[table].append(state)

    reader = threading.Thread(target=poll)
    reader.start()
    try:
        warehouse.write(full("0301"), volumes(5000, title="A", oclc_num="1"))
        finish(warehouse.start("update"))
        warehouse.write(full("0401"), volumes(4500, title="B", oclc_num="2"))
        finish(warehouse.start("update"))
        finish(warehouse.start_plain_dbt("build", "--full-refresh"))
    finally:
        done.set()
        reader.join()
    assert seen["hf"] == ["missing", "5000 1 A", "4500 1 B"]
    assert seen["hf_oclc"] == ["missing", "5000 1 1", "4500 1 2"]
    assert seen["hf_records"] == ["missing", 5000, 4500]
    assert seen["hf_rights_codes"] in (["missing", 1], ["missing", 0, 1])
    assert seen["hf_log"] == ["missing", 0, 1, 2]


@pytest.mark.parametrize("local_infile", ["on", "off"])
def test_value_that_the_server_would_cut_short_is_an_error(warehouse, server, local_infile):
    server.admin(f"set global local_infile = {local_infile}")
    warehouse.land(full("0301"), volumes(1, title="Tiny"))
    warehouse.execute("alter table staging.hathifiles_rows modify title varchar(5)")
    assert "'title'" in warehouse.land(upd("0302"), volumes(1), code=1).err
    assert warehouse.lines() == volumes(1, title="Tiny")


def test_transfers_span_pages_and_batches(warehouse, server, monkeypatch):
    server.admin("set global local_infile = off")
    monkeypatch.setattr("ingest.engines.mysql_transfer.PAGE_ROWS", 7)
    monkeypatch.setattr("ingest.engines.mysql_transfer.INSERT_BYTES", 500)
    monkeypatch.setattr("ingest.hathifiles.land.store_mysql.BATCH_ROWS", 11)
    warehouse.land(full("0301"), volumes(50))
    assert "10 added, 50 changed" in warehouse.land(upd("0302"), volumes(60, title="New")).out
    assert (
        "0 added, 0 changed, 5 removed"
        in warehouse.land(full("0401"), volumes(55, title="New")).out
    )


def test_staging_may_have_a_database_of_its_own(warehouse, server, monkeypatch):
    server.admin(f"grant all on ht_staging.* to {USERNAME}@'127.0.0.1'")
    monkeypatch.setenv("HATHIFILES_STAGING_DATABASE", "ht_staging")
    warehouse.dbt("build")
    warehouse.update(full("0301"), volumes(2))
    warehouse.dbt("docs", "generate")
    assert warehouse.column("select count(*) from hf") == [2]
    assert warehouse.column("show tables like 'hathifiles%'") == []
    warehouse.run("reset", "--yes")
    assert warehouse.column("show tables") == warehouse.column("show tables from ht_staging") == []


def test_password_is_in_no_output_log_or_artifact(warehouse, tmp_path_factory):
    results = [warehouse.update(full("0301"), volumes(1)), warehouse.run("status")]
    results += [
        warehouse.dbt("--debug", *words) for words in (["build"], ["docs", "generate"], ["debug"])
    ]
    assert not any(PASSWORD in result.out + result.err for result in results)
    base = tmp_path_factory.getbasetemp()
    written = [path for name in ("target", "logs", "home") for path in (base / name).rglob("*.*")]
    assert len(written) > 20
    assert [p for p in written if p.is_file() and PASSWORD.encode() in p.read_bytes()] == []


@pytest.mark.parametrize(
    ("name", "cause"), [("PASSWORD", "Access denied"), ("PORT", "Can't connect")]
)
def test_wrong_connection_gets_one_line(warehouse, monkeypatch, name, cause):
    wrong = str(free_port())
    monkeypatch.setenv(f"MARIADB_HATHIFILES_RW_{name}", wrong)
    error = warehouse.land(full("0301"), volumes(1), code=1).err
    assert cause in error and error.count("\n") == 1
    assert name == "PORT" or wrong not in error


def test_another_teams_table_of_one_of_our_names_is_never_touched(warehouse):
    names = ["hf", "hf_isbn", "hf_records", "hf_rights_codes"]
    for name in names:
        kind, source = ("view", "from hf") if name == "hf_records" else ("table", "")
        warehouse.execute(f"create {kind} {name} as select 7 as theirs {source}")
    error = warehouse.update(full("0301"), volumes(1), code=1).err
    assert f"did not make: {', '.join(names)}" in error and "Left as it is" not in error
    warehouse.run("reset", "--yes")
    assert warehouse.column("show tables") == names
    assert all(warehouse.column(f"select theirs from {name}") == [7] for name in names)


def test_whole_exports_are_not_sorted_on_the_server(warehouse, server):
    lines = volumes(500)
    random.Random(1).shuffle(lines)
    warehouse.update(full("0301"), lines)

    def sorted_row_count():
        return int(server.admin("show global status like 'Sort_rows'")[0][1])

    before = sorted_row_count()
    for day in [], ["--as-of", "2026-03-01"]:
        exported = warehouse.run("export", "--format", "hathifile", "--output", "-", *day).out
        assert exported.splitlines() == lines
    changes = warehouse.run("changes", "--since", "2026-03-01", "--format", "tsv").out
    listed = [row.split("\t")[1] for row in changes.splitlines()[1:]]
    assert listed == sorted(row.split("\t")[0] for row in lines)
    assert sorted_row_count() - before < len(lines)


def test_an_export_clears_a_killed_ones_files_and_leaves_a_running_ones(warehouse):
    warehouse.update(full("0301"), volumes(2))
    with warehouse.connect() as database, free_folder(database.work_folder) as folder:
        folder.mkdir()
        (folder / "spilled").touch()
        assert warehouse.exported() == volumes(2) and (folder / "spilled").exists()
    assert warehouse.exported() == volumes(2) and not folder.exists()
