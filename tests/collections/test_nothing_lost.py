import json
from datetime import UTC, datetime

import pytest

from tests.support.provider import manifest, oai, oai_header, oai_page, publish_manifests
from tests.support.warehouse import finish

FIRST, NEXT = "/?verb=ListRecords&metadataPrefix=oai_dc", "/?verb=ListRecords&resumptionToken="
IDENTIFIERS = FIRST.replace("ListRecords", "ListIdentifiers")
SINCE = f"{FIRST}&from={datetime.now(UTC).date()}"
PAGE = "<!DOCTYPE html><html><body>Down for repairs<br></body></html>"


def stored(feed, table):
    return feed.warehouse.column(f"select count(*) from staging.collections_{table}")[0]


def test_only_news_is_stored_and_history_is_kept(iiif, provider):
    iiif.harvest()
    assert "4 found, 0 new, 0 changed, 0 withdrawn" in iiif.harvest().out
    assert [stored(iiif, table) for table in ("raw", "records", "items")] == [4, 4, 4]
    publish_manifests(provider, 5, Title="Old")
    provider.pages |= {"/m0": manifest("m0", Title="New\n\t\\ 😀\0"), "/m1": 410}
    result = iiif.harvest()
    assert (
        "4 found, 1 new, 1 changed, 1 withdrawn, 0 filtered out, 0 repeated, 1 failed" in result.out
    )
    assert "/m1 answered 410" in result.err
    assert iiif.titles() == {"m0": "New\n\t\\ 😀\0", "m2": "Old", "m3": "Old", "m4": "Old"}
    assert [stored(iiif, table) for table in ("raw", "records")] == [6, 7]


def test_outage_fails_the_harvest_and_the_next_run_resumes(iiif, provider):
    iiif.harvest()
    publish_manifests(provider, 4, Title="New")
    provider.pages |= dict.fromkeys(["/m1", "/m2", "/m3"], 500)
    assert f"{provider.url}/m1: it answered 500" in iiif.harvest(code=1).err
    assert set(iiif.titles().values()) == {"Old"}
    [status] = json.loads(iiif.warehouse.run("status", "--json").out)["collections"]
    assert status["record_count"] == 4 and status["harvested_at"] and "500" in status["failure"]

    publish_manifests(provider, 4, Title="New")
    provider.asked()
    assert "4 changed" in iiif.harvest().out
    assert sorted(provider.asked()) == ["/all", "/m1", "/m2", "/m3"] and stored(iiif, "raw") == 8


@pytest.mark.parametrize("is_remembered", [True, False])
def test_oai_resumes_at_its_token_or_starts_again(feed, provider, is_remembered):
    provider.pages = {FIRST: oai_page({"a": "A"}, "t1"), NEXT + "t1": 503}
    feed.define_oai(provider)
    feed.harvest(code=1)
    provider.asked()
    last, expired = oai_page({"b": "B"}), oai('<error code="badResumptionToken"/>')
    provider.pages = {
        FIRST: oai_page({"a": "A"}, "t2"),
        NEXT + "t1": last if is_remembered else expired,
        NEXT + "t2": last,
        IDENTIFIERS: oai(
            f"<ListIdentifiers>{oai_header('a', 'A')}{oai_header('b', 'B')}</ListIdentifiers>"
        ),
        SINCE: oai('<error code="noRecordsMatch"/>'),
    }
    feed.harvest()
    assert feed.titles() == {"a": "A", "b": "B"}
    catching_up = ["/?verb=Identify", IDENTIFIERS, SINCE]
    assert provider.asked() == [
        NEXT + "t1",
        *(catching_up if is_remembered else [FIRST, NEXT + "t2"]),
    ]


def test_incremental_oai_merges_and_applies_deletions(feed, provider):
    provider.pages = {
        "/?verb=Identify": oai("<Identify><deletedRecord>persistent</deletedRecord></Identify>"),
        FIRST: oai_page(dict.fromkeys("abc", "Old")),
        SINCE: oai_page({"a": "New", "b": None, "d": "New"}),
    }
    feed.define_oai(provider)
    feed.harvest()
    assert "1 new, 1 changed, 1 withdrawn" in feed.harvest().out
    provider.pages[SINCE] = oai('<error code="noRecordsMatch"/>')
    assert "3 found, 0 new, 0 changed, 0 withdrawn" in feed.harvest().out
    assert feed.titles() == {"a": "New", "c": "Old", "d": "New"}
    feed.harvest("--full")
    assert feed.titles() == dict.fromkeys("abc", "Old")


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (oai_page({"b": "B"}, "t"), "repeats a resumption token"),
        (oai('<error code="badArgument">No.</error>'), "answered badArgument: No"),
        (PAGE, "is an HTML page"),
        ("<error>Busy</error>", "is not an OAI-PMH list"),
        (oai_page({"b": "B"})[:-20], "is not XML"),
    ],
)
def test_oai_page_that_is_wrong_fails_with_its_url(feed, provider, second, cause):
    provider.pages = {FIRST: oai_page({"a": "A"}, "t"), NEXT + "t": second}
    feed.define_oai(provider)
    assert f"{NEXT}t {cause}" in feed.harvest(code=1).err
    assert feed.in_force() == {}


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("<feed/>", None),
        (404, None),
        ("<feed><error>Busy</error></feed>", "reports an error: Busy"),
        (PAGE, "HTML page"),
        ("<error/>", "unlike the pages before"),
        ("<feed><i>1</i></feed>", "repeats"),
    ],
)
def test_xml_counter_tells_the_end_from_an_error(feed, provider, second, cause):
    provider.pages = {"/1": "<feed><i>1</i></feed>", "/2": second}
    args = {"collection_url": provider.url + "/{offset}", "paging": {"increment": 1}}
    feed.define("xml", args, record_selector={"path": "i"}, fields={"id": {"path": "."}})
    result = feed.harvest(code=1 if cause else 0)
    assert (cause or "1 found") in result.err + result.out
    provider.pages |= {"/2": 404, "/3": "<feed><i>3</i></feed>"}
    assert "/2 answered 404" in feed.harvest("--full", code=1).err


@pytest.mark.parametrize("path", ["/", "/?at=1", "/?at=2"])
@pytest.mark.parametrize("answer", [500, 404, {"error": "busy"}, {"total": 3, "results": []}])
def test_json_page_that_is_missing_fails_the_harvest_until_it_comes(feed, provider, path, answer):
    pages = {name: {"total": 3, "results": [{"id": name}]} for name in ("/", "/?at=1", "/?at=2")}
    provider.pages = pages | {path: answer}
    paging = {"increment": 1, "query_param": "at", "result_count": "total"}
    feed.define(
        "json",
        {"collection_url": provider.url + "/", "record_selector": "results", "paging": paging},
    )
    assert provider.url + path in feed.harvest(code=1).err
    provider.pages = pages
    assert "3 found" in feed.harvest().out


def test_mass_withdrawal_needs_confirming_and_an_empty_harvest_fails(iiif, provider):
    iiif.harvest()
    publish_manifests(provider, 0)
    assert "gave no records" in iiif.harvest("--allow-removals", code=1).err
    publish_manifests(provider, 1, Title="Old")
    assert "would withdraw 3 of the 4" in iiif.harvest(code=1).err
    assert len(iiif.in_force()) == 4
    assert "3 withdrawn" in iiif.harvest("--allow-removals").out


def test_limited_harvest_is_a_preview(iiif, provider):
    iiif.harvest()
    publish_manifests(provider, 200, Title="New")
    assert [record["id"] for record in iiif.records("--limit", 2)] == ["m0", "m1"]
    assert set(iiif.titles().values()) == {"Old"} and stored(iiif, "harvests") == 1
    assert len(provider.asked()) < 40


def test_changed_fields_need_no_request(iiif, provider):
    iiif.harvest()
    provider.asked()
    fields = {"id": {"path": "@id"}, "kind": {"path": "@type"}}
    iiif.define("iiif_json", {"collection_url": f"{provider.url}/all"}, fields=fields)
    assert "4 changed" in iiif.harvest("--offline").out
    assert iiif.in_force()["m0"]["kind"] == "sc:Manifest" and provider.asked() == []
    iiif.define("iiif_json", {"collection_url": f"{provider.url}/other"}, fields=fields)
    assert "without --offline" in iiif.harvest("--offline", code=1).err


def test_rows_of_a_killed_harvest_are_cleared(iiif, provider, monkeypatch):
    iiif.harvest()
    publish_manifests(provider, 4, Title="New")
    with monkeypatch.context() as patch:
        patch.setattr("ingest.collections.harvest.landing.finish", lambda *_: exit(9))
        iiif.harvest(code=9)
    assert set(iiif.titles().values()) == {"Old"}
    assert "4 changed" in iiif.harvest().out
    assert [stored(iiif, table) for table in ("raw", "records", "items")] == [8, 8, 4]


def test_one_failure_stops_no_other_collection_and_reset_takes_one_at_a_time(iiif, provider):
    warehouse, fields = iiif.warehouse, {"id": {"path": "@id"}}
    iiif.define("iiif_json", {"collection_url": f"{provider.url}/absent"}, name="broken")
    iiif.define("iiif_json", {"collection_url": f"{provider.url}/all"}, name="more", fields=fields)
    result = iiif.harvest(code=1)
    assert result.out.count("4 new") == 2 and "not harvested: broken" in result.err

    def listed():
        return [
            x["collection"]
            for x in json.loads(warehouse.run("status", "--json").out)["collections"]
        ]

    warehouse.run("reset", "--yes")
    assert listed() == ["broken", "more", "things"]
    assert (
        "1 harvest (test/more)"
        in warehouse.run("reset", "collections", "test", "more", "--yes").err
    )
    assert listed() == ["broken", "things"] and stored(iiif, "raw") == 4
    warehouse.run("reset", "collections", "--yes")
    assert listed() == []


def test_collections_harvest_side_by_side(iiif, provider):
    for name in "ab":
        iiif.define(
            "iiif_json",
            {"collection_url": f"{provider.url}/all"},
            name=name,
            fields={"id": {"path": "@id"}},
        )
    runs = [
        iiif.warehouse.start("harvest", "test", name, "--catalog", iiif.root)
        for name in ("a", "b", "things")
    ]
    assert all("4 new" in finish(run) for run in runs)
    assert stored(iiif, "records") == 12


def test_response_that_breaks_off_is_fetched_again(feed, provider):
    def break_off(handler):
        handler.answer(200, b"id\n1\n2\n", most=5)
        handler.close_connection = True

    provider.pages["/a.csv"] = (break_off, "id\n1\n2\n")
    feed.define("csv", {"urlpath": f"{provider.url}/a.csv"})
    assert feed.records() == [{"id": "1"}, {"id": "2"}]
