import time
from base64 import b64encode
from urllib.parse import unquote

import pytest

from ingest import web
from tests.support.files import full, line, upd, volumes
from tests.support.site import LISTING

FULL, LINES = full("0301"), sorted(volumes(300))


@pytest.fixture(autouse=True)
def published(site, monkeypatch):
    monkeypatch.setattr(web, "FIRST_PAUSE_SECONDS", 0.001)
    site.publish(FULL, LINES)


def downloads(home):
    return list(home.glob("cache/**/downloads/*"))


def test_only_missing_files_are_fetched_and_none_is_kept(warehouse, site, home):
    site.publish(full("0201"), volumes(1))
    site.publish(upd("0302"), [line("a.1")])
    assert warehouse.run("land", site.listing, "--dry-run").out.count("Would fetch and load") == 2
    assert site.fetched() == [] and not (home / "hathifiles.duckdb").exists()
    warehouse.run("land", site.listing)
    site.publish(upd("0303"), [])
    warehouse.run("land", site.listing)
    assert site.fetched() == [FULL, upd("0302"), upd("0303")]
    assert warehouse.lines() == [line("a.1"), *LINES]
    assert downloads(home) == []
    assert all(h["User-Agent"].startswith("hathifiles-warehouse/") for _, h in site.requests)


def test_no_source_means_the_default_listing(warehouse, site, monkeypatch):
    monkeypatch.setattr("ingest.hathifiles.land.sources.HATHITRUST_LISTING", site.listing)
    monkeypatch.delenv("HATHIFILES_DIR")
    warehouse.run("land")
    assert warehouse.lines() == LINES


def test_long_absence_catches_up_with_all_that_is_listed(warehouse, site):
    warehouse.land("hathi_full_20250101.txt", [line("a.old")])
    site.publish(upd("0228"), [line("a.older")])
    warehouse.run("land", site.listing)
    assert site.fetched() == [upd("0228"), FULL]
    assert warehouse.lines() == LINES


PASSING = {
    "busy": lambda h, body: h.answer(503),
    "odd Retry-After": lambda h, body: h.answer(429, headers={"Retry-After": "soon"}),
    "hangs up": lambda h, body: None,
    "stalls": lambda h, body: time.sleep(1),
    "trickles its headers": lambda h, body: h.drip(),
    "breaks off": lambda h, body: h.serve(body, most=100),
    "redirects": lambda h, body: h.answer(301, headers={"Location": "/moved" + h.path}),
}


@pytest.mark.parametrize("name", [LISTING, FULL])
@pytest.mark.parametrize("fault", PASSING)
def test_passing_fault_is_outlasted(warehouse, site, monkeypatch, fault, name):
    monkeypatch.setattr(web, "TIMEOUT_SECONDS", 0.3)
    site.faults[name] = [PASSING[fault]] * 2
    warehouse.run("land", site.listing)
    assert warehouse.lines() == LINES
    assert site.faults[name] == []


def test_listing_that_trickles_is_asked_for_again(warehouse, site, monkeypatch):
    monkeypatch.setattr(web, "LONGEST_READ_SECONDS", 0.2)
    site.faults[LISTING] = [lambda handler, _: handler.trickle({})]
    warehouse.run("land", site.listing)
    assert warehouse.lines() == LINES


def test_file_that_trickles_does_not_hold_the_run(warehouse, site, monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT_SECONDS", 0.2)
    site.entries[0]["size"] = 10**9
    site.faults[FULL] = [lambda handler, _: handler.trickle({})] * web.ATTEMPTS
    assert "trickled in" in warehouse.run("land", site.listing, code=1).err


@pytest.mark.parametrize("password", ["s3cret", "s3%2Fcret", "s3@cret", "s3/cret"])
def test_password_in_an_address_is_sent_but_never_shown(warehouse, site, monkeypatch, password):
    address = site.listing.replace("//", f"//reader:{password}@")
    site.entries[0]["url"] = FULL
    site.faults[FULL] = [PASSING["busy"], lambda handler, _: handler.answer(403)]
    results = [warehouse.run("land", address, "--dry-run"), warehouse.run("land", address, code=1)]
    results.append(warehouse.run("land", address.replace("http", "ftp"), code=1))
    results.append(warehouse.run("status", address, code=2))
    monkeypatch.setenv("HATHIFILES_DIR", address)
    results.append(warehouse.run("land"))
    assert not any("cret" in result.out + result.err for result in results)
    sent = "Basic " + b64encode(f"reader:{unquote(password)}".encode()).decode()
    assert {headers["Authorization"] for _, headers in site.requests} == {sent}
    assert warehouse.lines() == LINES


def test_address_whose_host_is_unclear_is_refused_without_its_password(warehouse, site):
    error = warehouse.run("land", site.listing.replace("//", "//u:s3@cr/et@"), code=1).err
    assert "%40" in error and "cr/et" not in error and site.requests == []
    catalog = site.url.replace("//", "//u:s3cret@")
    assert "s3cret" not in warehouse.run("catalog", f"--catalog={catalog}", code=1).err


def test_pauses_double_and_honour_retry_after(warehouse, site, monkeypatch):
    pauses = []
    monkeypatch.setattr(web.time, "sleep", pauses.append)
    site.faults[FULL] = [PASSING["busy"]] * 2 + [
        lambda h, _: h.answer(429, headers={"Retry-After": 7})
    ]
    warehouse.run("land", site.listing)
    assert pauses == [0.001, 0.002, 7]


def test_broken_download_resumes_in_this_run_and_the_next(warehouse, site, home):
    site.faults[FULL] = [PASSING["breaks off"]] * 2 + [PASSING["busy"]] * web.ATTEMPTS
    assert "503" in warehouse.run("land", site.listing, code=1).err
    assert warehouse.lines() == []
    warehouse.run("land", site.listing)
    ranges = [headers["Range"] for name, headers in site.requests if name == FULL]
    assert ranges[:2] == [None, "bytes=100-"] and ranges[-1] == "bytes=200-"
    assert warehouse.lines() == LINES
    assert downloads(home) == []


def test_server_that_ignores_ranges_or_claims_an_encoding_gives_a_whole_file(warehouse, site):
    site.faults[FULL] = [
        PASSING["breaks off"],
        lambda h, body: h.answer(200, body, {"Content-Encoding": "gzip"}),
    ]
    warehouse.run("land", site.listing)
    assert warehouse.lines() == LINES


PAGE = b"<!DOCTYPE html><html>Just a moment</html>"
LASTING = [
    (LISTING, lambda h, body: h.answer(200, PAGE), "gave an HTML page"),
    (FULL, lambda h, body: h.answer(200, PAGE), "gave an HTML page"),
    (LISTING, lambda h, body: h.answer(403, PAGE), "answered 403"),
    (FULL, lambda h, body: h.answer(404), "answered 404"),
    (LISTING, lambda h, body: h.answer(200, b'{"files": []}'), "is not a listing"),
    (LISTING, lambda h, body: h.answer(200, b" " * 10_100_000), "limit of 10,000,000 bytes"),
    (FULL, lambda h, body: h.answer(200, body[:-5]), "bytes that are listed"),
    (FULL, lambda h, body: h.answer(200, body + b"more"), "is longer than"),
    (FULL, lambda h, body: h.answer(200, body[:-8] + bytes(8)), "corrupt gzip"),
    (FULL, lambda h, body: h.answer(503, headers={"Retry-After": 7200}), "asks us to wait 7,200 s"),
    (FULL, lambda h, body: h.answer(302, headers={"Location": h.path}), "redirects"),
]


@pytest.mark.parametrize(("name", "fault", "message"), LASTING)
def test_lasting_fault_gets_a_message_and_the_next_run_recovers(
    warehouse, site, name, fault, message
):
    site.faults[name] = [fault] * 40
    assert message in warehouse.run("land", site.listing, code=1).err
    site.faults.clear()
    assert "300 added" in warehouse.run("land", site.listing).out


def test_listed_name_cannot_lead_outside_the_download_folder(warehouse, site, home):
    for name in f"../../../{upd('0302')}", str(home / upd("0303")):
        site.entries.append(site.entries[0] | {"filename": name})
    warehouse.run("land", site.listing)
    assert site.fetched() == [FULL]
    assert list(home.glob("**/hathi_upd*")) == []
