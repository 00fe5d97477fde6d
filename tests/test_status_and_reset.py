import io
import json
from datetime import date, timedelta

from tests.support.files import full, line, upd, volumes


def test_status_of_an_empty_database_creates_nothing(warehouse, home):
    assert json.loads(warehouse.run("status", "--json").out)["row_counts"] == {}
    assert "stale" in warehouse.run("status", "--max-age", 9, code=1).err
    assert not (home / "hathifiles.duckdb").exists()


def test_status_tells_built_from_landed_and_fresh_from_stale(warehouse):
    day = [date.today() - timedelta(age) for age in range(6)]
    names = [
        f"hathi_{kind}_{day[age]:%Y%m%d}.txt" for kind, age in (("full", 5), ("upd", 3), ("upd", 2))
    ]
    warehouse.land(names[0], [*volumes(3), "bad"])
    warehouse.update(names[1], [line("a.1", isbn="0405047223")])
    warehouse.land(names[2], [line("a.2")])
    status = json.loads(warehouse.run("status", "--json", "--max-age", 3).out)
    del status["database"]
    assert status == {
        "newest_full": {"name": names[0], "date": str(day[5]), "age_days": 5},
        "newest_update": {"name": names[1], "date": str(day[3]), "age_days": 3},
        "age_days": 3,
        "gaps": [f"hathi_upd_{day[4]:%Y%m%d}.txt.gz"],
        "taken_back": [],
        "unbuilt_files": [names[2]],
        "row_counts": {
            "hf": 4,
            "hf_isbn": 2,
            "hf_issn": 0,
            "hf_lccn": 0,
            "hf_oclc": 4,
            "hf_source_bib": 4,
        },
        "estimated_counts": [],
        "rejected_lines": 1,
        "collections": [],
    }
    stale = warehouse.run("status", "--max-age", 2, code=1)
    assert "3 days old" in stale.out and "stale" in stale.err


def test_reset_asks_first_and_drops_only_what_is_ours(warehouse, monkeypatch):
    warehouse.land(full("0301"), volumes(2))
    warehouse.update(upd("0302"), volumes(3))
    warehouse.execute("create table hf_notes (note integer)")
    for answer in "", "no\n":
        monkeypatch.setattr("sys.stdin", io.StringIO(answer))
        assert (
            f"2 files, from {full('0301')} to {upd('0302')}" in warehouse.run("reset", code=1).err
        )
    assert warehouse.column("select count(*) from hf") == [3]
    monkeypatch.setattr("sys.stdin", io.StringIO("yes\n"))
    warehouse.run("reset")
    left = "select table_name from information_schema.tables where table_schema not like '%schema'"
    assert warehouse.column(left) == ["hf_notes"]
    warehouse.run("reset", "--yes")
    assert "2 added" in warehouse.run("land").out
