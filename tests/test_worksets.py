"""export --format workset, --ids, --one-copy and --sample."""

import hashlib
from pathlib import Path

import pytest

from ingest.questions.worksets.copies import volume_numbers
from tests.support import shelves
from tests.test_search import exported

fill = shelves.fill
ARK, DOTTED = "loc.ark:/13960/t3", "miun.aaa1.0001.001"


def listed(built, content, *options, code=0):
    Path("ids.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    export = ["export", "--format", "workset", "--output", "-", "--ids", "ids.csv"]
    return built.run(*export, *options, code=code)


def test_workset_is_a_header_and_an_htid_to_a_line(built, home):
    built.run("export", "--format", "workset", "--output", "out.csv", "--title", "emma")
    assert (home / "out.csv").read_bytes() == b"volume\nb.7\nb.8\n"
    assert listed(built, "b.7\n", "--open").out == "volume\n"
    assert "another format" in listed(built, "b.7\n", "--table", "hf_isbn", code=2).err


@pytest.mark.parametrize(
    ("content", "htids"),
    [
        ("b.7\nb.2\nb.7", ["b.2", "b.7"]),
        ("volume\r\nb.7\r\n\r\n b.2 \r\n".encode("utf-16"), ["b.2", "b.7"]),
        ("# My corpus\nb.7\n", ["b.7"]),
        ("My books\nb.7\n", ["b.7"]),
        ("loc.ark+=13960=t3\nmiun.aaa1,0001,001\n", [ARK, DOTTED]),
        ("volume\nmiun.aaa1,0001,001\nmiun.aaa1,0001,001.json.bz2\n", [DOTTED]),
        ("loc/a+30/loc.ark+=13960=t3.json.bz2\n", [ARK]),
        ("b.7,1900\nb.2,1889\n", ["b.2", "b.7"]),
        ('"id","title","year"\n"b.7","Emma, a novel","1900"\n', ["b.7"]),
        (f"ID;Volume;OCLC;htid\n1;no.2;6;{ARK}\n", [ARK]),
        (f"Tides\t1961\t{ARK}\nMécanique\t1889\tb.2\n", ["b.2", ARK]),
        (f"https://hdl.handle.net/2027/{ARK}\n0-405-04722-3\nOCLC 6\n", ["b.5", "b.6", ARK]),
        ("000000006\nrecord 1\n", ["b.1", "b.1b", "b.6"]),
        ("OCLC\n6\n7\n", ["b.5"]),
        ("Record number\n6\n", ["b.6"]),
        ("Title,ISBN\nPride,405047223\n", ["b.6"]),
    ],
)
def test_ids_are_read_in_every_form(built, content, htids):
    assert listed(built, content).out.split() == ["volume", *htids]


def test_ids_that_find_nothing_are_reported(built):
    assert listed(built, "volume\nb.7\nno.such\nEmma\n\x1b[2J\nno.such\n").err.splitlines() == [
        "Not found: no.such",
        "Could not read: Emma",
        r"Could not read: \x1b[2J",
        "Found 1 of the 4 identifiers in ids.csv.",
    ]
    assert "Not found: b.24" in listed(built, "b.24\n", "--as-of", "2026-03-01").err
    assert "No identifier: row 4\n" in listed(built, "Title,OCLC\nPride,6\n,\nEmma,\n").err
    assert "Not found: 000000777" in listed(built, "000000777\n").err
    assert "as record and as oclc" in listed(built, "7\n6\n", code=1).err
    assert "row 2 has '9.78E+12'" in listed(built, "ISBN\n9.78E+12\n", code=1).err
    assert "no identifier" in listed(built, "volume\n", code=1).err
    assert "an input" in listed(built, "b.7\n", "--output", "ids.csv", "--force", code=1).err


def test_a_server_gets_many_ids_in_parts(built, monkeypatch):
    monkeypatch.setattr("ingest.engines.results.VALUES_PER_QUERY", 4)
    everything = exported(built)
    lines = listed(built, "\n".join(reversed(everything)), "--format", "hathifile").out.splitlines()
    assert [line.split("\t")[0] for line in lines] == everything


@pytest.mark.parametrize("part_size", [1000, 8])
def test_one_copy_prefers_an_open_one_and_then_a_whole_download(built, monkeypatch, part_size):
    monkeypatch.setattr("ingest.questions.worksets.copies.VOLUMES_PER_PART", part_size)
    tides = ["--title", "tides", "--one-copy"]
    assert exported(built, *tides) == [ARK, DOTTED, "t.1whole", "t.2a"]
    assert listed(built, "t.1closed\nt.1open\n", *tides).out.split() == ["volume", "t.1open"]
    assert exported(built, "--author", "laplace", "--one-copy") == ["b.1"]
    assert exported(built, "--title", "nowhere", "--one-copy") == []
    assert [x for x in exported(built, "--one-copy") if x.startswith("t.")] == ["t.1whole", "t.2a"]


@pytest.mark.parametrize(
    ("descriptions", "numbers"),
    [
        (["v.1", "v. 1", "Bd.1", "V.1 c.2", "vol. 1 (1921)"], [0, 0, 0, 0, 0]),
        (["", "c.2", "v.1"], [0, 0, 1]),
        (["v.1", "v.1 1921", "v.1 1950"], [0, 1, 2]),
        (
            ["v.1", "v.1 Jan-Jun 1921", "v.1-2", "v.1 pt.1", "v.1 index", "n.s. v.1"],
            [0, 1, 2, 3, 4, 5],
        ),
        (["v.1 A-K", "v.1 L-Z"], [0, 1]),
        (["v.1 pt.1-v.3", "v.1 pt.2-v.3"], [0, 1]),
    ],
)
def test_only_descriptions_of_the_same_volume_are_one(descriptions, numbers):
    assert volume_numbers(descriptions) == numbers


def test_sample_is_the_documented_one_and_stays_the_same_on_a_past_day(built):
    march = sorted(line.split("\t")[0] for line in shelves.BOOKS)
    for seed in 0, 7:
        drawn = sorted(march, key=lambda htid: hashlib.sha256(f"{seed}:{htid}".encode()).digest())
        sample = exported(built, "--sample", 5, "--seed", seed, "--as-of", "2026-03-01")
        assert sample == sorted(drawn[:5])
    assert exported(built, "--sample", 3) == exported(built, "--sample", 3, "--seed", 0)
    assert "only 1 volume" in listed(built, "b.7\n", "--sample", 2).err
    assert "add --sample" in listed(built, "b.7\n", "--seed", 2, code=2).err
