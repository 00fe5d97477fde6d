"""Our own mappings, on real harvested records."""

import ast
import csv
import json
import re

import pytest
import yaml

from ingest.collections.mapping.files import SHIPPED
from ingest.collections.mapping.translation_maps import our_tables
from tests.support.provider import DATA, mapped, needs_real_responses, oai_page, real_entry

# By data path: the mapping, an id that the DLME site holds, and part of each record's rights.
SAMPLES = {
    "aims": ("aims", "themaghribpodcast.podbean.com/50f0f98e-98cb-3cc0-b5d6-9bd9d8286265", "proper citation"),
    "american_numismatic_society": ("american_numismatic_society", "ans-0000.999.17080", "cc0"),
    "auc/general/abdullah_freres": ("auc", "p15795coll38:48", "permissions or reproductions"),
    "auc/general/fathy": ("auc", "p15795coll13:11", "permissions or reproductions"),
    "auc/general/maps": ("auc", "p15795coll6:11", "permissions or reproductions"),
    "auc/serials/sphinx": ("auc_serials", "sphinx:34379", "permissions or reproductions"),
    "bnf/ideo": ("bnf", "ark:/12148/bd6t5253333h", "open-licence.pdf"),
    "bodleian/hebrew": ("bodleian", "014a8e57-e084-46c2-96d2-87fffc242fac", "© Bodleian"),
    "cambridge/genizah": ("cambridge_genizah", "MS-ADD-02586", "Cambridge University Library"),
    "cambridge/hebrew": ("cambridge_hebrew", "MS-ADD-00431", "Cambridge University Library"),
    "cambridge/islamic": ("cambridge_islamic", "MS-ADD-01125", "Cambridge University Library"),
    "csic/manuscripts": ("csic", "oai:alma.34CSIC_INST:990013496280204201", None),
    "harvard/islamic_heritage_project": ("harvard_islamic_heritage_project", "990019984110203941", None),
    "ifpo/photographs": ("ifpo", "00834923v1", "http"),
    "koch/manuscripts": ("koch", "MC:2795", "Koç"),
    "lebanese_american_university/lebanese_painters": ("lebanese_american_university", "p15255coll2:0", "permissions or reproductions"),
    "loc/persian": ("loc", "loc-2017498321", None),
    "openiti": ("openiti", "0001AbuTalibCabdManaf.Diwan.JK007501-ara1", "cc0"),
    "penn_museum/egyptian": ("penn_museum", "penn-museum-32144", None),
    "princeton/mss": ("princeton", "3c608517-145c-4270-965f-f44a86c0457c", "publication-services"),
    "princeton/posters": ("princeton", "15d18812-be85-4510-9f33-120a38adc4e8", "publication-services"),
    "qnl/british_library_combined": ("qnl", "81055/vdc_100023557353.0x000001_dlme", "Public Domain"),
    "sakip_sabanci_museum/kitap_vehat": ("sakip_sabanci_museum", "kitapvehat-103901", "InC-EDU"),
    "shahre_farang/persian": ("shahre_farang", "shahre-farang-23215fa", "© 2011-2020"),
    "texas_tech": ("texas_tech", "oai:swco-ir.tdl.org:10605/355219", None),
    "ucla/armenian/soviet_armenian_posters": ("ucla_armenian", "oai:library.ucla.edu:ark:/21198/z14x771f", None),
    "ucla/iiif/historic_cairo": ("ucla_iiif", "oai:library.ucla.edu:ark:/21198/z11k3fb2", None),
    "walters/mena": ("walters", "walters-7", "CC0"),
    "yale/babylonian": ("yale_babylonian", "2097371", "publicdomain/zero"),
}  # fmt: skip
FOLDERS = {
    "penn_museum/egyptian": "penn/egyptian_museum",
    "princeton/mss": "princeton/islamic_manuscripts",
    "princeton/posters": "princeton/movie_posters",
}
# These samples have no date in so many records.
UNDATED = {
    "harvard/islamic_heritage_project": 10,
    "bnf/ideo": 2,
    "sakip_sabanci_museum/kitap_vehat": 3,
    "cambridge/genizah": 2,
    "csic/manuscripts": 3,
    "koch/manuscripts": 2,
    "penn_museum/egyptian": 2,
    "princeton/posters": 9,
    "ucla/armenian/soviet_armenian_posters": 2,
}
WITHOUT_PICTURES = ("penn_museum/egyptian", "texas_tech")
WHOLE_MAPPINGS = sorted(x.stem for x in SHIPPED.glob("[!_]*.yaml") if x.stem != "cambridge")


def sample(data_path):
    folder = DATA / "harvested" / FOLDERS.get(data_path, re.sub("/.*/", "/", data_path))
    if (folder / "data.json").exists():
        return json.loads((folder / "data.json").read_text())
    with (folder / "data.csv").open(newline="") as file:  # Its lists are in Python's form.
        return [
            {k: ast.literal_eval(v) if v[:2] in ("['", '["') else v for k, v in row.items() if k}
            for row in csv.DictReader(file)
        ]


def rights(record):
    parts = [record, record["agg_is_shown_at"]]
    return str([value for part in parts for key, value in part.items() if key.endswith("_rights")])


@pytest.mark.parametrize("name", WHOLE_MAPPINGS)
def test_mapping_loads_for_each_of_its_collections(offline, name):
    for data_path in (
        "any/other",
        *yaml.safe_load((SHIPPED / f"{name}.yaml").read_text()).get("collections", ()),
    ):
        if name == "bnf" and data_path == "any/other":  # Each library must be named.
            continue
        offline.define("csv", {"urlpath": "x.csv"}, config=name, data_path=data_path)
        found = mapped(offline, {})
        assert found["cho_title"] == ["Untitled", "بدون عنوان"]
        assert len(found["agg_data_provider"]) == len(found["agg_data_provider_collection"]) == 2


IMAGE = "https://images.example/iiif/2/a/full/{}/0/default.jpg"
PENN = "https://collections.penn.museum/collections"


@pytest.mark.parametrize(
    ("config", "record", "field", "expected"),
    [
        ("leiden", {"resource": IMAGE.format("pct:50")}, "agg_preview", [IMAGE.format("400,")]),
        ("koch", {"resource": IMAGE.format("max")}, "agg_preview", [IMAGE.format("400,")]),
        ("leiden", {"published": "1245 H. [1829]"}, "cho_date_range_norm", ["1829..1829"]),
        ("leiden", {"published": "1723"}, "cho_date_range_norm", ["1723..1723"]),
        ("leiden", {"published": "[1005]"}, "cho_date_range_norm", None),
        ("manchester_nashriyah", {"date": "۱۳۵۷-بهمن-۲۷"}, "cho_date_range_norm", ["1979..1979"]),
        ("manchester_nashriyah", {"date": "۲۵۳۵ (۱۳۵۵)"}, "cho_date_range_norm", ["1976..1977"]),
        ("mcgill", {"650_z": ["Québec (Province)", "Montréal.", "Iran"]}, "cho_spatial", ["Iran"]),
        (
            "penn_museum",
            {"thumbnail": "https://www.penn.museum//collections/assets/800/1.jpg"},
            "agg_preview",
            [f"{PENN}/assets/300/1.jpg"],
        ),
        (
            "penn_museum",
            {"Record URL": f"{PENN}/object/7"},
            "agg_is_shown_at",
            [f"{PENN}/object/7"],
        ),
        ("penn_museum", {"Record URL": f"{PENN}/object/7"}, "cho_identifier", ["7"]),
        (
            "princeton",
            {"title": "ديوان", "uniform-title": "Dīvān"},
            "cho_title",
            ["ديوان", "Dīvān"],
        ),
        ("yale_babylonian", {"title": "Tablet; " * 20 + "7"}, "cho_title", ["Tablet; " * 20 + "7"]),
    ],
)
def test_providers_own_forms_give_the_right_value(offline, config, record, field, expected):
    offline.define("csv", {"urlpath": "x.csv"}, config=config)
    assert mapped(offline, record).get(field) == expected


def test_garbled_day_is_reported_and_its_year_still_counts(offline):
    offline.define("csv", {"urlpath": "x.csv"}, config="manchester_nashriyah")
    garbled = "۱۳۳۲-خرداد-۲۳۶"
    assert mapped(offline, {"date": garbled})["cho_date_range_norm"] == ["1953..1954", garbled]


def test_every_label_has_its_arabic():
    text = "".join(path.read_text() for path in SHIPPED.iterdir())
    assert set(re.findall(r"label: ([^,}\n]+)", text)) == our_tables()["label_ar_from_en"].keys()


@needs_real_responses
@pytest.mark.adapter
@pytest.mark.slow
def test_every_real_record_is_mapped_with_the_sites_id_its_rights_types_and_years(feed, provider):
    for number, (path, (config, *_)) in enumerate(SAMPLES.items()):
        feed.offer(provider, sample(path), f"c{number}", data_path=path, config=config)
    feed.harvest()
    feed.transform()

    first, undated = {}, {}
    for path, (_, first_id, statement) in SAMPLES.items():
        records = feed.output(path)
        assert len(records) == len(sample(path)), path
        first[path] = records[first_id]
        for record in records.values():
            assert {"cho_has_type", "cho_edm_type", "cho_type_facet"} <= record.keys(), path
            assert ("agg_preview" in record) == (path not in WITHOUT_PICTURES), path
            assert ("cho_date_range_norm" in record) == ("cho_date_range_hijri" in record)
            assert statement is None or statement in rights(record), path
            assert not re.search(r"</?(p|div|a|span|i|b)\b", json.dumps(record))
        if count := sum("cho_date_range_norm" not in x for x in records.values()):
            undated[path] = count
    assert undated == UNDATED
    assert first["walters/mena"]["cho_date_range_norm"] == list(range(-425, -399))
    assert first["walters/mena"]["agg_provider"]["ar-Arab"] == ["متحف والتر للفنون"]
    assert first["sakip_sabanci_museum/kitap_vehat"]["cho_date_range_hijri"] == [887]
    assert first["sakip_sabanci_museum/kitap_vehat"]["cho_edm_type"]["en"] == ["Image", "Text"]
    assert first["qnl/british_library_combined"]["cho_type_facet"] == {
        "en": ["Text", "Text:Books"],
        "ar-Arab": ["نص", "نص:كتب"],
    }
    assert first["qnl/british_library_combined"]["agg_is_shown_at"]["wr_id"].startswith("https:")
    assert first["cambridge/hebrew"]["cho_language"] == {"en": ["Hebrew"], "ar-Arab": ["العبرية"]}
    assert first["ucla/iiif/historic_cairo"]["agg_data_provider_country"] == {
        "en": ["United States of America"],
        "ar-Arab": ["الولايات المتحدة الأمريكية"],
    }
    feed.run("unmapped")


@needs_real_responses
def test_marc_from_hathitrust_has_its_title_in_both_scripts(feed, provider):
    provider.pages = {f"/{n}.xml": DATA / f"hathi/{n}.xml" for n in (5245329, 2583088)}
    provider.pages["/list"] = DATA / "hathi/collection.tsv"
    entry = real_entry("michigan", "manuscripts")
    entry["args"]["collection_url"] = f"{provider.url}/list"
    entry["metadata"]["catalog_url"] = provider.url + "/{id}.xml"
    feed.define_entry(entry)
    found = mapped(feed, feed.records()[0])
    assert (found["id"], found["cho_dc_rights"]) == (["005245329"], ["Public Domain"])
    latin, arabic = found["cho_title"]
    assert "Maslak al-iʻtidāl" in latin and "مسلك الاعتدال" in arabic


def datafield(text):
    tag, *parts = text.split("$")
    subfields = "".join(f'<subfield code="{x[0]}">{x[1:]}</subfield>' for x in parts)
    return f'<datafield tag="{tag}">{subfields}</datafield>'


def test_marc_names_and_titles_are_whole_or_else_fall_back_on_subfields(feed, provider):
    fields = [
        "100$aSelim$bIII$d1761-1808$eauthor",
        "245$a[Dīvān,$cby the Sultan].",
        "260$aIstanbul,$c1869].",
        "600$aMahmud$bII,$c(Sultan)$xPortraits.",
        "700$aAbdülhamid$bII,$cSultan of the Turks,$d1842-1918,$eformer owner.$5MiU",
        "700$aJāmī,$d1414-1492.$tLetters,$d1480.",
        "710$aOttoman Empire.$bTreasury.",
        "880$6700-01/(3/r$aمحمد$eناسخ",
    ]
    marc = f"<record>{''.join(map(datafield, fields))}</record>"
    page = oai_page({"a": "MARC"}).replace("<dc><title>MARC</title></dc>", marc)
    provider.pages = {"/?verb=ListRecords&metadataPrefix=marc21": page}
    args = {"collection_url": f"{provider.url}/", "metadata_prefix": "marc21"}
    feed.define("oai_xml", args, config="mcgill")
    [record] = feed.records()

    found = mapped(feed, record)
    assert (found["cho_title"], found["cho_date"]) == (["Dīvān"], ["1869"])
    assert found["cho_creator"] == ["Selim III, 1761-1808"]
    assert found["cho_subject"] == ["Mahmud II, (Sultan)", "Portraits"]
    assert found["cho_contributor"] == [
        "Abdülhamid II, Sultan of the Turks, 1842-1918, former owner",
        "Jāmī, 1414-1492",
        "محمد، ناسخ",
        "Ottoman Empire. Treasury",
    ]
    older = mapped(feed, {key: value for key, value in record.items() if "whole" not in key})
    assert older["cho_contributor"] == ["Abdülhamid", "Jāmī", "Ottoman Empire", "محمد"]
    assert (older["cho_title"], older["cho_creator"]) == (["Dīvān"], ["Selim"])


@pytest.mark.parametrize(
    ("statement", "licence"),
    [("Available under CC BY-NC-ND 4.0.", "by-nc-nd"), ("Ask us.", "by-nd"), (None, "by-nd")],
)
def test_aubs_licence_grants_no_more_than_the_record_does(offline, statement, licence):
    offline.define("csv", {"urlpath": "x.csv"}, config="aub")
    rows = offline.mapper().rows({"thumbnail": "http://x/1.jpg", "rights": statement})
    [details] = [row[-1] for row in rows if row[0] == "agg_preview"]
    assert json.loads(details)["wr_edm_rights"] == [
        f"CC {licence.upper()}: https://creativecommons.org/licenses/{licence}/4.0/"
    ]
