"""Each driver on what real providers send, under DLME's own catalog entries."""

import json
import shutil
from datetime import UTC, datetime

from lxml import etree

from ingest.collections.harvest.post_harvest import Record, merge_records
from tests.support.provider import DATA, needs_real_responses, oai, oai_page, real_entry

pytestmark = needs_real_responses
LIST = "/oai?verb=ListRecords&"


def define(feed, provider_name, name, **args):
    entry = real_entry(provider_name, name)
    entry["args"] |= args
    feed.define_entry(entry)
    return entry


def serve_oai(provider, prefix, *pages):
    """Serve real pages under their own tokens, and end the list after the last."""
    path = f"{LIST}metadataPrefix={prefix}"
    for page in pages:
        provider.pages[path] = DATA / "oai" / page
        token = etree.parse(DATA / "oai" / page).findtext(".//{*}resumptionToken")
        path = f"{LIST}resumptionToken={token}"
    provider.pages[path] = oai_page({})


def test_every_provider_file_parses_and_one_entry_blocks_no_other(warehouse, home):
    for folder in "catalogs", "catalogs_extra":
        (home / "catalogs").mkdir(exist_ok=True)
        for path in (DATA / folder).iterdir():
            shutil.copyfile(path, home / "catalogs" / path.name)
    result = warehouse.run("catalog", "--catalog", "catalogs/catalog.yaml", code=1)
    assert len({line.split()[0] for line in result.out.splitlines()}) == 20
    assert len(result.out.splitlines()) == 52 and "near-east-egyptian" in result.out
    [mistake] = [line for line in result.err.splitlines()[1:] if "no such file" not in line]
    assert mistake.endswith(
        "brooklyn.yaml: sources.arts-of-the-islamic-world.args.paging.page_data is missing."
    )


def test_oai_marc_loses_no_subfield(feed, provider):
    serve_oai(provider, "oai_marc21", "csic_marc21.xml")
    feed.define(
        "oai_xml", {"collection_url": f"{provider.url}/oai", "metadata_prefix": "oai_marc21"}
    )
    records = feed.records()
    subfields = etree.parse(DATA / "oai/csic_marc21.xml").iterfind(".//{*}subfield")
    assert len(records) == 182 and records[0]["leader"] == ["08133ntm a2200889 i 4500"]
    assert sorted(
        v for r in records for key, values in r.items() if "_" in key for v in values
    ) == sorted(text for subfield in subfields if (text := (subfield.text or "").strip()))


def test_oai_mods_keeps_every_leaf_and_merges_by_shelf_mark(feed, provider):
    serve_oai(provider, "mods_no_ocr", "qnl_mods.xml")
    define(feed, "qnl", "qnl", collection_url=f"{provider.url}/oai", wait=0)
    unmerged, merged = feed.records("--unfiltered"), feed.records("--offline")
    page = etree.parse(DATA / "oai/qnl_mods.xml")
    for key, path in {
        "subject_name_namePart": "{*}subject/{*}name/{*}namePart",
        "originInfo_dateIssued": "{*}originInfo/{*}dateIssued",
    }.items():
        expected = [
            text for e in page.iterfind(f".//{{*}}mods/{path}") if (text := (e.text or "").strip())
        ]
        assert [value for record in unmerged for value in record.get(key, [])] == expected != []
    assert (
        len(merged)
        == len({record["location_shelfLocator"][0] for record in unmerged})
        < len(unmerged)
    )
    assert merged[0]["id"] == unmerged[0]["id"] and len(merged[0]["title"]) > len(
        unmerged[0]["title"]
    )


def test_merging_real_records_joins_lists_in_order():
    rows = json.loads((DATA / "post_harvest/qnl_unmerged.json").read_text())
    titles = rows[0]["title"] + rows[1]["title"]
    first = next(merge_records([Record(row["id"], dict(row), ()) for row in rows], None))
    assert (first.fields["id"], first.fields["title"]) == (rows[0]["id"], titles)


def test_oai_follows_tokens_skips_deletions_and_fails_on_an_expired_token(feed, provider):
    pages = [f"zenodo_page{n}.xml" for n in (1, 2, 3)]
    serve_oai(provider, "oai_dc", *pages)
    args = {"collection_url": f"{provider.url}/oai", "metadata_prefix": "oai_dc"}
    feed.define("oai_xml", args | {"allow_expiration": True, "full_harvest": True})
    headers = [
        h for page in pages for h in etree.parse(DATA / "oai" / page).iterfind(".//{*}header")
    ]
    live = [header.findtext("{*}identifier") for header in headers if not header.get("status")]
    assert [record["id"] for record in feed.records()] == live and len(live) < len(headers)
    second = provider.asked()[1]
    provider.pages[second] = lambda h: h.answer(
        422, (DATA / "oai/zenodo_bad_token.xml").read_bytes()
    )
    assert f"{second} answered badResumptionToken" in feed.harvest(code=1).err
    assert sorted(feed.in_force()) == sorted(live)
    no_match = (DATA / "oai/zenodo_no_records_match.xml").read_bytes()
    provider.pages[second] = lambda h: h.answer(422, no_match)
    assert "noRecordsMatch after" in feed.harvest(code=1).err
    provider.pages = {
        f"{LIST}metadataPrefix=oai_dc&from={datetime.now(UTC).date()}": provider.pages[second],
        f"{LIST}metadataPrefix=oai_dc": oai_page(dict.fromkeys(live, "Title")),
        "/oai?verb=Identify": oai("<Identify><deletedRecord>persistent</deletedRecord></Identify>"),
    }
    feed.define("oai_xml", args | {"allow_expiration": True})
    feed.harvest()
    provider.asked()
    assert "0 new, 0 changed, 0 withdrawn" in feed.harvest().out and len(provider.asked()) == 2


def test_oai_fetches_one_record_as_a_preview(feed, provider):
    provider.pages["/oai?verb=GetRecord&metadataPrefix=mods&identifier=a%2F1"] = (
        DATA / "oai/qnl_getrecord.xml"
    )
    feed.define(
        "oai_xml",
        {"collection_url": f"{provider.url}/oai", "metadata_prefix": "mods"},
        identifier="a/1",
    )
    assert len(feed.records()) == 1 and "preview" in feed.result.err


def test_iiif_follows_nested_collections_through_the_official_fixtures(feed, provider):
    official = "http://iiif.io/api/presentation/2.1/example/fixtures"
    for path in (DATA / "iiif_v2/official").rglob("*.json"):
        name = path.relative_to(DATA / "iiif_v2/official")
        provider.pages[f"/{name}"] = path.read_text().replace(official, provider.url)
    provider.pages["/top"] = (
        (DATA / "iiif_v2/nested_collection.json").read_text().replace(official, provider.url)
    )
    feed.define(
        "iiif_json", {"collection_url": f"{provider.url}/top"}, fields={"id": {"path": "@id"}}
    )
    records = {record["id"].split("/")[-2]: record for record in feed.records()}
    assert len(records) == len(list((DATA / "iiif_v2/official").glob("*/manifest.json")))
    assert records["2"]["date"] == ["some date"]
    assert records["3"]["date_fr"] == ["quelquetemps"] and records["3"]["date_en"] == ["some data"]
    assert records["4"]["date"] == ["some date", "some other date"]


def test_iiif_keeps_the_order_of_listed_manifests(feed, provider):
    names = ["stanford", "bodleian", "loc_eltaher", "europeana", "harvard_art", "ecodices"]
    provider.pages = {f"/{name}": DATA / f"iiif_v2/{name}.json" for name in names}
    define(
        feed,
        "gottingen",
        "museum_objects",
        manifest_urls=[f"{provider.url}/{name}" for name in names],
    )
    records = feed.records()
    assert [record["id"] for record in records] == [
        json.loads(p.read_text())["@id"] for p in provider.pages.values()
    ]
    assert "date-statement" in records[1]


def test_iiif_v3_keeps_languages_and_bears_a_missing_thumbnail(feed, provider):
    page = json.loads((DATA / "iiif_v3/aub_collection_page.json").read_text())
    page["items"][0]["id"], page["items"][1]["id"] = (
        f"{provider.url}/aub",
        f"{provider.url}/bodleian",
    )
    del page["items"][1]["thumbnail"]
    provider.pages = {"/0/2": page, "/2/2": {"items": []}}
    provider.pages |= {
        "/aub": DATA / "iiif_v3/aub_manifest.json",
        "/bodleian": DATA / "iiif_v3/bodleian.json",
    }
    paging = {"pages_url": provider.url + "/{offset}/{limit}", "page_data": "items", "limit": 2}
    define(feed, "aub", "posters", collection_url=provider.url, paging=paging)
    aub, bodleian = feed.records()
    assert aub["title"] == aub["title_en"] + aub["title_ar"] + aub["title_fr"]
    assert aub["authors"] == ["Theo"] and aub["thumbnail"].endswith("ark86073b3hd1k/thumb.jpg")
    assert "thumbnail" not in bodleian and len(bodleian["contributor"]) == 2


def test_json_pages_by_number_and_filters_on_list_elements(feed, provider):
    first = json.loads((DATA / "json/loc_persian_page1.json").read_text())
    results = first["content"]["results"]
    for number, path in enumerate(["", "&sp=2", "&sp=3", "&sp=4"]):
        provider.pages[f"/?fo=json{path}"] = {
            "pagination": first["pagination"],
            "content": {"results": results[number::4]},
        }
    entry = define(feed, "loc", "abdul-hamid-books", collection_url=f"{provider.url}/?fo=json")
    entry["metadata"]["filters"] = {"language": {"include": ["arabic"]}}
    feed.define_entry(entry)
    wanted = {result["id"] for result in results if "arabic" in result.get("language", [])}
    assert {record["id"] for record in feed.records()} == wanted != set()
    assert f"100 found, {len(wanted)} new" in feed.result.err and len(provider.asked()) == 4


def test_json_pages_by_offset_and_keeps_records_that_have_no_id(feed, provider):
    results = json.loads((DATA / "json/met_page1.json").read_text())["results"]
    provider.pages = {
        "/?d=3": {"totalResults": 200, "results": results[:10]},
        "/?d=3&offset=100": {"totalResults": 200, "results": results[10:]},
    }
    define(feed, "met", "near-east", collection_url=f"{provider.url}/?d=3")
    assert [record["shown_at"] for record in feed.records()] == [
        result["url"] for result in results
    ]
    assert "20 records with no id" in feed.result.err


def test_json_fetches_each_listed_id(feed, provider):
    provider.pages = {f"/object/{n}": DATA / f"json/brooklyn_{n}.json" for n in (116787, 60732)}
    provider.pages["/list?limit=25&offset=0"] = DATA / "json/brooklyn_ids.json"
    paging = {
        "pages_url": provider.url + "/list?limit={limit}&offset={offset}",
        "limit": 25,
        "page_data": "data",
    }
    define(
        feed,
        "brooklyn",
        "near-east-egyptian",
        collection_url=f"{provider.url}/object/",
        paging=paging,
    )
    assert [record["id"] for record in feed.records()] == [116787, 60732]


def test_xml_feed_gives_what_dlme_harvested(feed, provider):
    provider.pages["/feed"] = DATA / "xml/aims_rss.xml"
    define(feed, "aims", "aims", collection_url=f"{provider.url}/feed")
    records = {record["id"]: record for record in feed.records()}
    theirs = [
        r for r in json.loads((DATA / "harvested/aims/data.json").read_text()) if r["id"] in records
    ]
    assert len(records) > 100 and not any(
        "<p>" in record.get("description", "") for record in records.values()
    )
    for record in theirs:
        assert {key: records[record["id"]][key] for key in ("title", "pub_date")} == {
            key: record[key] for key in ("title", "pub_date")
        }


def test_xml_pages_by_token_window_counter_and_links(feed, provider):
    paged = DATA / "xml/paged"
    provider.pages = {
        "/?token=0": paged / "resumption_token_1.xml",
        "/?token=2": paged / "resumption_token_2.xml",
        "/?limit=100&start=0": paged / "pagination_1.xml",
        "/?limit=100&start=100": paged / "pagination_2.xml",
        "/?paged=1": paged / "page_1.xml",
        "/?paged=2": paged / "page_2.xml",
        "/links": paged / "collection.html",
    } | {f"/record_{n}.xml": paged / f"record_{n}.xml" for n in (1, 2)}
    define(feed, "newcastle", "gertrude-bell", collection_url=provider.url + "/?token={offset}")
    assert [record["title"] for record in feed.records()] == [
        "First page of records",
        "Second page of records",
    ]

    entry = define(
        feed, "harvard", "scw", collection_url=provider.url + "/?limit={offset}&start={start}"
    )
    entry["args"]["paging"]["increment"] = 100
    feed.define_entry(entry)
    assert [record["title"] for record in feed.records()] == ["Title 1", "Title 2"]

    define(feed, "shahre_farang", "english", collection_url=provider.url + "/?paged={offset}")
    assert len(feed.records()) == sum(
        (paged / f"page_{n}.xml").read_text().count("<item>") for n in (1, 2)
    )

    args = {
        "collection_url": f"{provider.url}/links",
        "paging": {"link_text": "TEI XML", "base_url": provider.url},
    }
    feed.define("xml", args, fields={"id": {"path": "/TEI//title"}, "url": {"path": "harvest_url"}})
    assert feed.records() == [
        {"id": f"Title {n}", "url": f"{provider.url}/record_{n}.xml"} for n in (1, 2)
    ]


def test_hathi_trust_keeps_repeated_fields_and_is_keyed_on_001(feed, provider):
    provider.pages = {f"/{n}.xml": DATA / f"hathi/{n}.xml" for n in (5245329, 2583088)}
    provider.pages["/list"] = DATA / "hathi/collection.tsv"
    entry = define(feed, "michigan", "manuscripts", collection_url=f"{provider.url}/list")
    entry["metadata"]["catalog_url"] = provider.url + "/{id}.xml"
    feed.define_entry(entry)
    record = feed.records()[0]
    subfields = etree.parse(DATA / "hathi/5245329.xml").findall(".//{*}subfield")
    assert sum(len(values) for key, values in record.items() if "_" in key) == len(subfields)
    assert sorted(feed.in_force()) == ["002583088", "005245329"]

    second = '<datafield tag="974"><subfield code="u">mdp.2</subfield></datafield></record>'
    provider.pages["/5245329.xml"] = (
        provider.pages["/5245329.xml"].read_text().replace("</record>", second)
    )
    entry["metadata"]["post_harvest"] = "split_marc_serials"
    feed.define_entry(entry)
    volumes = feed.records("--allow-removals")
    assert [v["id"] for v in volumes] == ["mdp.39015062655389", "mdp.2", "mdp.39015062655397"]
    assert volumes[1]["245_a"] == record["245_a"] and "974_r" not in volumes[1]


def test_csv_files_are_joined_in_order_with_cells_as_text(feed, provider):
    provider.pages = {"/1.csv": DATA / "csv/ans.csv", "/2.tsv": "RecordId\tFrom Date\nx.1\t0195\n"}
    define(
        feed,
        *["american_numismatic_society"] * 2,
        urlpath=[provider.url + name for name in provider.pages],
    )
    *first, last = feed.records()
    assert last == {"RecordId": "x.1", "From Date": "0195"}
    assert first and all(isinstance(value, str) for record in first for value in record.values())
