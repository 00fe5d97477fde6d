"""From harvested records, through dbt, to the file that the site loads."""

import io
import json
import random
import re
import unicodedata
from pathlib import Path

import pyarrow as pa
import pytest
from PIL import Image

from ingest.collections.mapping import batches
from ingest.collections.transform import ndjson, values
from tests.support.project import edit

OUTPUT, REPORT = Path("out/output-test-things.ndjson"), Path("out/report-test-things.html")
TERMS = """
fields:
  cho_has_type: type
  cho_edm_type: broad
  cho_aat_material: material
  cho_language: language
  cho_spatial: [{from: place, normalise: true}, region]
  cho_temporal: {from: period, normalise: true}
"""


def transformed(feed, provider, records, mapping, code=0):
    feed.offer(provider, records)
    feed.harvest("--allow-removals")
    feed.map_with(mapping)
    feed.result = feed.transform(code=code)
    return feed.output()


def titled(**records):
    return [{"id": name, "title": name, **fields} for name, fields in records.items()]


@pytest.mark.adapter
def test_output_has_the_profiles_shapes(feed, provider):
    record = {
        "id": "a'1\\",
        "title": ['Cafe\u0301 😀\n"x"', "قهوة", "café", "CAFÉ"],
        "date": "2 BC - AD 2",
        "url": "https://x.example/é",
    }
    mapping = """
    fields:
      cho_identifier: [id, title]
      cho_date_range_norm: date
      agg_is_shown_at: {wr_id: url, wr_is_referenced_by: url}
      agg_has_view: url
    """
    [written] = transformed(feed, provider, [record], mapping).values()
    name = {"en": ["Harbour Library"], "ar-Arab": ["مكتبة الميناء"]}
    assert re.fullmatch(
        r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d \+0000", written.pop("transform_timestamp")
    )
    assert re.fullmatch("[0-9a-f]{7}", written.pop("transform_version"))
    assert written == {
        "id": "a'1\\",
        "cho_title": {"en": ['Café 😀\n"x"', "café", "CAFÉ"], "ar-Arab": ["قهوة"]},
        "cho_identifier": ["a'1\\", 'Café 😀\n"x"', "قهوة", "café", "CAFÉ"],
        "cho_date_range_norm": [-2, -1, 1, 2],
        "cho_date_range_hijri": list(range(-642, -637)),
        "agg_is_shown_at": {
            "wr_id": "https://x.example/é",
            "wr_is_referenced_by": ["https://x.example/é"],
        },
        "agg_has_view": [{"wr_id": "https://x.example/é"}],
        **{
            f"agg_{x}": name
            for x in (
                "provider",
                "provider_country",
                "data_provider",
                "data_provider_country",
                "data_provider_collection",
            )
        },
        "agg_data_provider_collection_id": "test-things",
        "dlme_source_file": "/test/things/data.json",
    }
    assert unicodedata.is_normalized("NFC", OUTPUT.read_text()) and "قهوة" in OUTPUT.read_text()
    query = "select first_year, last_year from dlme_years where calendar = 'gregorian' order by 1"
    assert feed.warehouse.run("sql", query, "--format", "csv").out.split()[1:] == ["-2,-1", "1,2"]


def test_terms_are_normalised_and_an_unknown_one_costs_no_record(feed, provider):
    records = titled(
        a={"type": ["document", "HAT", "Manuscript", "gizmo"], "language": ["ara", "Klingonese"]},
        b={
            "type": ["gizmo", "text"],
            "material": ["Vellum", "unobtainium"],
            "period": ["Fatimid period", "Lately"],
        },
        c={
            "broad": "sound",
            "place": ["Atlantis", "miṣr", "أطلانتس"],
            "region": ["Egypt", "Delta"],
        },
    )
    a, b, c = transformed(feed, provider, records, TERMS).values()
    assert a["cho_has_type"] == {
        "en": ["Calligraphy", "Manuscripts"],
        "ar-Arab": ["فن الخط", "مخطوطات"],
    }
    assert a["cho_edm_type"] == {"en": ["Image", "Text"], "ar-Arab": ["صورة", "نص"]}
    assert a["cho_type_facet"] == {
        "en": ["Image", "Image:Calligraphy"],
        "ar-Arab": ["صورة", "صورة:فن الخط"],
    }
    assert a["cho_language"] == {"en": ["Arabic"], "ar-Arab": ["العربية"]}
    assert b["cho_type_facet"]["en"] == ["Text", "Text:Other Texts"]
    assert b["cho_aat_material"] == {"en": ["parchment (animal material)"], "ar-Arab": ["رق"]}
    assert b["cho_temporal"] == {"en": ["Fatimid", "Lately"], "ar-Arab": ["العصر الفاطمي"]}
    assert b["cho_periodo_period"] == ["http://n2t.net/ark:/99152/p088hzz9s5p"]
    assert c["cho_type_facet"] == {"en": ["Sound"], "ar-Arab": ["صوت"]} and "cho_has_type" not in c
    assert c["cho_spatial"] == {"en": ["Atlantis", "Egypt", "Delta"], "ar-Arab": ["مصر", "أطلانتس"]}
    assert "cho_has_type has 1 unknown type term: 'gizmo' (2)" in feed.result.err
    assert "'Klingonese' (1)" in feed.result.err and "unobtainium" in REPORT.read_text()

    feed.write(
        "translation_maps/has_type_from_contributor.yaml",
        "gizmo: [Coins]\nhat:\nmanuscript: Not A Type\n",
    )
    feed.write("translation_maps/has_type_ar_from_en.yaml", "Coins: نقود")
    feed.write("translation_maps/edm_type_from_has_type.yaml", "Coins: Image")
    feed.write(
        "translation_maps/periodo_from_contributor.yaml",
        "Fatimid: [http://p/1, http://p/2]\nLately: [http://p/3]",
    )
    errors = feed.transform().err
    a, b, _ = feed.output().values()
    assert a["cho_type_facet"] == {"en": ["Image", "Image:Coins"], "ar-Arab": ["صورة", "صورة:نقود"]}
    assert (
        a["cho_has_type"]["en"] == ["Coins"] and "1 unknown type term: 'Manuscript' (1)" in errors
    )
    assert b["cho_periodo_period"] == ["http://p/1", "http://p/2", "http://p/3"]


def test_maps_respect_constants_and_turkish_letters(feed, provider):
    feed.write("translation_maps/has_type_from_contributor.yaml", "interviews:")
    feed.write("translation_maps/spatial_from_me.yaml", "nicaea: İznik")
    feed.write("translation_maps/spatial_ar_from_en.yaml", "İznik: إزنيق")
    mapping = "fields: {cho_has_type: [{value: Interviews}, type], cho_spatial: {from: place, normalise: True}}"
    records = titled(
        a={"type": "EL YAZMASI", "place": ["Nicaea", "İSTANBUL"]},
        # Records share a translation only if their terms have the same order and wording.
        b={"place": ["Nicaea", "Ys"]},
        c={"place": ["Ys", "Nicaea"]},
        d={"place": ["YS", "Nicaea"]},
        e={"place": ["Nicaea", "Ys"]},
    )
    a, *others = transformed(feed, provider, records, mapping).values()
    places = [" ".join(record["cho_spatial"]["en"]) for record in others]
    assert places == ["İznik Ys", "Ys İznik", "YS İznik", "İznik Ys"]
    assert a["cho_has_type"]["en"] == ["Interviews", "Manuscripts"]
    assert a["cho_spatial"] == {"en": ["İznik", "Istanbul"], "ar-Arab": ["إزنيق", "إسطنبول"]}
    feed.write("translation_maps/temporal_from_me.yaml", "a: b")  # Which this mapping does not use.
    feed.run("pending", code=3)


def test_each_record_is_written_or_listed_with_its_field_and_reason(feed, provider):
    records = titled(
        good={},
        Good={},
        good_2={},
        untitled={"title": ""},
        httpx={},
        picture={"url": "/a.jpg"},
        english={"holder": "Only"},
        draft={"state": "draft", "title": None},
    )
    mapping = """
    fields:
      id: {from: id, steps: [replace: {_2: ""}]}
      agg_preview: url
      agg_provider: {from: holder, default: {en: A, ar-Arab: ب}}
    exclude: [{when: {from: state, steps: [keep: draft]}, reason: still a draft}]
    """
    assert list(transformed(feed, provider, records, mapping, code=1)) == ["Good", "good"]
    assert "8 harvested, 2 mapped, 5 left out, 1 excluded on purpose" in feed.result.out
    problems = feed.warehouse.query("select record_id, field, reason from dlme_problems order by 1")
    assert problems == [
        ("draft", "", "still a draft"),
        ("english", "agg_provider", "has no value in ar-Arab"),
        ("good_2", "id", "repeats that of another record: good"),
        ("httpx", "id", 'contains "http"'),
        ("picture", "agg_preview", "does not begin with http:// or https://: /a.jpg"),
        ("untitled", "cho_title", "is required, and has no value"),
    ]
    assert all(
        f"record {name!r}: {field} {reason}" in feed.result.err
        for name, field, reason in problems[1:]
    )
    assert "still a draft" in REPORT.read_text()
    OUTPUT.unlink()
    assert "'english'" in feed.transform("--fail-fast", code=1).err and not OUTPUT.exists()
    assert list(transformed(feed, provider, [records[0], records[-1]], mapping)) == ["good"]


def test_only_what_changed_is_mapped_again_and_the_result_equals_a_rebuild(
    feed, provider, monkeypatch
):
    mapped, map_chunk = [], batches.map_chunk
    monkeypatch.setattr(
        batches,
        "map_chunk",
        lambda plan, records: mapped.extend(records) or map_chunk(plan, records),
    )
    rng, before = random.Random(7), {}
    for _ in range(3):
        records = {f"r{n}": {"type": rng.choice(["map", "coin"])} for n in rng.sample(range(12), 9)}
        mapped.clear()
        output = transformed(feed, provider, titled(**records), TERMS)
        assert {json.loads(x)["id"] for x in mapped} == {
            x for x in records if records[x] != before.get(x)
        }
        assert {x: y["cho_has_type"]["en"] for x, y in output.items()} == {
            x: [y["type"].title() + "s"] for x, y in records.items()
        }
        before = records
    written, inode, report = OUTPUT.read_bytes(), OUTPUT.stat().st_ino, REPORT.read_text()
    feed.write("translation_maps/unused.yaml", "a: b")
    feed.write("translation_maps/agg_collection_from_provider_id.yaml", "another: Name")
    feed.write("translation_maps/temporal_from_me.yaml", "# To do.")
    mapped.clear()
    feed.transform()
    assert not mapped and OUTPUT.stat().st_ino == inode and REPORT.read_text() == report
    OUTPUT.write_bytes(written.replace(b"Maps", b"Mops"))
    feed.transform()
    assert OUTPUT.read_bytes() == written
    inode = OUTPUT.stat().st_ino
    feed.warehouse.dbt("build", "--selector", "collections", "--full-refresh")
    feed.transform()
    assert OUTPUT.read_bytes() == written and OUTPUT.stat().st_ino != inode

    mapped.clear()
    feed.map_with(f"{TERMS}  cho_type: type")
    feed.transform()
    assert len(mapped) == 9 and all("cho_type" in x for x in feed.output().values())
    assert feed.warehouse.column(
        "select count(distinct version_key) from int_dlme__rule_values"
    ) == [9]


def test_many_records_on_several_processes_give_the_same_file(things, provider, monkeypatch):
    things.offer(provider, titled(**{f"r{n:03}": {} for n in range(300)}))
    things.harvest("--allow-removals")
    monkeypatch.setattr(batches, "LARGE_BATCH", 1)
    things.transform()
    whole = OUTPUT.read_bytes()
    monkeypatch.setattr(ndjson, "LARGE_COLLECTION", 1)
    monkeypatch.setattr(values, "BATCH_ROWS", 5)  # Fewer than one record has.
    monkeypatch.setattr(values, "PAGE_RECORDS", 23)  # The last page has one.
    OUTPUT.unlink()
    things.transform()
    assert OUTPUT.read_bytes() == whole
    assert [x["cho_title"]["en"] for x in things.output().values()] == [
        [f"r{n:03}"] for n in range(300)
    ]


@pytest.mark.server
@pytest.mark.parametrize("last", ["", "😀" * 600, None], ids=["whole", "cut", "null"])
def test_packed_rows_lose_nothing(warehouse, last):
    from ingest.engines.mysql_results import packed_rows

    schema = pa.schema({"n": pa.int64(), "word": pa.string()})
    words = ["ÿ\t\n\0,\\", "", last]
    source = "from (select 0 as n, ? as word union select 1, ? union select 2, ?) as given"
    with warehouse.connect() as database:
        database.query("set group_concat_max_len = 1024")
        rows = packed_rows(database, schema, source, words)
        assert rows.sort_by("n").to_pydict() == {"n": [0, 1, 2], "word": words}
        assert packed_rows(database, schema, f"{source} where false", words) == schema.empty_table()


def test_one_collections_fault_stops_no_other_and_reset_forgets_one(things, provider):
    for name in "broken", "other", "unmapped":
        things.offer(provider, titled(x={}), name)
    things.harvest()
    things.offer(provider, titled(x={}), "unharvested", config="things")
    things.map_with("fields: {cho_titel: a}", "broken")
    things.map_with("", "other")
    errors = things.transform(code=1).err
    assert "not wholly transformed: broken, unmapped, unharvested" in errors
    assert (
        "broken.yaml: fields.cho_titel" in errors
        and "there is no mapping" in errors
        and "Run `hathifiles harvest`" in errors
    )
    assert len(things.output()) == 3 and len(things.output("test/other")) == 1

    # As a run that was killed between two models would leave it.
    things.warehouse.execute("delete from int_dlme__versions where record_id = 't0'")
    things.warehouse.run("reset", "collections", "test", "things", "--yes")
    assert things.warehouse.column("select distinct data_path from dlme_values") == ["test/other"]
    assert things.warehouse.column(
        "select count(distinct version_key) from int_dlme__rule_values"
    ) == [1]
    things.warehouse.run("reset", "collections", "--yes")
    with things.warehouse.connect() as database:
        assert [
            name for name in database.relations() if "dlme" in name or "collection" in name
        ] == []


def test_each_planted_fault_fails_its_dbt_test(things):
    things.transform()
    execute = things.warehouse.execute
    execute("update int_dlme__rule_values set language = 'english' where field = 'cho_title'")
    execute("delete from int_dlme__rule_values where field = 'agg_provider' and language = 'en'")
    execute("delete from dlme_records where id = 't0'")
    execute("update dlme_records set id = 'same'")
    output = things.warehouse.dbt("test", "--selector", "collections", code=1).out
    assert sorted(re.findall(r"\d FAIL \d+ (\w+)", output)) == [
        "dlme_accounts_for_every_record",
        "dlme_records_have_their_required_fields",
        "dlme_values_meet_the_profile",
        "unique_together_dlme_records_data_path__id",
    ]
    assert "the counts do not add up" in things.transform(code=1).err and len(things.output()) == 3


def test_a_mistake_in_the_view_of_values_fails_the_profiles_test(things, project):
    edit(project / "models/collections/marts/dlme_values.sql", "found.language", "'x' as language")
    assert "dlme_values_meet_the_profile failed" in things.transform(code=1).err
    assert not OUTPUT.exists()


def test_unmapped_lists_keys_and_fails(feed, provider):
    feed.offer(provider, titled(a={"notes": "x", "empty": "", "local_1": "x"}))
    feed.harvest()
    feed.map_with("fields: {cho_creator: author}\nignore: ['local_*']")
    assert feed.run("unmapped", code=1).out.splitlines()[1:] == [
        "  harvested, but read by no rule: notes",
        "  read by a rule, but in no record: author",
        "  ignored on purpose: local_1",
    ]
    feed.map_with("fields: {cho_creator: author}\nignore: ['local_*', notes]")
    feed.run("unmapped")
    feed.run("unmapped", "--strict", code=1)


def test_compare_shows_each_fields_changes(warehouse):
    old = [
        {"id": "a", "x": [1], "y": "same", "transform_version": "1"},
        {"id": "b", "z": "\x1b"},
        {"id": "c"},
        {"id": "gone"},
    ]
    new = [
        {"id": "c"},
        {"id": "a", "x": [2], "y": "same", "z": "ب", "transform_version": "2"},
        {"id": "b"},
        {"id": "new"},
    ]
    Path("old").write_text("\ufeff" + "\r\n\r\n".join(map(json.dumps, old)))
    Path("new").write_text("\n".join(map(json.dumps, new)))
    assert warehouse.run("compare", "old", "new").out.splitlines() == [
        *("1 record the same, 2 changed, 1 added, 1 removed", "added: new", "removed: gone", ""),
        *("x: changed in 1", "  a", "    - [1]", "    + [2]", ""),
        *("z: gained in 1, lost in 1", "  a", '    + "ب"', "  b", '    - "\\u001b"'),
    ]
    Path("old").write_text('{"id": "a", "x": "a bare\ttab", "y": NaN}')
    assert "1 record the same" in warehouse.run("compare", "old", "old").out
    for text, cause in (
        ('{"id": "a", "x": ' + "[" * 200 + "]" * 200 + "}", "line 1 is nested over 100 deep"),
        ('[{"id": "a"}]', "line 1 is not a record"),
        ('{"id": "a"}\n{"id"', "line 2 is not JSON"),
        ('{"id": "a"}\n' * 2, "repeats the id of line 1"),
    ):
        Path("old").write_text(text)
        assert cause in warehouse.run("compare", "old", "new", code=1).err


def picture(width):
    Image.new("RGB", (width, 10)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_report_counts_checks_links_and_keeps_text_as_text(feed, provider):
    url, attack = provider.url, "<script>alert(1)</script>"
    provider.pages |= {
        "/large": picture(400),
        "/small": picture(399),
        "/page": "x",
        "/words": "no picture",
        "/busy": (503, "x"),
    }
    private = url.replace("127.0.0.1", "127.0.0.2") + "/page"
    records = titled(
        a={
            "thumb": f"{url}/large",
            "page": f"{url}/page",
            "about": ["one", "two", "ثلاثة"],
            "rights": "CC0",
        },
        b={
            "thumb": f"{url}/small",
            "page": f"{url}/absent?{attack}",
            "about": "one",
            "date": "1900-1909",
        },
        c={"thumb": f"{url}/words", "page": private},
        d={"page": "http://a b/"},
        e={"page": f"{url}/busy"},
        f={},
    )
    mapping = """
    fields:
      cho_description: {from: about, steps: [prefix: "<b>"]}
      cho_date_range_norm: date
      agg_preview: thumb
      agg_is_shown_at: {wr_id: page, wr_dc_rights: rights}
    """
    transformed(feed, provider, records, mapping)
    assert provider.asked() == ["/things"] and "it is malformed" in REPORT.read_text()
    assert "3 links failed" in feed.transform("--check-links").err
    page = REPORT.read_text()
    text = " ".join(re.sub("<[^>]*>", " ", page).split())
    for expected in (
        "cho_description 33% 2.00 ar-Arab 0.50, en 1.50",
        "cho_date_range_norm 16% 10.00",
        "thumbnail 3 of 6 50% landing page 5 of 6 83% IIIF manifest 0 of 6",
        "on the landing page 1 of 6",
        "33% of a sample of 3",
        "it answered 404",
        "127.0.0.2 is a private address",
        "is not a JPEG",
        "about cho_description put &#39;&lt;b&gt;&#39; before",
    ):
        assert expected in text
    assert "<script" not in page and "<b>" not in page


def test_output_follows_a_restored_dump(things, provider):
    things.transform()
    restore = things.warehouse.dump_staging()
    things.offer(provider, titled(later={}))
    things.harvest("--allow-removals")
    things.transform()
    restore()
    things.transform()
    assert sorted(things.output()) == ["t0", "t1", "t2"]
