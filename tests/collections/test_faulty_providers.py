"""One fault of a provider's at a time: what it may cost, and how it is reported."""

import json
from datetime import UTC, datetime

import pytest

from tests.support.files import REAL
from tests.support.provider import manifest, oai, oai_page, oai_record, publish_manifests

CASES = sorted((REAL.parent / "cases" / "harvests").glob("*/case.json"))
FIRST, NEXT = "/?verb=ListRecords&metadataPrefix=oai_dc", "/?verb=ListRecords&resumptionToken="
IDENTIFIERS = "/?verb=ListIdentifiers&metadataPrefix=oai_dc"
GET = "/?verb=GetRecord&metadataPrefix=oai_dc&identifier="
NO_MATCH, UNKNOWN = oai('<error code="noRecordsMatch"/>'), oai('<error code="idDoesNotExist"/>')
REFUSED = oai('<error code="badArgument"/>')
ID = {"id": {"path": "@id"}}


def since(time=""):
    return f"{FIRST}&from={datetime.now(UTC).date()}{time}"


def identify(deletions, granularity="YYYY-MM-DD"):
    return oai(
        f"<Identify><deletedRecord>{deletions}</deletedRecord>"
        f"<granularity>{granularity}</granularity></Identify>"
    )


def one(name, title="Old"):
    return oai(f"<GetRecord>{oai_record(name, title)}</GetRecord>")


def old(names, token="", size=None):
    return oai_page(dict.fromkeys(names, "Old"), token, size)


class LongestFit(dict):
    def get(self, path, default):
        return self[max(fits, key=len)] if (fits := [x for x in self if x in path]) else default


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.parent.name)
def test_shared_cases(feed, provider, path):
    def filled(file):
        return file.read_bytes().replace(b"@BASE@", provider.url.encode())

    case = json.loads(filled(path))
    feed.define(case["driver"], case["args"], **case.get("metadata", {}))
    for answers in case["runs"]:
        provider.pages = LongestFit(
            (part, filled(path.with_name(answer)) if isinstance(answer, str) else answer[0])
            for part, answer in answers.items()
        )
        feed.harvest()
    records = list(feed.in_force().values())
    assert len(records) == case["records_afterwards"]
    assert "title" not in case or [case["title"]] in [record["title"] for record in records]


def test_short_oai_list_withdraws_only_what_get_record_says_is_gone(feed, provider):
    provider.pages = {FIRST: old("abcdef")}
    feed.define_oai(provider, full_harvest=True)
    feed.harvest()
    provider.pages = {FIRST: old("ab", "t", 6), NEXT + "t": old("c")}
    provider.pages |= {GET + name: UNKNOWN for name in "abcdef"}
    result = feed.harvest()
    assert "0 withdrawn" in result.out and "3 kept as they were" in result.out
    assert "ends after 3 of its stated 6 records" in result.err
    provider.pages |= {GET + "a": one("a"), GET + "d": one("d", "New"), GET + "e": 403}
    feed.harvest()
    assert feed.titles() == dict.fromkeys("abce", "Old") | {"d": "New"}


def test_increment_that_ends_short_is_followed_by_a_whole_harvest(feed, provider):
    provider.pages = {FIRST: old("ab"), "/?verb=Identify": identify("persistent")}
    feed.define_oai(provider)
    feed.harvest()
    provider.pages[since()] = oai_page({"a": "New"}, size=2)
    provider.pages[FIRST] = oai_page({"a": "New", "b": "New"})
    feed.harvest()
    feed.harvest()
    assert feed.titles() == {"a": "New", "b": "New"}


@pytest.mark.parametrize(
    ("deletions", "selection"), [("no", ""), ("transient", ""), ("persistent", "&set=maps")]
)
def test_increment_notices_what_left_and_came_in_silence(feed, provider, deletions, selection):
    provider.pages = {FIRST + selection: old("abc"), "/?verb=Identify": identify(deletions)}
    feed.define_oai(provider, set=selection.removeprefix("&set="))
    feed.harvest()
    headers = "".join(f"<header><identifier>{x}</identifier></header>" for x in "abd")
    provider.pages |= {
        IDENTIFIERS + selection: oai(f"<ListIdentifiers>{headers}</ListIdentifiers>"),
        since().replace(FIRST, FIRST + selection): NO_MATCH,
        GET + "d": one("d").replace("</header>", "<setSpec>maps:sea</setSpec></header>"),
    }
    provider.asked()
    feed.harvest()
    assert sorted(feed.in_force()) == ["a", "b", "d"] and FIRST + selection not in provider.asked()


@pytest.mark.parametrize("stated", ["YYYY-MM-DD", "YYYY-MM-DDThh:mm:ssZ"])
@pytest.mark.parametrize("accepted", ["", "T00%3A00%3A00Z", None])
def test_from_takes_the_form_that_the_provider_accepts(feed, provider, stated, accepted):
    provider.pages = {FIRST: old("ab"), "/?verb=Identify": identify("persistent", stated)}
    feed.define_oai(provider)
    feed.harvest()
    provider.pages |= {since(): REFUSED, since("T00%3A00%3A00Z"): REFUSED}
    if accepted is None:
        provider.pages[FIRST] = oai_page({"a": "New", "b": "Old"})
    else:
        provider.pages[since(accepted)] = oai_page({"a": "New"})
    feed.harvest()
    assert feed.titles() == {"a": "New", "b": "Old"}


def test_record_that_is_kept_or_updated_still_gives_a_merged_pair_its_id(feed, provider):
    def page(names, size=None):
        mark = "<location><shelfLocator>MS 1</shelfLocator></location></dc>"
        return old(names, size=size).replace("</dc>", mark)

    provider.pages = {FIRST: page("ab")}
    args = {"collection_url": f"{provider.url}/", "metadata_prefix": "oai_dc"}
    feed.define("oai_xml", args, post_harvest="merge_records")
    feed.harvest()
    provider.pages = {FIRST: page("b", size=2)}
    assert "0 new, 0 changed, 0 withdrawn" in feed.harvest().out
    provider.pages = {FIRST: page("ab"), "/?verb=Identify": identify("persistent")}
    feed.harvest()
    provider.pages[since()] = page("a").replace("Old", "New")
    feed.harvest()
    assert feed.in_force()["a"]["title"] == ["New", "Old"]


def test_oai_record_without_its_metadata_keeps_its_last_good_form(feed, provider):
    provider.pages = {FIRST: old("abc")}
    feed.define_oai(provider, full_harvest=True)
    feed.harvest()
    provider.pages[FIRST] = old("abc").replace("<dc><title>Old</title></dc>", "", 1)
    assert "gives a without its metadata" in feed.harvest().err
    assert feed.titles() == dict.fromkeys("abc", "Old")


def define_offsets(feed, provider, names, page_size, total=None):
    def page(at):
        found = [{"id": name} for name in names[at : at + page_size]]
        return {"total": total or len(names), "results": found}

    provider.pages = {f"/?at={at}" if at else "/": page(at) for at in range(40)}
    paging = {"increment": 4, "query_param": "at", "result_count": "total"}
    args = {"collection_url": provider.url + "/", "record_selector": "results", "paging": paging}
    feed.define("json", args, fields={"id": {"path": "id"}})


@pytest.mark.parametrize(("page_size", "total"), [(3, None), (7, None), (4, 8), (4, 30)])
def test_offsets_go_by_what_arrives(feed, provider, page_size, total):
    define_offsets(feed, provider, "abcdefghij", page_size, total)
    assert "".join(record["id"] for record in feed.records()) == "abcdefghij"
    assert ("10 of its stated 30" in feed.result.err) == (total == 30)


def test_deletion_during_a_first_harvest_hides_no_record(feed, provider):
    define_offsets(feed, provider, "bcdefghij", 4)
    before = {"total": 10, "results": [{"id": name} for name in "abcd"]}
    provider.pages["/"] = (before, provider.pages["/"])
    feed.harvest()
    assert "".join(sorted(feed.in_force())) == "bcdefghij"


def test_pages_that_always_overlap_withdraw_nothing(feed, provider):
    define_offsets(feed, provider, "abcdefg", 4)
    feed.harvest()
    define_offsets(feed, provider, "abcddfg", 4)
    assert "6 of its stated 7" in feed.harvest().err and len(feed.in_force()) == 7


def test_short_listing_is_no_evidence_but_the_two_after_it_are(feed, provider):
    define_offsets(feed, provider, "abc", 4)
    feed.harvest()
    define_offsets(feed, provider, "ab", 4)
    provider.pages["/"] = (provider.pages["/"] | {"total": 3}, provider.pages["/"])
    provider.asked()
    assert "1 withdrawn" in feed.harvest().out and provider.asked().count("/") == 3


def test_second_listing_that_fails_withdraws_nothing(iiif, provider):
    iiif.harvest()
    publish_manifests(provider, 3, Title="New")
    provider.pages["/all"] = (provider.pages["/all"], 403)
    assert "could not be listed again" in iiif.harvest().err
    assert iiif.titles() == {"m0": "New", "m1": "New", "m2": "New", "m3": "Old"}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (500, "500"),
        (403, "403"),
        ("<!DOCTYPE html><html>Log in</html>", "HTML page"),
        ({"error": "busy"}, "not a IIIF manifest"),
        ('{"@id": "m3", "metadata": [', "is not JSON"),
    ],
)
def test_bad_item_keeps_its_last_good_form_and_is_reported(iiif, provider, answer, cause):
    iiif.harvest()
    publish_manifests(provider, 4, Title="New")
    provider.pages["/m3"] = answer
    result = iiif.harvest()
    assert "3 changed, 0 withdrawn" in result.out and "1 failed" in result.out
    assert iiif.titles() == {"m0": "New", "m1": "New", "m2": "New", "m3": "Old"}
    iiif.harvest("--offline")
    [status] = json.loads(iiif.warehouse.run("status", "--json").out)["collections"]
    [notice] = status["notices"]
    assert (notice["kind"], notice["address"]) == ("failed", f"{provider.url}/m3")
    assert cause in notice["message"] in result.err and status["record_count"] == 4


def test_item_must_be_gone_twice(iiif, provider):
    iiif.harvest()
    provider.pages |= {"/m0": (404, provider.pages["/m0"]), "/m1": 404}
    iiif.harvest()
    assert sorted(iiif.in_force()) == ["m0", "m2", "m3"]


@pytest.mark.parametrize(("count", "most"), [(4, 2), (30, 10), (60, 15)])
def test_large_share_of_bad_items_fails_the_harvest(iiif, provider, count, most):
    publish_manifests(provider, count)
    provider.pages |= {f"/m{n}": 403 for n in range(most)}
    assert f"{most} failed" in iiif.harvest().out
    provider.pages[f"/m{most}"] = 403
    assert f"{most + 1} of {count} items failed" in iiif.harvest(code=1).err
    assert f"{most + 1} failed" in iiif.harvest("--allow-failures", "--full").out


def test_provider_that_is_down_is_not_asked_for_every_item(iiif, provider):
    publish_manifests(provider, 2000)
    provider.pages |= {f"/m{n}": 503 for n in range(2000)}
    assert "answered 503" in iiif.harvest(code=1).err
    assert len(set(provider.asked())) < 500


@pytest.mark.parametrize("answer", [403, 404, "{"])
def test_bad_nested_collection_costs_none_of_its_records_and_shields_no_others(
    iiif, provider, answer
):
    provider.pages |= {
        "/all": {"collections": ["/left", "/right"]},
        "/left": {"collections": ["/deep"]},
        "/deep": {"manifests": ["/m0", "/m1"]},
        "/right": {"manifests": ["/m2", "/m3"]},
    }
    iiif.harvest()
    provider.pages |= {"/left": answer, "/right": {"manifests": ["/m2"]}}
    for _ in range(2):
        assert f"failed: {provider.url}/left" in iiif.harvest().err
        assert sorted(iiif.in_force()) == ["m0", "m1", "m2"]


def test_ragged_row_and_forbidden_thumbnail_page_cost_only_themselves(feed, provider):
    page = '<script type="application/ld+json">{"thumbnailUrl": "http://example.org/t"}</script>'
    rows = [f"{name},Old,{provider.url}/{name} " for name in "abcd"]
    provider.pages = {"/": "\n".join(["id,title,Record URL", *rows])}
    provider.pages |= {f"/{name}": page for name in "abcd"}
    feed.define("csv", {"urlpath": provider.url}, post_harvest="add_thumbnails")
    feed.harvest()
    provider.pages["/"] = provider.pages["/"].replace("a,Old", "a,New, too").replace(rows[3], "")
    provider.pages["/b"] = 403
    result = feed.harvest()
    assert "0 changed, 1 withdrawn" in result.out and "2 failed" in result.out
    assert "broken at line 2" in result.err and "/b answered 403" in result.err
    assert {x["thumbnail"] for x in feed.in_force().values()} == {"http://example.org/t"}


def test_blanks_and_empty_settings_do_what_their_writer_meant(feed, provider):
    publish_manifests(provider, 3)
    provider.pages["/all"] = {"manifests": [{"@id": f" {provider.url}/m0 \n"}, " /m1"]}
    args = {
        "collection_url": f" {provider.url}/all\n",
        "manifest_urls": [f" {provider.url}/m2 ", None, ""],
        "paging": {"pages_url": None},
        "wait": "",
    }
    empty = {"post_harvest": " ", "record_limit": "", "filters": {"id": {"include": []}}}
    feed.define("iiif_json", args, fields=ID | {"title": None}, **empty)
    assert [record["id"] for record in feed.records()] == ["m2", "m0", "m1"]

    provider.pages = {FIRST: old("a"), "/a.txt": "id\ttitle\n1\tA"}
    feed.define_oai(provider, set=" ", metadata_prefix="oai_dc ", full_harvest="")
    assert len(feed.records("--allow-removals")) == 1
    args = {"urlpath": f" {provider.url}/a.txt", "csv_kwargs": {"sep": "\t", "encoding": ""}}
    feed.define("csv", args)
    assert feed.records("--allow-removals") == [{"id": "1", "title": "A"}]


def test_request_that_waits_for_its_retry_holds_up_no_other(iiif, provider, monkeypatch):
    """Eight items fail until the last of 300 has been asked for."""
    monkeypatch.setattr("ingest.web.FIRST_PAUSE_SECONDS", 0.5)

    def busy_until_the_end(handler):
        if any(request[0] == "/m299" for request in provider.requests):
            return manifest(handler.path[1:])
        return 503

    publish_manifests(provider, 300)
    provider.pages |= {f"/m{n}": busy_until_the_end for n in range(8)}
    assert [record["id"] for record in iiif.records()] == [f"m{n}" for n in range(300)]


def test_status_and_the_report_show_failed_items_and_repairs(feed, provider):
    page = oai_page({"a": "A\x0bB", "b": "B", "<b>c": "C"}).replace("<b>c", "&lt;b>c")
    provider.pages = {FIRST: page.replace("<dc><title>C</title></dc>", "")}
    args = {"collection_url": f"{provider.url}/", "metadata_prefix": "oai_dc"}
    feed.define("oai_xml", args, config="things")
    assert "1 failed, 1 repaired" in feed.harvest().out
    status = feed.warehouse.run("status").out
    assert f"repaired: {provider.url}{FIRST} is not well-formed XML (PCDATA invalid" in status
    assert "gives <b>c without its metadata" in status
    feed.map_with("")
    feed.transform()
    report = (feed.root.parent.parent / "out/report-test-things.html").read_text()
    assert "is not well-formed XML" in report and "gives &lt;b&gt;c without" in report
