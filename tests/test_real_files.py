import gzip
from collections import Counter

import pytest

from tests.support.files import REAL, full, needs_real_files
from tests.support.warehouse import finish

pytestmark = needs_real_files
FORMS = REAL / "forms"


def as_text(value):
    return str(int(value) if isinstance(value, bool) else "" if value is None else value)


def test_real_rows_give_exactly_the_expected_tables(warehouse):
    warehouse.write(full("0301"), gzip.decompress((REAL / "real_rows.txt.gz").read_bytes()))
    finish(warehouse.start())
    finish(warehouse.start_plain_dbt("build"))
    for name, rows in warehouse.tables().items():
        expected = gzip.decompress((REAL / "expected" / f"{name}.tsv.gz").read_bytes())
        built = Counter("\t".join(map(as_text, row)) for row in rows.elements())
        assert built == Counter(expected.decode().removesuffix("\n").split("\n")), name


def test_real_pair_adds_100_then_changes_10(warehouse):
    warehouse.run("update", FORMS)
    assert warehouse.log() == [
        ("hathi_full_20250101.txt.gz", 100, 100, 0, 0, 0),
        ("hathi_upd_20250101.txt.gz", 100, 0, 10, 0, 0),
    ]


def test_real_collection_download_loads(warehouse):
    download = FORMS / "collection_download.tsv"
    rows = [row.split("\t") for row in download.read_text().splitlines()[1:]]
    warehouse.run("update", download)
    assert sorted(warehouse.query("select htid, access, bib_num, author from hf")) == sorted(
        (row[0], int(row[1]), int(row[3]), row[25]) for row in rows
    )


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("layout_of_2017.txt.gz", "24 fields, not 26"),
        ("holdings_withdrawn.tsv", "7 fields, not 26"),
        ("hathi_file_list.json", "no tabs between its fields"),
    ],
)
def test_real_file_of_another_kind_is_refused(warehouse, name, cause):
    assert cause in warehouse.run("land", FORMS / name, code=1).err
    assert warehouse.lines() == []


def test_real_listing_asks_for_the_newest_full_file_and_the_updates_since(warehouse, site):
    listing = (FORMS / "hathi_file_list.json").read_bytes()
    listing = listing.replace(b"https://www.hathitrust.org", site.url.encode())
    site.files["real.json"] = listing
    lines = warehouse.run("land", f"{site.url}/real.json", "--dry-run").out.splitlines()
    names = [line.split()[4].rpartition("/")[2] for line in lines[:-1]]
    assert names[:3] == [
        f"hathi_{x}.txt.gz" for x in ("full_20250701", "upd_20250701", "upd_20250702")
    ]
    assert all("202507" in name for name in names)
