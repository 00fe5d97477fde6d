import gzip
import resource

import pytest

from ingest.hathifiles.read import blocks, lines
from tests.support.files import HEADER, full, line, text, upd, volumes
from tests.support.warehouse import finish

BAD_LINES = {
    "27 fields, not 26": line("test.0", title="a\tb"),
    "3 fields, not 26": "test.1\tdeny\tic",
    "no tabs between its fields": line("test.2").replace("\t", " "),
    "no htid": line(" "),
    "unreadable record number": line("test.3", ht_bib_key="12a"),
    "unreadable timestamp": line("test.4", rights_timestamp="2011-02-30 04:30:52"),
    "bytes that are not UTF-8": line("test.5", title="caf\udce9"),
    "htid over 255 characters": line("x" * 256),
    "identifier over 500 characters": line("test.6", lccn="1," + "é" * 501),
    "code over 255 characters": line("test.7", rights="x" * 256),
    "line over 1 MB": line("test.8", title="x" * 1_000_000),
}


def test_bad_lines_are_listed_and_their_volumes_keep_their_rows(warehouse):
    warehouse.land(full("0301"), volumes(30))
    changed = volumes(30, title="New")[9:]
    result = warehouse.update(full("0401"), [*BAD_LINES.values(), *changed])
    assert "32 lines read, 0 added, 21 changed, 0 removed, 11 rejected" in result.out
    assert "11 bad lines; see hf_rejects" in result.err
    assert warehouse.lines() == sorted(volumes(9) + changed)
    rejects = warehouse.query(
        "select hathifile, line_number, reason, text from hf_rejects order by 2"
    )
    assert [row[:3] for row in rejects] == [
        (full("0401"), n, r) for n, r in enumerate(BAD_LINES, 1)
    ]
    assert rejects[1][3] == "test.1\tdeny\tic"
    assert "caf\\xe9" in rejects[6][3]


def test_values_at_the_limits_arrive_whole(warehouse):
    htid, lccn, title = "😀" * 255, "😀" * 500, "x" * 900_000
    warehouse.update(
        full("0301"), [line(htid, lccn=lccn, title=title, ht_bib_key="9" * 18, lang=htid)]
    )
    assert warehouse.query("select htid, title, bib_num, lang_code from hf") == [
        (htid, title, 10**18 - 1, htid)
    ]
    assert warehouse.query("select * from hf_lccn") == [(htid, lccn)]


@pytest.mark.parametrize(
    "stamp", ["0000-00-00 00:00:00", "2011-09-15 24:00:00", "2011-09-15 04:30:52+02", "now"]
)
def test_timestamp_that_an_engine_would_bend_is_rejected(warehouse, stamp):
    assert (
        "1 rejected"
        in warehouse.land(upd("0302"), [*volumes(2), line("a.1", rights_timestamp=stamp)]).out
    )


GOOD = gzip.compress(text(volumes(3000, title="New")), mtime=0)
BROKEN = {
    "its gzip data is cut short": GOOD[:-300],
    "corrupt gzip": GOOD[:-8] + bytes(8),
    "in the middle of a line": text(volumes(5))[:-30],
    "ends early, in the middle": text([HEADER, *volumes(5)])[:-30],
    "a full file with no lines": b"",
    "an HTML page": b"<!DOCTYPE html>\n<title>Forbidden</title>",
    "3 bad lines of 5": text([*volumes(2), *["a.1\tdeny"] * 3]),
    "1,001 bad lines of 4,001": text([*volumes(3000), *["a.1\tdeny"] * 1001]),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_broken_file_is_refused_and_changes_nothing(warehouse, monkeypatch, cause):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 50_000)  # So that the fault comes in mid-stream.
    error = warehouse.land("hathi_full_20260201.txt", BROKEN[cause], code=1).err
    assert cause in error and "Nothing from it was loaded" in error
    warehouse.land(full("0301"), volumes(5))
    assert cause in warehouse.land("hathi_full_20260401.txt", BROKEN[cause], code=1).err
    assert warehouse.lines() == volumes(5)
    assert warehouse.column("select count(*) from staging.hathifiles_rows") == [5]


def test_a_thousand_bad_lines_are_borne(warehouse):
    assert "1,000 rejected" in warehouse.land(full("0301"), [*volumes(3000), *["a\tb"] * 1000]).out


def test_mass_removal_needs_its_flag(warehouse):
    warehouse.land(full("0301"), volumes(2002))
    assert "1,000 removed" in warehouse.land(full("0401"), volumes(1002)).out
    error = warehouse.land(full("0501"), volumes(1), code=1).err
    assert "would remove 1,001 of the 1,002" in error and "--allow-removals" in error
    assert len(warehouse.lines()) == 1002
    assert "1,001 removed" in warehouse.run("land", "--allow-removals").out


@pytest.mark.parametrize(
    ("unit", "cause"), [(b"x", "a line of over 32 MB"), (b"junk\n", "bad lines at its start")]
)
def test_gzip_bomb_is_refused_under_caps_on_memory_and_time(warehouse, unit, cause):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    path = warehouse.folder / full("0301")
    path.write_bytes(gzip.compress(unit * (50_000_000 // len(unit))) * 200)  # 10 GB
    assert cause in finish(warehouse.start(path, preexec_fn=cap), code=1)


def test_endless_blank_lines_are_refused(warehouse, monkeypatch):
    monkeypatch.setattr(lines, "MOST_LINES", 1000)
    assert "over 1,000 lines" in warehouse.land(upd("0302"), b"\n" * 1001, code=1).err


def test_swapped_access_and_rights_columns_are_refused(warehouse):
    error = warehouse.land(full("0301"), volumes(3, access="pd", rights="allow"), code=1).err
    assert "unreadable access flag" in error and warehouse.lines() == []


@pytest.mark.parametrize("flag", ["", "yes", "allowed", "2"])
def test_line_with_an_unreadable_access_flag_leaves_its_volume_as_it_was(warehouse, flag):
    warehouse.land(full("0301"), volumes(3))
    warehouse.land(full("0401"), [*volumes(2), line("test.2", access=flag)])
    assert warehouse.lines() == volumes(3)
    assert warehouse.column("select reason from staging.hathifiles_rejects") == [
        "unreadable access flag"
    ]


def test_update_that_was_cut_short_or_never_written_is_refused(warehouse):
    cut = "\n".join(volumes(3)).encode()[:-40]
    assert "in the middle of a line" in warehouse.land("hathi_upd_20260302.txt", cut, code=1).err
    nothing = warehouse.folder / "hathi_upd_20260302.txt.gz"
    nothing.touch()
    assert "has no bytes" in warehouse.run("land", nothing, code=1).err
    assert warehouse.lines() == []
