"""Faults that make a live record look gone, or a gone one live."""

import csv
import io
from contextlib import closing
from types import SimpleNamespace

import pytest

from ingest.collections.harvest.client import Client
from ingest.collections.harvest.documents import json_text, parse_html, parse_json, parse_xml
from ingest.collections.harvest.drivers.tables import Table
from ingest.collections.harvest.drivers.visit import Visit
from ingest.collections.harvest.spool import RECORD, Spool
from tests.support.lists import (
    FIRST,
    GET,
    IDENTIFIERS,
    NEXT,
    NO_MATCH,
    UNKNOWN,
    define_offsets,
    old,
    one,
    since,
)
from tests.support.provider import manifest, oai, oai_header, publish_manifests

XML = {"record_selector": {"path": "i"}, "fields": {"id": {"path": "."}}}
TABLE = "id,title,note\n" + "".join(f"{name},Old,Note\n" for name in "abcdef")


def names(feed):
    return "".join(sorted(feed.in_force()))


@pytest.mark.parametrize(
    "fault",
    [
        {"/m3": {"@type": "sc:Manifest"}},
        {"/m3": lambda handler: handler.answer(302, headers={"Location": "http://[x"})},
        {"/all": {"manifests": ["/m0", "/m1", "/m2", "http://[x/m3"]}},
        {"/all": {"manifests": ["/m0", "/m1", "/m2", {"label": "No id"}]}},
    ],
)
def test_garbled_manifest_or_reference_keeps_its_record(iiif, provider, fault):
    iiif.harvest()
    provider.pages |= fault
    for _ in range(2):
        assert "1 kept" in iiif.harvest().out and names(iiif) == "m0m1m2m3"


@pytest.mark.parametrize("entry", [{}, "error", {"error": "denied"}, None])
def test_garbled_entry_keeps_its_record_and_is_no_record_itself(feed, provider, entry):
    define_offsets(feed, provider, "abc", 4)
    feed.harvest()
    provider.pages["/"]["results"][1] = entry
    for _ in range(2):
        assert "incomplete" in feed.harvest().err and names(feed) == "abc"
    feed.warehouse.run("reset", "collections", "--yes")
    feed.harvest()
    assert names(feed) == "ac"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (TABLE[:-18], "ends in mid-row"),
        (TABLE[:-14], "ends in mid-row"),
        (TABLE[:-12], "without a line break"),
        (TABLE.replace("b,Old", 'b,"Old').replace("e,Old", 'e,Old"'), "rows up to line 6"),
        (TABLE.replace("b,Old", 'b,"Old').replace("Note\nd", 'Note"\nd'), "rows up to line 4"),
        (TABLE.replace("b,Old,Note", 'b,Old,"Note').replace("d,Old", 'd,Old"'), "up to line 5"),
        (TABLE.replace("e,Old", "b,New"), "now gives the id 'b' for two records"),
        (TABLE.replace("e,Old", 'e,"Old'), "broken at line 6"),
        (TABLE.replace("e,Old", 'e,"Old" 2'), "broken at line 6"),
        (TABLE.replace("e,Old", "e,Caf\xe9").encode("latin-1"), "line 6: it is not in utf-8"),
        (TABLE.replace("e,Old", ",Old"), "1 new record without an id"),
        (TABLE + "<br />Warning: slow\n", "broken at line 8"),
    ],
)
def test_broken_row_costs_no_record(feed, provider, table, cause):
    provider.pages["/"] = (TABLE, table)
    feed.define("csv", {"urlpath": provider.url})
    feed.harvest()
    for _ in range(2):
        result = feed.harvest()
        assert cause in result.err and "0 new, 0 changed, 0 withdrawn" in result.out


def read_table(content, after=b""):
    """Return the rows of a table and its visit, with the rows of an earlier one held."""
    with closing(Spool()) as spool:
        for body in filter(None, (after, content)):
            spool.run("insert into held select * from items")
            spool.run("delete from items")
            visit = Visit(SimpleNamespace(spool=spool), None)
            rows = list(Table(visit, "table", "utf-8", delimiter=",").rows(body, "id"))
            for row in rows:
                spool.add(RECORD, "", json_text(row))
    return rows, visit


@pytest.mark.parametrize("header", ["id,title,note", "title,note,id"])
@pytest.mark.parametrize("end", ["\n", ""])
def test_table_that_is_cut_within_any_row_is_in_doubt(header, end):
    whole = f'{header}\n12,"A, b",كتاب\n13,"Two\nlines",Note\n14,,Last{end}'.encode()
    all_rows, _ = read_table(whole)
    row_ends = {whole.index(text) + 1 for text in (b"\n13", b"\n14")}
    # A file that never had a final line break also looks whole when it is cut just before one.
    unnoticed = row_ends | ({len(whole) - 1} if end else {n - 1 for n in row_ends})
    for length in range(len(header) + 2, len(whole)):
        rows, visit = read_table(whole[:length], after=whole)
        assert rows == all_rows[: len(rows)] and visit.is_whole == (length in unnoticed), length


@pytest.mark.parametrize(
    ("before", "now"),
    [
        (TABLE, TABLE + "g,Typed,No line break"),
        (TABLE, TABLE.replace("b,Old,Note\n", "").rstrip()),
        (TABLE.rstrip(), TABLE[:-12]),
        (TABLE.rstrip(), TABLE.rstrip() + "s"),
        (TABLE, TABLE.replace("b,Old", 'b,"Old, worn\nc, d"')),
        (TABLE, TABLE.replace("b,Old", 'b,"Cairo,Egypt\nOld Basra,Iraq"')),
        (TABLE, TABLE.replace("b,Old,Note", 'b,Old,"Note\n\nc,1\nd"')),
    ],
)
def test_sound_table_is_not_taken_for_a_broken_one(before, now):
    rows, visit = read_table(now.encode(), after=before.encode())
    assert rows == list(csv.DictReader(io.StringIO(now))) and visit.notices == []


def test_rows_that_stray_quotes_join_are_noticed_in_a_first_harvest():
    rows, visit = read_table(b'id,by,title\na,"X, Y","Old\nb,,Old\nc,X",Old\nd,,Old\n')
    assert [row["id"] for row in rows] == ["b", "d"] and {"a", "c"} <= visit.failed_ids


@pytest.mark.parametrize(
    "fault",
    [
        {"/m3": manifest("m1", Title="Old")},
        {"/m0": manifest("m1", Title="Other")},
        dict.fromkeys(["/m0", "/m3"], manifest("same", Title="Other")),
        {"/all": {"manifests": ["/new", "/m0", "/m1", "/m2", "/m3"]}, "/new": manifest("m1")},
    ],
)
def test_manifest_that_takes_anothers_id_costs_neither_record(iiif, provider, fault):
    iiif.harvest()
    provider.pages |= fault
    for _ in range(2):
        result = iiif.harvest()
        assert "0 new, 0 changed, 0 withdrawn" in result.out
        assert "has the id of another record" in result.err
    provider.pages["/m2"] = manifest("renamed")
    assert "1 new, 0 changed, 1 withdrawn" in iiif.harvest().out


def test_rows_may_leave_out_their_last_cells(feed, provider):
    provider.pages["/"] = "id,title,note\na,Old\nb,Old,Note\nc"
    feed.define("csv", {"urlpath": provider.url})
    assert len(feed.records()) == 3 and "0 failed" in feed.result.err


@pytest.mark.parametrize("end", ['<a href="/', "", "<a>XML</a></html>"])
def test_page_of_links_that_is_cut_or_garbled_withdraws_only_what_is_gone(feed, provider, end):
    start = '<html><a href="/a">XML</a><a href="/b">XML</a>'
    provider.pages = {f"/{name}": f"<doc><i>{name}</i></doc>" for name in "abcd"}
    provider.pages["/"] = start + '<a href="/c">XML</a><a href="/d">XML</a></html>'
    args = {
        "collection_url": provider.url,
        "paging": {"link_text": "XML", "base_url": provider.url},
    }
    feed.define("xml", args, fields={"id": {"path": "i"}})
    feed.harvest()
    provider.pages |= {"/": start + end, "/d": 410}
    assert "incomplete" in feed.harvest().err and names(feed) == "abc"


def test_empty_page_in_mid_list_is_not_the_end(feed, provider):
    provider.pages = {f"/{n}": f"<feed><i>{n}</i></feed>" for n in (1, 2, 3)}
    provider.pages |= dict.fromkeys(["/4", "/5"], provider.pages["/3"])
    feed.define(
        "xml", {"collection_url": provider.url + "/{offset}", "paging": {"increment": 1}}, **XML
    )
    assert len(feed.records()) == 3
    provider.pages["/2"] = "<feed/>"
    assert "/2 has no new records" in feed.harvest(code=1).err

    publish_manifests(provider, 2)
    provider.pages |= {f"/{n}": {"items": [f"{provider.url}/m{n // 2}"]} for n in (0, 2)}
    provider.pages["/1"] = {"items": []}
    ranges = {"pages_url": provider.url + "/{offset}", "limit": 1, "page_data": "items"}
    feed.define("iiif_json_v3", {"paging": ranges})
    assert "/1 has no records, though the next page has" in feed.harvest(code=1).err


def test_entries_are_known_by_their_ids_whatever_else_they_hold(feed, provider):
    def ranked(listed):
        define_offsets(feed, provider, listed, 4)
        for rank, page in enumerate(provider.pages.values()):
            page["results"] = [
                x | {"rank": rank} for x in page["results"] or [{"id": x} for x in listed[4:]]
            ]

    ranked("abcdefgh")
    assert "8 new" in feed.harvest().out and len(provider.asked()) == 3
    ranked("abcddfgh")
    assert "incomplete" in feed.harvest().err and names(feed) == "abcdefgh"


def test_total_that_is_one_too_high_at_the_end_of_a_page(feed, provider):
    define_offsets(feed, provider, "abcdefgh", 4, total=9.0)
    assert "8 of its stated 9" in feed.harvest().err


def test_wrong_byte_or_raw_tab_in_json_costs_no_record(feed, provider):
    feed.offer(provider, [{"id": "a", "title": "A"}])
    provider.pages["/things"] = b'{"records": [{"id": "a", "title": "Caf\xe9\tlife"}]}'
    assert feed.records() == [{"id": "a", "title": "Caf\ufffd\tlife"}]
    assert "1 repaired" in feed.result.err


@pytest.mark.parametrize(
    ("charset", "body", "title", "is_repaired"),
    [
        ("windows-1256", "<t>كتاب</t>".encode("cp1256"), "كتاب", False),
        ('"ISO-8859-1"', b'<?xml version="1.0" encoding="UTF-8"?><t>Caf\xe9</t>', "Café", False),
        ("ISO-8859-1", b"<t>Caf\xe9 & bar</t>", "Café & bar", True),
        ("ISO-8859-1", "<t>كتاب</t>".encode(), "كتاب", False),
        ("ISO-8859-1", "<t>كتاب".encode() + b"\xe9</t>", "كتاب\ufffd", True),
        ("ISO-8859-1", b'<?xml version="1.0" encoding="cp1256"?><t>\xc8 &</t>', "ب &", True),
        ("unheard-of", b"<t>Caf\xe9</t>", "Caf\ufffd", True),
        ("ISO-8859-9", '{"t": "Ağa"}'.encode("iso-8859-9"), "Ağa", False),
    ],
)
def test_servers_charset_counts_unless_the_document_shows_another(
    provider, charset, body, title, is_repaired
):
    def parse(body):
        return parse_json(body)["t"] if body.startswith(b"{") else parse_xml(body).text

    headers = {"Content-Type": f"text/plain; charset={charset}"}
    provider.pages["/"] = (lambda handler: handler.answer(200, body, headers), 404)
    with closing(Spool()) as spool, closing(Client(spool, ["127.0.0.1"], 0, "", [])) as client:
        for _ in "fetched", "resumed":
            assert client.get(provider.url, parse) == title
        assert bool(client.repairs) == is_repaired


def test_page_of_links_is_read_as_utf8_without_saying_so():
    assert parse_html("<a>نص</a>".encode()).findtext(".//a") == "نص"


@pytest.mark.parametrize("fault", [{}, {GET + "d": 503}, {GET + "a": 503}], ids=str)
def test_oai_list_that_stops_early_is_found_out_by_get_record(feed, provider, monkeypatch, fault):
    monkeypatch.setattr("ingest.collections.harvest.gathering.MOST_ASKED_FOR", 2)
    provider.pages = {FIRST: old("abcdefg")} | {GET + name: one(name) for name in "abcdefg"}
    feed.define_oai(provider, full_harvest=True)
    feed.harvest()
    provider.pages |= {FIRST: old("abc"), **fault}
    assert "incomplete" in feed.harvest("--allow-removals").err and names(feed) == "abcdefg"


def test_short_list_of_identifiers_is_checked_against_the_records(feed, provider):
    provider.pages = {FIRST: old("abc"), since(): NO_MATCH}
    provider.pages[IDENTIFIERS] = oai(f"<ListIdentifiers>{oai_header('a', '')}</ListIdentifiers>")
    feed.define_oai(provider)
    for _ in range(2):
        feed.harvest()
    assert names(feed) == "abc"
    provider.pages = {FIRST: old("ab", "t"), NEXT + "t": NO_MATCH}
    assert "noRecordsMatch in mid-list" in feed.harvest().err and names(feed) == "abc"


def test_records_that_an_undo_restores_are_asked_for_like_any_other(feed, provider):
    provider.pages = {FIRST: old("abcd")}
    feed.define_oai(provider, full_harvest=True)
    feed.harvest()
    provider.pages = {FIRST: old("ab")}
    feed.harvest()
    feed.warehouse.run("undo", "collections", "test", "things", "--yes")
    assert "put back by an undo" in feed.warehouse.run("status").out
    provider.pages |= {GET + "a": one("a"), GET + "c": one("c"), GET + "d": UNKNOWN}
    feed.harvest()
    assert names(feed) == "abc"


def test_label_never_replaces_the_field_that_the_catalog_keys_on(feed, provider):
    provider.pages = {f"/{name}": manifest(name, URI="Same") for name in "ab"}
    fields = {"id": {"path": "label", "name_in_dataframe": "uri"}, "uri": {"path": "@id"}}
    feed.define(
        "iiif_json", {"manifest_urls": [provider.url + x for x in provider.pages]}, fields=fields
    )
    feed.harvest()
    assert names(feed) == "ab"
