"""Tiny hathifiles, and the real ones that may lie beside the checkout."""

import gzip
from pathlib import Path

import pytest

from ingest.hathifiles.fields import FIELDS

CHECKOUT = Path(__file__).resolve().parents[2]
REAL = CHECKOUT.parent / "shared" / "hathifiles"
needs_real_files = pytest.mark.skipif(not REAL.is_dir(), reason=f"no real hathifiles in {REAL}")

HEADER = "\t".join(FIELDS)
DEFAULTS = dict.fromkeys(FIELDS, "") | {
    "access": "deny",
    "rights": "ic",
    "ht_bib_key": "000000042",
    "source": "MIU",
    "source_bib_num": "990042",
    "oclc_num": "4242",
    "title": "Tide tables",
    "imprint": "Harbour Press, 1961.",
    "rights_reason_code": "bib",
    "rights_timestamp": "2011-09-15 04:30:52",
    "us_gov_doc_flag": "0",
    "rights_date_used": "1961",
    "pub_place": "gw ",
    "lang": "eng",
    "bib_fmt": "BK",
    "collection_code": "MIU",
    "content_provider_code": "umich",
    "responsible_entity_code": "umich",
    "digitization_agent_code": "google",
    "access_profile_code": "google",
}


def line(htid, **fields):
    assert fields.keys() <= DEFAULTS.keys()
    return "\t".join((DEFAULTS | fields | {"htid": htid}).values())


def volumes(count, **fields):
    return [line(f"test.{number}", **fields) for number in range(count)]


def full(day):
    return f"hathi_full_2026{day}.txt.gz"


def upd(day):
    return f"hathi_upd_2026{day}.txt.gz"


def text(lines):
    return "".join(f"{one}\n" for one in lines).encode(errors="surrogateescape")


def write(path, content):
    """Write lines, or exact bytes, gzipped if the name says so."""
    data = content if isinstance(content, bytes) else text(content)
    path.write_bytes(gzip.compress(data, 1, mtime=0) if path.suffix.lower() == ".gz" else data)
    return path
