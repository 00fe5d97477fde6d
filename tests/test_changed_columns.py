"""Which columns hf_changes and `changes` name."""

from ingest.hathifiles.fields import FIELDS, HF_COLUMNS
from tests.support.files import full, line, upd
from tests.test_questions import answer


def test_a_field_that_is_only_spelled_differently_has_changed_but_not_opened(warehouse):
    warehouse.update(full("0301"), [line("a.1", access="allow", ht_bib_key="7", oclc_num="5")])
    warehouse.update(
        upd("0302"), [line("a.1", access="1", ht_bib_key="0000000007", oclc_num="ocm5")]
    )
    [row] = answer(warehouse, "changes", "--since", "2026-03-02")
    assert (row["change_type"], row["changed_columns"]) == ("changed", "access,bib_num,oclc")


def test_each_field_is_named_when_it_changes(warehouse):
    values = {"access": "true", "ht_bib_key": "99", "rights_timestamp": "2020-01-01 00:00:00"}
    warehouse.update(full("0301"), [line(name) for name in FIELDS[1:]])
    warehouse.update(upd("0302"), [line(x, **{x: values.get(x, "new")}) for x in FIELDS[1:]])
    found = warehouse.query("select htid, changed_columns from hf_changes where load_id = 2")
    assert dict(found) == {name: HF_COLUMNS[name] for name in FIELDS[1:]}
