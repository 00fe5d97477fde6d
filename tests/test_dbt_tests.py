"""The dbt tests notice each kind of damage, and `update` says which of them it ran."""

import pytest

from tests.support.files import full, line, upd, volumes
from tests.support.histories import TABLE_FIELDS
from tests.support.project import edit, failed_tests

NUMBERED = {"isbn": "0405047223", "issn": "0134-045X", "lccn": "sn 84-1122"}
FIRST = volumes(3, **NUMBERED)
COMPARISONS = {f"matches_staging_{table}_{field}" for table, field in TABLE_FIELDS.items()}


@pytest.mark.adapter
@pytest.mark.parametrize(
    ("to_identifiers", "to_hf"),
    [
        ("delete from {}", "update hf set title = 'tide tables' where htid = 'test.1'"),
        (
            "delete from {} where htid = 'test.1'",
            "update hf set access = true where htid = 'test.1'",
        ),
        (
            "update {} set value = concat(value, '0') where htid = 'test.1'",
            "update hf set isbn = '' where htid = 'test.1'",
        ),
    ],
    ids=["emptied, title", "deleted, access", "changed, list"],
)
def test_plain_dbt_test_names_the_volume_in_each_damaged_table(warehouse, to_identifiers, to_hf):
    warehouse.update(full("0301"), FIRST)
    warehouse.update(upd("0302"), [line("a.1")])
    for table in TABLE_FIELDS:
        warehouse.execute(to_identifiers.format(table))
    warehouse.execute(to_hf)
    output = warehouse.dbt("test", code=1).out
    assert failed_tests() == {*COMPARISONS, "hf_matches_staging"}
    assert output.count("htid='test.1'") == 6


def test_key_tests_find_repeats_and_orphans(warehouse):
    warehouse.update(full("0301"), FIRST)
    if warehouse.target != "duckdb":
        for table in "hf", "hf_isbn":
            warehouse.execute(f"alter table {table} drop primary key")
    warehouse.execute("insert into hf select * from hf where htid = 'test.0'")
    warehouse.execute("insert into hf_isbn select * from hf_isbn where htid = 'test.1'")
    warehouse.execute("insert into hf_oclc values ('no.such', '1')")
    warehouse.dbt("test", code=1)
    assert failed_tests() == {
        *("unique_hf_htid", "hf_matches_staging"),
        *("unique_together_hf_isbn_htid__value", "matches_staging_hf_isbn_isbn"),
        *("relationships_hf_oclc_htid__htid__ref_hf_", "matches_staging_hf_oclc_oclc_num"),
    }


def test_a_load_that_is_not_yet_built_fails_no_test_and_hides_no_damage(warehouse):
    warehouse.update(full("0301"), FIRST)
    warehouse.land(full("0401"), [FIRST[0], line("test.1"), line("a.1")])
    warehouse.dbt("test")
    assert len(warehouse.log()) == 1
    warehouse.execute("delete from hf_isbn where htid = 'test.0'")
    warehouse.dbt("test", code=1)
    assert failed_tests() == {"matches_staging_hf_isbn_isbn"}


def test_update_tests_changed_volumes_daily_and_all_after_a_full_file(warehouse):
    assert "Compared every volume" in warehouse.update(full("0301"), FIRST).err
    warehouse.execute("insert into hf_oclc values ('no.such', '1')")
    said = warehouse.update(upd("0302"), [line("a.1")]).err
    assert "Compared the changed volumes (1)" in said and "tagged `keys`" in said
    error = warehouse.update(full("0401"), FIRST, code=1).err
    assert "matches_staging_hf_oclc" in error and "'no.such'" in error
    warehouse.update(upd("0402"), [line("a.2")], code=1)  # The full file has still not passed.
    assert [row[0] for row in warehouse.log()] == [full("0301"), upd("0302")]
    assert f"{full('0401')}, {upd('0402')}" in warehouse.run("status").out
    warehouse.execute("drop table hf_oclc")
    warehouse.run("update")
    assert len(warehouse.log()) == 4
    assert warehouse.column("select count(*) from hf_oclc") == [4]


def test_update_checks_the_content_of_the_volumes_that_were_written(warehouse):
    warehouse.update(full("0301"), FIRST)
    warehouse.land(upd("0302"), [line("a.1", **NUMBERED), line("test.0")])
    warehouse.dbt("run")
    assert len(warehouse.log()) == 1  # Built, but not tested.
    warehouse.execute("update hf set author = 'Nobody' where htid = 'a.1'")
    warehouse.execute("insert into hf_issn values ('test.0', '0134045X')")
    error = warehouse.run("update", code=1).err
    assert "htid='a.1', expected_row_count=1, found_row_count=1" in error
    assert "htid='test.0', expected_row_count=0, found_row_count=1" in error


def test_a_mistake_in_a_model_fails_its_comparison(warehouse, project):
    edit(project / "models/marts/hf_issn.sql", "normalised('issn')", "normalised('lccn')")
    assert "matches_staging_hf_issn" in warehouse.update(full("0301"), FIRST, code=1).err
    assert warehouse.log() == []
