"""Which files are taken, and in what order."""

import json
import os
from datetime import date, timedelta

from ingest.hathifiles.land import load
from tests.support.files import full, line, upd, volumes


def landed(result):
    return [row.split(":")[0] for row in result.out.splitlines() if " read, " in row]


def gaps(warehouse):
    return json.loads(warehouse.run("status", "--json").out)["gaps"]


def test_folder_gives_its_newest_full_file_and_the_updates_since(warehouse):
    for name in full("0201"), upd("0228"), upd("0302"), upd("0301"), full("0301"), "notes.txt":
        warehouse.write(name, [line("a.1", title=name)])
    assert "3 files missing" in warehouse.run("land", "--dry-run").out
    assert landed(warehouse.run("land")) == [full("0301"), upd("0301"), upd("0302")]
    assert warehouse.lines() == [line("a.1", title=upd("0302"))]
    assert "Nothing new" in warehouse.run("land").out


def test_named_files_are_all_taken_in_date_order(warehouse):
    paths = [
        warehouse.write(name, volumes(1)) for name in (full("0301"), upd("0202"), full("0201"))
    ]
    assert landed(warehouse.run("land", *paths)) == [full("0201"), upd("0202"), full("0301")]


def test_only_news_is_landed(warehouse):
    warehouse.land(full("0301"), volumes(4))
    warehouse.land(full("0401"), [*volumes(2), line("test.2", title="New"), line("test.9")])
    rows = "select htid, line_number from staging.hathifiles_rows where load_id = 2 order by htid"
    assert warehouse.query(rows) == [("test.2", 3), ("test.3", 0), ("test.9", 4)]


def test_later_line_for_an_htid_wins_and_is_reported(warehouse):
    old, new = line("a.1"), line("a.1", title="New")
    for name, lines, counts in [
        (full("0301"), [new, new, old], "1 added, 0 changed"),
        (full("0401"), [old, new, old], "0 added, 0 changed"),
        (full("0501"), [old, old, new], "0 added, 1 changed"),
        (upd("0502"), [old, old, new], "0 added, 0 changed"),
    ]:
        assert (
            f"{counts}, 0 removed, 0 rejected; 2 repeated an htid"
            in warehouse.land(name, lines).out
        )
        assert warehouse.lines() == lines[-1:]


def test_empty_update_succeeds(warehouse):
    warehouse.land(full("0301"), volumes(2))
    assert "0 lines read" in warehouse.land(upd("0302"), b"").out
    assert "0 lines read" in warehouse.land("hathi_upd_20260303.txt", b"").out
    assert warehouse.lines() == volumes(2)


def test_copy_of_a_loaded_file_is_looked_into_once_and_not_loaded(warehouse, monkeypatch):
    warehouse.land(full("0301"), volumes(2))
    os.utime(warehouse.write("hathi_full_20260301 (1).txt", volumes(2)), (2e9, 2e9))
    assert "Nothing new" in warehouse.run("land").out
    monkeypatch.delattr(load, "checksum_of")
    assert "Nothing new" in warehouse.run("land").out


def test_same_name_with_other_content_is_a_correction_that_spares_newer_lines(warehouse):
    warehouse.land(full("0301"), volumes(3))
    warehouse.land(upd("0302"), volumes(1))
    result = warehouse.land(full("0301"), volumes(2, title="Corrected"))
    assert "correction" in result.err
    assert warehouse.lines() == [line("test.0"), line("test.1", title="Corrected")]


def test_undated_file_needs_its_flag_after_a_full_file_and_never_removes(warehouse):
    warehouse.land("mine.tsv", [line("a.1")])
    warehouse.land(full("0301"), volumes(2))
    edited = [line("test.0", title="Edited")]
    assert "--allow-undated" in warehouse.land("edited.tsv", edited, code=1).err
    assert warehouse.lines() == volumes(2)
    warehouse.land("edited.tsv", edited, "--allow-undated")
    assert warehouse.lines() == [*edited, line("test.1")]
    warehouse.land(upd("0301"), volumes(1))
    assert warehouse.lines() == volumes(2)


def test_late_full_file_keeps_what_newer_updates_said(warehouse):
    warehouse.land(full("0301"), volumes(3))
    warehouse.land(upd("0401"), [line("test.0"), line("a.new")])
    warehouse.land(full("0401"), volumes(2, title="April"))
    assert warehouse.lines() == [line("a.new"), line("test.0"), line("test.1", title="April")]


def test_after_an_outage_every_file_since_the_last_load_is_taken(warehouse):
    warehouse.land(full("0301"), volumes(1))
    missed = [upd("0331"), full("0401"), upd("0430"), full("0501"), upd("0501")]
    for name in upd("0228"), *missed:
        warehouse.write(name, [line("a.1", title=name)])
    assert landed(warehouse.run("land")) == missed


def test_file_dated_after_tomorrow_is_refused_and_hides_no_real_file(warehouse):
    tomorrow, later = (f"hathi_upd_{date.today() + timedelta(n):%Y%m%d}.txt" for n in (1, 2))
    mistyped = "hathi_full_20620401.txt"
    for name in full("0301"), tomorrow, mistyped:
        warehouse.write(name, volumes(1, title=name))
    result = warehouse.run("land", code=1)
    assert landed(result) == [full("0301"), tomorrow]
    assert "2062-04-01, which is later than tomorrow" in result.err
    assert "later than tomorrow" in warehouse.land(later, volumes(2), code=1).err
    assert warehouse.lines() == volumes(1, title=tomorrow)


def test_correction_ends_as_if_only_the_new_version_had_come(warehouse):
    warehouse.land(full("0301"), volumes(2))
    first_version = [line("test.0", title="Wrong"), line("a.only"), line("a.repeated")]
    warehouse.land(upd("0302"), first_version)
    warehouse.land(upd("0303"), [line("a.repeated")])
    warehouse.land(upd("0302"), [line("test.1", title="Right")])
    corrected = [line("a.repeated"), line("test.0"), line("test.1", title="Right")]
    assert warehouse.lines() == corrected

    # The first version turns up again, as from a backup.
    path = warehouse.write(upd("0302"), first_version)
    assert "Nothing new" in warehouse.run("land").out
    assert warehouse.lines() == corrected
    warehouse.run("land", path)
    assert warehouse.lines() == sorted([*first_version, line("test.1")])


def test_file_older_than_the_full_one_is_skipped_with_a_warning_if_named(warehouse):
    warehouse.land(full("0301"), volumes(1))
    assert "is older than" in warehouse.land(upd("0228"), volumes(2)).err
    assert warehouse.run("land").err == ""
    assert warehouse.lines() == volumes(1)


def test_missing_day_warns_and_shows_until_the_next_full_file(warehouse):
    warehouse.land(full("0301"), volumes(1))
    assert upd("0302") in warehouse.land(upd("0304"), volumes(1)).err
    warehouse.land(upd("0302"), volumes(1))
    assert gaps(warehouse) == [upd("0303")]
    warehouse.land(full("0401"), volumes(1))
    assert gaps(warehouse) == []


def test_later_files_wait_behind_a_broken_one_until_it_is_skipped(warehouse):
    warehouse.write(full("0301"), volumes(1))
    warehouse.write(upd("0303"), volumes(2))
    (warehouse.folder / upd("0302")).write_bytes(b"\x1f\x8b\x08")
    assert f"--skip '{upd('0302')}'" in warehouse.run("update", code=1).err
    assert [row[0] for row in warehouse.log()] == [full("0301")]
    assert landed(warehouse.run("land", "--skip", upd("0302"))) == [upd("0303")]
    assert "Nothing new" in warehouse.run("land").out
    assert gaps(warehouse) == [upd("0302")]
    warehouse.write(upd("0302"), volumes(3))
    assert landed(warehouse.run("land")) == [upd("0302")]
    assert gaps(warehouse) == []


def test_source_with_nothing_to_offer_is_an_error(warehouse):
    assert "holds no file named like" in warehouse.run("land", code=1).err
    assert "is not a file, a folder or a URL" in warehouse.run("land", "absent.txt", code=1).err


def test_going_back_to_the_first_copy_is_a_correction_too(warehouse):
    original = warehouse.write(upd("0302"), volumes(1))
    warehouse.run("land", original)
    warehouse.land("hathi_upd_20260302 (1).txt", volumes(1, title="Edited"))
    assert "correction" in warehouse.run("land", original).err
    assert warehouse.lines() == volumes(1)


def test_closed_output_is_not_a_success(warehouse):
    warehouse.write(full("0301"), volumes(1))
    reader, writer = os.pipe()
    os.close(reader)
    assert warehouse.start("update", stdout=writer, stderr=None).wait() == 1
    os.close(writer)
