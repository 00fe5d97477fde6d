"""What a mapping's rules make of one record. No database is needed."""

import json
import re
from textwrap import dedent

import pytest

from ingest.collections.mapping.mapper import Mapper
from ingest.errors import IngestError
from tests.support.files import CHECKOUT
from tests.support.provider import mapped


def mapper(feed, text):
    feed.map_with(text)
    return feed.mapper()


def rows(feed, field, rule, record):
    read = mapper(feed, f"fields:\n  {field}: {rule}")
    found = read.rows(record)
    assert Mapper.from_plan(read.plan()).rows(record) == found
    return [row for row in found if row[0] == field]


@pytest.mark.parametrize(
    ("steps", "given", "expected"),
    [
        ("", ["\u2003a\u00a0", ["b", None, "a"], ""], ["a", "b"]),
        ("", [1195.0, 0, False, 0.5], ["1195", "0", "false", "0.5"]),
        ("", "e\u0301\x00\ud800", ["é"]),
        ("split: ;", "a; b;;c", ["a", "b", "c"]),
        ("split: ;, join: +", "a;b", ["a+b"]),
        ("trim: ' /.'", "a title /", ["a title"]),
        ("replace: {a: b, bb: ''}", ["aba.", "bb"], ["b."]),
        ("replace_pattern: {'(\\d+)': '<\\1>'}", "a1b22", ["a<1>b<22>"]),
        ("extract: 'n(\\d)'", "n1 n2 x3", ["1", "2"]),
        ("keep: ^a, drop: z$", ["ab", "az", "b"], ["ab"]),
        ("prefix: 'x: ', suffix: '!'", ["a"], ["x: a!"]),
        ("prefix: x", [], []),
        ("pick: 1", ["a", "b"], ["b"]),
        ("pick: -2", ["a", "b"], ["a"]),
        ("pick: 2", ["a", "b"], []),
        ("pick: -3", ["a", "b"], []),
        ("first", ["a", "b"], ["a"]),
        ("last, upper", ["a", "b"], ["B"]),
        ("lower, capitalize", "AB CD", ["Ab cd"]),
        ("title_case", "ab cd", ["Ab Cd"]),
        ("default: no, suffix: 1.10", None, ["no1.10"]),
        (
            "shorten: 12",
            ["one two, three four", "exactly 12 c", "x" * 13],
            ["one two…", "exactly 12 c", "x" * 11 + "…"],
        ),
        ("translate: {a: [x, y], b: null}", ["a", "b"], ["x", "y"]),
        ("without_html", "<a href='x?a>b'>b</a>", ["b"]),
        ("", "http://x/?a=1&amp;b", ["http://x/?a=1&amp;b"]),
    ],
)
def test_steps(offline, steps, given, expected):
    found = rows(offline, "cho_identifier", f"{{from: key, steps: [{steps}]}}", {"key": given})
    assert [(row[2], row[3]) for row in found] == list(enumerate(expected, 1))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("<p>One</p><p>two<br>three</p>", "One two three"),
        ("<i>Kitāb</i>s &amp; co&#8230;", "Kitābs & co…"),
        ("&lt;b&gt;Bold&lt;/b&gt;", "Bold"),
        ("a<script>alert(1)</script><!-- x --><o:p>b</o:p>", "ab"),
        (
            "<1850-1860>, Cairo <Egypt>, 1 < 2 & ?a=1&copy=2",
            "<1850-1860>, Cairo <Egypt>, 1 < 2 & ?a=1&copy=2",
        ),
        (
            "<Map of Cairo> <Title> <script unclear> 1120",
            "<Map of Cairo> <Title> <script unclear> 1120",
        ),
        ("<script>" * 20_000 + "x", "x"),
        ("<a " * 20_000 + "x", "<a " * 20_000 + "x"),
    ],
    ids=range(8),
)
def test_prose_loses_its_html_and_nothing_else(offline, given, expected):
    assert [row[3] for row in rows(offline, "cho_subject", "key", {"key": given})] == [expected]


def test_tags_follow_unicode_scripts_and_labels_come_after_them(offline):
    rule = "{from: key, lang: {Arabic: fa-Arab, Hebrew: he, Armenian: hy-Armn, other: en}, label: {en: 'A: ', other: 'ب: '}}"
    values = ["ج", "ة", "پ", "Mixed گ", "ספר", "ՀԱՅ", "Ṭabarī ʻAlī", "١٢٣،"]
    found = rows(offline, "cho_subject", rule, {"key": values})
    assert [row[1] for row in found] == [*["fa-Arab"] * 4, "he", "hy-Armn", "en", "en"]
    assert (found[0][3], found[6][3]) == ("ب: ج", "A: Ṭabarī ʻAlī")


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"title": "T", "about": "Words"}, [("en", "T")]),
        ({"title": "<p> </p>", "about": "Some long words"}, [("en", "Some long…")]),
        ({}, [("en", "Untitled"), ("ar-Arab", "بدون عنوان")]),
    ],
)
def test_title_falls_back_on_a_description_and_then_on_a_default(offline, record, expected):
    rule = "{first_of: [title, {from: about, steps: [shorten: 12]}], default: {en: Untitled, ar-Arab: بدون عنوان}}"
    assert [(row[1], row[3]) for row in rows(offline, "cho_title", rule, record)] == expected


@pytest.mark.parametrize(
    ("given", "english", "unknown"),
    [
        (["ara", "AR", "Arabic.", "arabe", "Arapça", "العربية", "ar-Arab"], ["Arabic"], []),
        (["per", "fas", "fre", "ger", "no"], ["Persian", "French", "German", "Norwegian"], []),
        (
            ["Turkish, Ottoman (1500-1928)", "ota", "Turkish (Ottoman)", "OSMANLICA", "NA"],
            ["Ottoman Turkish"],
            [],
        ),
        (
            [
                "(Arabic)",
                "Arabic?",
                "العربية والفارسية",
                "Arapça-Farsça",
                "ara per",
                "[Arabic] (vowelled)",
            ],
            ["Arabic", "Persian"],
            [],
        ),
        (["ingilizce", "(lost)", "no to it"], ["English"], ["lost", "no to it"]),
        ("Hebrew, with some Italian and Klingonese; und", ["Hebrew", "Italian"], ["Klingonese"]),
    ],
)
def test_language_names(offline, given, english, unknown):
    found = rows(offline, "cho_language", "key", {"key": given})
    assert [row[3] for row in found if row[1] == "en"] == english
    assert len([row for row in found if row[1] == "ar-Arab"]) == len(english)
    assert [row[3] for row in found if row[4] == "unknown"] == unknown


def test_curated_maps_override_language_and_collection_names(offline):
    offline.write(
        "translation_maps/lang_from_errors.yaml", "no: Bokmål\nlebanon: ''\nota: Turkish, Ottoman\n"
    )
    offline.write("translation_maps/lang_ar_from_en.yaml", "Bokmål: بوكمول")
    offline.write("translation_maps/agg_collection_from_provider_id.yaml", "test-things: Curated")
    offline.write("translation_maps/agg_collection_ar_from_en.yaml", "Curated: منسقة")
    found = mapper(offline, "fields: {cho_language: key}").rows({"key": ["No", "Lebanon", "ota"]})
    assert [row[3] for row in found if row[0] == "cho_language"] == [
        "Bokmål",
        "بوكمول",
        "Turkish, Ottoman",
        "التركية العثمانية",
    ]
    assert [row[3] for row in found if row[0] == "agg_data_provider_collection"] == [
        "Curated",
        "منسقة",
    ]


def test_translation_map_reports_its_misses(offline):
    offline.write("translation_maps/roles.yaml", "001: First\nyes: [A, B]\n")
    found = rows(
        offline,
        "cho_identifier",
        "{from: key, steps: [translate: roles]}",
        {"key": ["001", "yes", "Yes"]},
    )
    assert [row[3:] for row in found] == [
        ("First", "value", ""),
        ("A", "value", ""),
        ("B", "value", ""),
        ("Yes", "unknown", "roles"),
    ]


def test_years_keep_their_gaps_and_a_stated_hijri_year(offline):
    read = mapper(
        offline,
        "fields: {cho_date_range_norm: [key, {between: [a, b]}, {from: h, calendar: hijri}]}",
    )
    found = read.rows({"key": ["1266 [1850]", "n.d."], "a": 2008.0, "b": None, "h": "951"})
    assert [(row[0], row[3]) for row in found if "date" in row[0]] == [
        *(("cho_date_range_norm", run) for run in ("1544..1545", "1850..1850", "2008..2008")),
        *(("cho_date_range_hijri", run) for run in ("951..951", "1266..1266", "1428..1430")),
        ("cho_date_range_norm", "n.d."),
    ]


def test_shared_steps_follow_a_choices_own(offline):
    rule = "{first_of: [a, {from: b, steps: [lower]}], steps: [prefix: P-]}"
    assert [rows(offline, "id", rule, {key: "X"})[0][3] for key in "ab"] == ["P-X", "P-x"]


def test_unreadable_start_or_end_is_reported(offline):
    found = rows(offline, "cho_date_range_norm", "{between: [a, b]}", {"a": "unknown", "b": 1850})
    assert [row[3:5] for row in found] == [("1850..1850", "value"), ("unknown", "unknown")]


def test_web_resource_with_a_service(offline):
    rule = "{wr_id: url, wr_edm_rights: rights, wr_format: none, wr_has_service: {service_id: service, service_conforms_to: {value: iiif}}}"
    record = {"url": ["http://a", "http://b"], "rights": ["x", "y"], "service": ["s", "t"]}
    [row] = rows(offline, "agg_preview", rule, record)
    assert row[3] == "http://a"
    assert json.loads(row[5]) == {
        "wr_edm_rights": ["x"],
        "wr_has_service": [{"service_id": "s", "service_conforms_to": ["iiif"]}],
    }
    assert len(rows(offline, "agg_has_view", rule, record)) == 2
    assert rows(offline, "agg_preview", rule, {"rights": "x"}) == []


def test_own_mapping_extends_the_shipped_one_of_its_name_and_a_collection_overrides_both(offline):
    offline.define("csv", {"urlpath": "x.csv"}, config="hf")
    offline.write(
        "mappings/hf.yaml",
        "extends: hf\nfields: {cho_creator: null, cho_source: {value: A}}\ncollections: {test/things: {fields: {cho_source: {value: B}}}}",
    )
    found = {row[0]: row[1:4] for row in mapper(offline, "").rows({"htid": "a.1", "author": "X"})}
    assert found["id"][2] == "hathitrust-a.1" and found["cho_source"] == ("und-Latn", 1, "B")
    assert "cho_creator" not in found


@pytest.mark.parametrize(
    ("rule", "record", "expected"),
    [
        ("'a?-*'", {"a?-y": "2", "a?-x": "1", "ab-x": "no"}, ["1", "2"]),
        ("Title*", {"Title*": "starred", "Title (Arabic)": "no"}, ["starred"]),
        ("{from: a, member: name}", {"a": [{"id": 7, "name": "Iran"}, {"id": 8}, "x"]}, ["Iran"]),
        ("{from: a, where: {b: ^245}}", {"a": ["x", "y"], "b": ["100-01", "245-02"]}, ["y"]),
        ("{from: a, where: {b: ^245}}", {"a": ["x"], "b": ["245-01", "246-02"]}, []),
        (
            "{all_of: [a, {from: b, steps: [lower]}], steps: [suffix: .]}",
            {"a": "A", "b": "B"},
            ["A.", "b."],
        ),
    ],
)
def test_sources(offline, rule, record, expected):
    assert [row[3] for row in rows(offline, "cho_identifier", rule, record)] == expected


def test_bare_label_is_in_arabic_before_arabic_script(offline):
    rule = "[{from: key, label: Scribe}, {from: key, label: Stablehand}]"
    found = rows(offline, "cho_creator", rule, {"key": ["Ali", "علي"]})
    assert [row[3] for row in found] == [
        "Scribe: Ali",
        "الكاتب: علي",
        "Stablehand: Ali",
        "Stablehand: علي",
    ]


def test_add_keeps_the_rules_that_it_extends_and_defaults_outlast_them(offline):
    offline.map_with("defaults: {cho_title: {value: None}}", "middle")
    offline.write("mappings/things.yaml", "extends: middle\nadd: {cho_title: name}")
    assert mapped(offline, {"title": "T", "name": "N"})["cho_title"] == ["N", "T"]
    assert mapped(offline, {})["cho_title"] == ["None"]
    offline.write("mappings/things.yaml", "extends: middle\ndefaults: {cho_title: null}")
    assert "cho_title" not in mapped(offline, {})


def test_every_resource_gets_the_shared_keys_but_for_its_own(offline):
    text = """
        every_resource: {wr_dc_rights: rights, wr_format: {value: jpeg}}
        fields: {agg_preview: a, agg_is_shown_at: {wr_id: a, wr_format: null}}
    """
    found = mapper(offline, text).rows({"a": "http://a", "rights": "Ours"})
    assert {row[0]: json.loads(row[5]) for row in found if row[5]} == {
        "agg_preview": {"wr_dc_rights": ["Ours"], "wr_format": ["jpeg"]},
        "agg_is_shown_at": {"wr_dc_rights": ["Ours"]},
    }


def test_holder_from_looks_up_the_arabic_name_and_the_country(offline):
    offline.map_with("holder_from: {from: at, steps: [default: Luxor]}")
    found = mapped(offline, {"at": "British Museum"})
    assert found["agg_data_provider"] == ["British Museum", "المتحف البريطاني"]
    assert found["agg_data_provider_country"] == ["United Kingdom", "المملكة المتحدة"]
    assert mapped(offline, {})["agg_data_provider_country"] == ["Egypt", "مصر"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ["Books", "map"]),
        ("type: Serials", ["Serials", "map"]),
        ("type: null", ["map"]),
        ("fields: {cho_has_type: {value: Coins}}", ["Coins"]),
    ],
)
def test_type_leads_a_records_own_until_a_later_mapping_replaces_it(offline, text, expected):
    offline.map_with("type: Books\nfields: {cho_has_type: kind}", "middle")
    offline.write("mappings/things.yaml", f"extends: middle\n{text}")
    assert mapped(offline, {"kind": "map"})["cho_has_type"] == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "fields: {cho_alternate: a}",
            "fields.cho_alternate is not a field of the profile, but cho_alternative is",
        ),
        ("fields: {cho_type_facet: a}", "fields.cho_type_facet follows from other fields"),
        ("fields: {id: null}", "fields.id is required"),
        ("field: {}", "field is not a known key"),
        (
            "fields: {cho_type: [a, {from: b, lang: english}]}",
            "fields.cho_type[2].lang is 'english'. The tags are",
        ),
        (
            "fields: {cho_type: {from: b, lang: {Arab1c: he, other: en}}}",
            "lang.Arab1c is not a Unicode script",
        ),
        ("fields: {cho_type: {from: b, lang: {Arabic: ar-Arab}}}", "lang.other is missing"),
        (
            "fields: {cho_identifier: {from: b, lang: en}}",
            "fields.cho_identifier.lang is not a known key",
        ),
        ("fields: {cho_type: {steps: [first]}}", "fields.cho_type.from is missing"),
        ("fields: {cho_type: {from: a, value: b}}", "value cannot go with from"),
        (
            "fields: {cho_type: {from: a, steps: [first, splt: x]}}",
            "fields.cho_type.steps[2].splt is not a step",
        ),
        ("fields: {cho_type: {from: a, steps: [split]}}", "steps[1].split has no value"),
        (
            "fields: {cho_type: {from: a, steps: [{split: x, pick: 1}]}}",
            "pick shares an item with split",
        ),
        ("fields: {cho_type: {from: a, steps: [pick: x]}}", "pick must be a whole number"),
        (
            "fields: {cho_type: {from: a, steps: [keep: '(']}}",
            "keep has a pattern that is not valid",
        ),
        (
            "fields: {cho_type: {from: a, steps: [replace_pattern: {a: '\\2'}]}}",
            "has a replacement that is not valid",
        ),
        ("fields: {cho_type: {from: a, steps: [translate: absent]}}", "has no absent.yaml"),
        ("fields: {cho_date_range_norm: {from: a, calendar: julian}}", "calendar is 'julian'"),
        ("fields: {agg_preview: {wr_format: a}}", "fields.agg_preview.wr_id is missing"),
        (
            "fields: {agg_provider: {value: Only English}}",
            "fields.agg_provider must give both en and ar-Arab",
        ),
        ("fields: {cho_type: a, cho_type: b}", "cho_type is repeated"),
        ("fields: {cho_type: &loop {first_of: [*loop]}}", "is not valid YAML"),
        (
            "fields: {cho_type: {from: a, steps: [replace: {A: Smith, b}]}}",
            "replace.b has no replacement",
        ),
        (
            "fields: {cho_type: {value: {en: Cairo, Egypt}}}",
            "value.Egypt has no value. Text with a comma",
        ),
        ("fields: {cho_type: {from: [$data_path, a]}}", "Give it a rule of its own"),
        ("collections: {things: {lang: fr}}", "collections.things is not the data_path of any"),
        ("provider: {en: Only English}", "provider must give en and ar-Arab"),
        ("holder_from: {from: a, steps: [frist]}", "holder_from.steps[1].frist is not a step"),
        ("holder_from: {from: a, default: b}", "holder_from.default is not a known key"),
        ("defaults: {cho_titel: a}", "defaults.cho_titel is not a field"),
        (
            "every_resource: {wr_id: a}\nfields: {agg_preview: a}",
            "every_resource.wr_id is not a known",
        ),
        ("fields: {cho_type: {value: a, member: b}}", "member goes only with from"),
        ("fields: {cho_type: {from: [a, b], where: {c: d}}}", "where pairs one key with one other"),
        ("exclude: [{when: a}]", "exclude[1].reason is missing"),
    ],
)
def test_mistake_names_its_file_and_rule(offline, text, message):
    with pytest.raises(IngestError) as error:
        mapper(offline, dedent(text))
    assert "mappings/things.yaml" in str(error.value) and message in str(error.value)


def test_mappings_that_extend_each_other_are_refused(offline):
    offline.define("csv", {"urlpath": "x.csv"}, config="a")
    offline.write("mappings/a.yaml", "extends: b")
    offline.write("mappings/b.yaml", "extends: a")
    with pytest.raises(IngestError, match=r"b\.yaml: extends is a, which extends this one"):
        mapper(offline, "")


@pytest.mark.parametrize(("page", "field"), [("mapping", "id"), ("switching", "cho_dc_rights")])
def test_mapping_that_the_manual_shows_is_complete(offline, page, field):
    text = (CHECKOUT / f"docs/{page}.md").read_text()
    [shown] = re.findall(r"```yaml\n((?:provider|extends):.*?)```", text, re.DOTALL)
    offline.write("mappings/things.yaml", shown)
    assert mapped(offline, {"id": "1"}).keys() >= {field, "agg_data_provider_collection"}
