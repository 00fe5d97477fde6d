"""How raw records become flat ones, and what filters and steps make of those."""

import csv
import json
from html import escape
from pathlib import Path

import pytest

from ingest.collections.harvest.drivers.custom_xml import CustomXml
from ingest.collections.settings import Section
from tests.support.files import full, line
from tests.support.provider import manifest, oai_page


def test_iiif_labels_and_values_of_every_shape(feed, provider):
    rows = [
        {"label": "Author(s)/Scribe", "value": {"@value": "<b>No language</b>"}},
        {"label": "Author(s)/Scribe", "value": ["Second", {"@value": "Dritte", "@language": "de"}]},
        {
            "label": [
                {"@value": "Titel", "@language": "de"},
                {"@value": "Title", "@language": "en"},
            ],
            "value": 7,
        },
        {"label": None, "value": {"@id": "urn:a", "label": "Named"}},
    ]
    provider.pages["/m"] = manifest("m") | {
        "metadata": rows,
        "label": "Overridden",
        "seeAlso": [{"a": 1}, {"a": 2}],
    }
    fields = {
        "id": {"path": "@id"},
        "title": {"path": "label"},
        "also": {"path": "seeAlso[*]"},
        "no": {"path": "x"},
    }
    feed.define("iiif_json", {"manifest_urls": [f"{provider.url}/m"]}, fields=fields)
    assert feed.records() == [
        {
            "id": "m",
            "also": [{"a": 1}, {"a": 2}],
            "authorsscribe": ["<b>No language</b>", "Second"],
            "authorsscribe_de": ["Dritte"],
            "title": ["7"],
            "unlabelled": ["urn:a", "Named"],
        }
    ]
    assert "1 record with no 'no'" in feed.result.err


@pytest.mark.parametrize("driver", ["iiif_json", "iiif_json_v3"])
def test_label_named_id_does_not_replace_the_id(feed, provider, driver):
    provider.pages = {f"/{name}": manifest(name, ID="MS 7") for name in "ab"}
    args = {"manifest_urls": [provider.url + path for path in provider.pages]}
    feed.define(driver, args, fields={"id": {"path": "@id"}})
    assert feed.records() == [{"id": name, "metadata_id": ["MS 7"]} for name in "ab"]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<i>Beowulf</i> and its critics", "Beowulf and its critics"),
        ("<i>Beowulf</i>", "Beowulf"),
        ("<i>Beowulf</i> <b>now</b>", "Beowulf now"),
        ("<persName>Bede</persName>'s H<sub>2</sub>O", "Bede's H2O"),
        ("<p>One.</p><p>Two<br/>lines.</p>", "One. Two lines."),
        ("<!-- note -->Plain", "Plain"),
    ],
)
def test_text_around_markup_is_kept(feed, provider, markup, text):
    marc = (
        f'<record><datafield tag="245"><subfield code="a">{markup}</subfield></datafield></record>'
    )
    page = oai_page({"a": markup, "b": "MARC"}).replace("<dc><title>MARC</title></dc>", marc)
    provider.pages = {"/?verb=ListRecords&metadataPrefix=oai_dc": page}
    provider.pages["/"] = f"<feed><item><title>{markup}</title></item></feed>"
    feed.define_oai(provider)
    plain, catalogued = feed.records()
    assert plain["title"] == catalogued["245_a"] == [text]
    selection = {"record_selector": {"path": "item"}, "fields": {"id": {"path": "title"}}}
    feed.define("xml", {"collection_url": provider.url}, **selection)
    assert feed.records("--limit", 1) == [{"id": text}]


DIM = """<dim><field mdschema="dc" element="title" lang="en">Map</field>
    <field mdschema="dc" element="date" qualifier="issued">1901</field>
    <field mdschema="local" element="title">Shelf 2</field></dim>"""
XOAI = """<metadata><element name="dc">
    <element name="title"><element name="en"><field name="value">Map</field></element></element>
    <element name="date"><element name="issued"><element name="none">
        <field name="value">1901</field><field name="authority">a1</field>
    </element></element></element></element>
    <element name="local"><element name="title"><element name="none">
        <field name="value">Shelf 2</field></element></element></element>
    <element name="others"><field name="handle">1/2</field></element></metadata>"""


@pytest.mark.parametrize(
    ("payload", "more"),
    [(DIM, {}), (XOAI, {"date_issued_authority": ["a1"], "others_handle": ["1/2"]})],
    ids=["dim", "xoai"],
)
def test_dspace_keys_come_from_attributes(feed, provider, payload, more):
    page = oai_page({"a": "A"}).replace("<dc><title>A</title></dc>", payload)
    provider.pages = {"/?verb=ListRecords&metadataPrefix=oai_dc": page}
    feed.define_oai(provider)
    assert feed.records() == [
        {"id": "a", "title": ["Map"], "date_issued": ["1901"], "local_title": ["Shelf 2"], **more}
    ]


def test_wrapper_around_the_payload_keeps_its_own_texts(feed, provider):
    page = oai_page({"a": "A"}).replace("<dc>", "<mets><rights>Open</rights><data><dc>")
    provider.pages = {
        "/?verb=ListRecords&metadataPrefix=oai_dc": page.replace("</dc>", "</dc></data></mets>")
    }
    feed.define_oai(provider)
    assert feed.records() == [{"id": "a", "title": ["A"], "rights": ["Open"]}]


def test_each_xml_record_is_a_document_of_its_own(feed, provider):
    item = "<item><id>{}</id><t> &lt;b&gt;A&lt;/b&gt;&#13;\nB &amp;amp; C <x>after</x></t><t/><t k='v'>D</t></item>"
    provider.pages["/"] = f"<feed>{item.format(1)}{item.format(2)}</feed>"
    fields = {"id": {"path": "//id"}, "t": {"path": "t"}, "k": {"path": "/item/t/@k"}}
    feed.define(
        "xml", {"collection_url": provider.url}, record_selector={"path": "item"}, fields=fields
    )
    assert feed.records() == [{"id": name, "t": ["A B & C after", "D"], "k": "v"} for name in "12"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("<p>one</p><P class='x'>two<br>three</P>", "one two three"),
        ("H<sub>2</sub>O<o:p></o:p><!-- note --> &eacute; &#233;", "H2O é é"),
        ("?a=1&copy=2&notable; a<b and c", "?a=1&copy=2&notable; a<b and c"),
        ("<Untitled>", "<Untitled>"),
        ("<Map of Cairo>", "<Map of Cairo>"),
        ("<i>Plate</i> 2: <A view> <Title page> <Map>", "Plate 2: <A view> <Title page> <Map>"),
    ],
)
def test_only_html_is_taken_out_of_a_text(written, meant):
    args = {"collection_url": "http://127.0.0.1/"}
    metadata = {"record_selector": {"path": "i"}, "fields": {"title": {"path": "."}}}
    driver = CustomXml(Section(Path(), args), Section(Path(), metadata))
    assert driver.read(f"<i>{escape(written)}</i>") == {"title": meant}


def test_linked_document_gains_a_harvest_url_without_a_namespace(feed, provider):
    provider.pages = {
        "/": "<a href='/1'>XML</a><a href='/2'>Other</a>",
        "/1": "<TEI xmlns='urn:tei'/>",
    }
    args = {
        "collection_url": provider.url,
        "paging": {"link_text": "XML", "base_url": provider.url},
    }
    feed.define("xml", args, fields={"id": {"path": "harvest_url"}})
    assert feed.records() == [{"id": f"{provider.url}/1"}]


def test_filters_look_at_elements_and_repeats_are_reported(feed, provider, home):
    records = [
        {"id": ["a", "x"], "tags": ["keep", "other"], "n": 0, "flag": False, "title": "=1+1"},
        {"id": "b", "tags": ["keep", "drop"]},
        {"id": "c", "tags": "Keep"},
        {"id": "d"},
        {"id": "a", "tags": "keep"},
    ]
    provider.pages["/"] = {"found": records}
    fields = {name: {"path": name, "optional": True} for name in records[0]}
    filters = {"tags": {"include": ["keep"], "exclude": ["drop", "never"]}}
    feed.define(
        "json",
        {"collection_url": provider.url, "record_selector": "found"},
        fields=fields,
        filters=filters,
    )
    assert feed.records() == [records[0] | {"id": "a"}]
    assert (
        "5 found, 1 new, 0 changed, 0 withdrawn, 3 filtered out, 1 repeated, 0 failed"
        in feed.result.err
    )
    assert "an id that came before, such as 'a'" in feed.result.err

    for name in "out.json", "out.csv":
        feed.harvest("--output", name, "--unfiltered")
    assert json.loads((home / "out.json").read_text())[3] == dict.fromkeys(fields) | {"id": "d"}
    first = next(csv.DictReader((home / "out.csv").read_text().splitlines()))
    assert first == {
        "id": "a",
        "flag": "false",
        "n": "0",
        "tags": '["keep","other"]',
        "title": "'=1+1",
    }


def test_records_without_a_thumbnail_are_kept_and_reported(feed, provider):
    page = '<html><script type="application/ld+json">{"thumbnailUrl": "http://example.org/1.jpg"}</script></html>'
    rows = "".join(f"{provider.url}/{n},{section}\n" for n, section in enumerate("AAAB"))
    provider.pages = {
        "/all.csv": f"\ufeffRecord URL,section\r\n{rows}",
        "/0": page,
        "/1": "<p>None</p>",
    }
    metadata = {
        "fields": {"id": {"name_in_dataframe": "Record URL"}},
        "filters": {"section": {"include": "A"}},
    }
    feed.define(
        "csv", {"urlpath": f"{provider.url}/all.csv"}, post_harvest="add_thumbnails", **metadata
    )
    for options in [], ["--offline"]:
        assert [record.get("thumbnail") for record in feed.records(*options)] == [
            "http://example.org/1.jpg",
            None,
            None,
        ]
        assert "2 records with no thumbnail" in feed.result.err
    assert sorted(provider.asked()) == ["/0", "/1", "/2", "/all.csv"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"id|title\n1|a\n", "has no column 'id'"),
        (b"id,title\n1,a,b\n", "broken at line 2"),
        (b'id,"title\n1,a\n', "broken at line 1"),
        (b"id,title\n1,caf\xe9\n", "csv_kwargs.encoding"),
    ],
)
def test_unreadable_csv_gets_its_cause(feed, home, content, cause):
    (home / "local.csv").write_bytes(content)
    feed.define("csv", {"urlpath": "local.csv"})
    assert cause in feed.harvest(code=1).err


@pytest.mark.parametrize("content", ['title;"id"\r\nA, b;1\r\n', "\ufeffid\ttitle\n1\tA, b\n"])
def test_csv_may_be_saved_with_semicolons_or_tabs(feed, home, content):
    (home / "local.csv").write_text(content)
    feed.define("csv", {"urlpath": "local.csv"})
    assert feed.records("--limit", 5) == [{"id": "1", "title": "A, b"}]


def test_hathi_trust_reads_our_own_tables_and_the_models_show_the_records(feed, warehouse):
    feed.define("hathi_trust", {"htids": ["a.2", "no.such"]})
    assert "has no hf yet" in feed.harvest(code=1).err
    lines = [line("a.1", ht_bib_key="000000010", lang="ara"), line("a.2"), line("a.3", lang="ara")]
    warehouse.update(full("0301"), lines)
    assert "collection_records" not in warehouse.column(
        "select table_name from information_schema.tables"
    )
    [volume] = feed.records()
    assert (volume["title"], volume["volume_url"]) == (
        "Tide tables",
        "https://hdl.handle.net/2027/a.2",
    )
    assert "hf has no htid no.such" in feed.result.err

    feed.define("hathi_trust", {"record_numbers": ["NUMBER"]})
    path = feed.root.with_name("test.yaml")
    path.write_text(path.read_text().replace("NUMBER", "000000010"))
    assert [volume["htid"] for volume in feed.records("--allow-removals")] == ["a.1"]
    feed.define("hathi_trust", {"filter": {"language": "ara", "years": "1900-1999"}})
    assert [volume["htid"] for volume in feed.records()] == ["a.1", "a.3"]

    warehouse.dbt("build", "--selector", "collections")
    assert sorted(warehouse.column("select record_id from collection_records")) == ["a.1", "a.3"]
