"""The site's own names and terms, from a checkout of dlme-transform, and the report on readiness."""

import json

import pytest

from ingest.errors import IngestError
from tests.support.provider import mapped


def entry(name, *paths, field="agg_provider"):
    return {"paths": paths, "settings": {field: name, f"{field}_ar": f"{name} ع"}}


def write_entries(checkout, *entries):
    (checkout / "config/metadata_mapping.json").write_text(json.dumps(entries))


def write_map(checkout, name, text):
    (checkout / f"lib/translation_maps/{name}.yaml").write_text(text)


@pytest.fixture
def checkout(home, monkeypatch):
    folder = home / "dlme-transform"
    for part in "config", "lib/translation_maps":
        (folder / part).mkdir(parents=True)
    write_entries(folder)
    monkeypatch.setenv("DLME_TRANSFORM_DIR", str(folder))
    return folder


@pytest.mark.parametrize(
    ("data_path", "expected"),
    [
        ("auc/serials/sphinx", "Serials"),
        ("auc/serials_old", "Whole"),
        ("penn/egyptian", "Whole"),
        ("auckland", "Library of Congress"),
    ],
)
def test_entry_with_the_longest_path_that_fits_wins_over_our_names(
    offline, checkout, data_path, expected
):
    write_entries(
        checkout,
        entry("Whole", "auc", "penn/"),
        entry("Serials", "auc/serials"),
        entry("Deep", "auc/serials/sphinx/1921"),
    )
    offline.define("csv", {"urlpath": "x.csv"}, config="loc", data_path=data_path)
    found = mapped(offline, {})
    assert found["agg_provider"][0] == expected
    assert found["agg_data_provider"][0] == "Library of Congress"


def test_users_own_names_and_maps_win_over_the_checkouts(offline, checkout):
    write_entries(checkout, entry("Theirs", "test"))
    write_map(checkout, "lang_from_errors", "a: Theirs\nb: Theirs")
    offline.write("translation_maps/lang_from_errors.yaml", "b: Mine")
    offline.write("mappings/things.yaml", "extends: loc\nprovider: {en: Mine, ar-Arab: لي}")
    found = mapped(offline, {"language": ["a", "b"]})
    assert (found["agg_provider"], found["cho_language"]) == (["Mine", "لي"], ["Theirs", "Mine"])


@pytest.mark.parametrize(("curated", "expected"), [("Maps", ["Maps"]), ("null", None)])
def test_checkouts_type_for_a_collection_wins(offline, checkout, curated, expected):
    write_map(checkout, "has_type_from_collection", f"test-things: {curated}")
    offline.map_with("type: Books")
    assert mapped(offline, {}).get("cho_has_type") == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "DLME_TRANSFORM_DIR must name a checkout of dlme-transform, but"),
        ("[{", "metadata_mapping.json is not JSON"),
        ("{}", "must hold a list of objects"),
        (
            '[{"paths": ["test"], "settings": {"agg_provider": "A"}}]',
            "[1].settings.agg_provider_ar is missing",
        ),
    ],
)
def test_broken_checkout_is_refused_and_not_passed_over(offline, checkout, content, message):
    path = checkout / "config/metadata_mapping.json"
    path.write_text(content) if content else path.unlink()
    offline.map_with("")
    with pytest.raises(IngestError) as error:
        offline.mapper()
    assert message in str(error.value)


def test_change_in_the_checkout_maps_the_records_again(things, checkout):
    things.map_with("fields: {cho_has_type: {value: book}}")
    write_entries(checkout, entry("Old", "test"))
    things.transform()
    write_entries(checkout, entry("Old", "test"), entry("Other", "elsewhere"))
    things.run("pending", code=3)
    write_entries(checkout, entry("New", "test"))
    things.run("pending")
    write_entries(checkout, entry("Old", "test"))
    write_map(checkout, "has_type_ar_from_en", "Books: أسفار")
    things.run("pending")
    write_entries(checkout, entry("New", "test"))
    things.transform()
    record = things.output()["t0"]
    assert record["agg_provider"] == {"en": ["New"], "ar-Arab": ["New ع"]}
    assert record["cho_has_type"] == {"en": ["Books"], "ar-Arab": ["أسفار"]}


@pytest.mark.adapter
def test_ready_notes_ids_that_would_replace_another_collections_on_the_site(feed, provider):
    for name, ids in {"one": "abc", "two": "bcd", "apart": "Ae"}.items():
        feed.offer(provider, [{"id": x, "title": "T"} for x in ids], name)
        feed.map_with("", name)
    feed.harvest()
    feed.transform()
    notes = {x["collection"]: x["notes"] for x in json.loads(feed.run("ready", "--json").out)}
    end = "`publish` refuses an id that would stand for two different items."
    assert notes == {
        "one": [f"it shares 2 ids with test/two. {end}"],
        "two": [f"it shares 2 ids with test/one. {end}"],
        "apart": [],
    }


def test_ready_says_what_each_collection_lacks(feed, provider, checkout, home):
    sound = [{"id": "a", "title": "A"}]
    for name in "sound", "stale", "unmapped", "excluded", "failing", "outage":
        feed.offer(provider, [{"id": name, "title": "A"}], name)
    feed.offer(provider, [*sound, {"id": "b"}, {"id": "c"}], "faulty")
    for name in "sound", "stale", "faulty", "failing", "outage", "new":
        feed.map_with("", name)
    feed.map_with("exclude: [{when: id, reason: All}]", "excluded")
    write_entries(checkout, entry("Site", "test/sound"))
    write_map(checkout, "agg_collection_from_provider_id", "test-sound: Sound")
    write_map(checkout, "agg_collection_ar_from_en", "Sound: سليم")
    assert "0 of 7 collections ready" in feed.run("ready", code=1).out
    assert not (home / "hathifiles.duckdb").exists()

    del provider.pages["/failing"]
    feed.harvest(code=1)
    feed.run("transform", code=1)
    del provider.pages["/outage"]
    feed.harvest("outage", code=1)
    feed.map_with("fields: {cho_type: title}", "stale")
    feed.offer(provider, sound, "new")
    feed.define("telnet", {}, "mistaken")
    provider.asked()

    result = feed.warehouse.run("ready", "--json", "--catalog", feed.root, code=1)
    found = {x["collection"] or x["provider"]: x for x in json.loads(result.out)}
    assert [name for name, x in found.items() if x["is_ready"]] == ["sound", "outage"]
    for name, start in {
        "stale": "a transform of its present records and rules: run `hathifiles transform test stale`",
        "unmapped": "a sound mapping: ",
        "excluded": "records: the mapping excludes them all",
        "failing": "a harvest: the last one failed: ",
        "faulty": "2 records, left out because cho_title is required, and has no value (2)",
        "new": "a harvest: run `hathifiles harvest test new`",
        "mistaken": "a sound catalog entry: ",
        "other": "a sound catalog file: ",
    }.items():
        assert [lack[: len(start)] for lack in found[name]["lacks"]] == [start]
    assert found["sound"]["notes"] == [] and provider.asked() == []
    failure, no_provider, no_name = found["outage"]["notes"]
    assert "404" in failure and "path test/outage" in no_provider and "id test-outage" in no_name
    assert "test sound: ready, 1 record\ntest stale: not ready\n" in feed.run("ready", code=1).out
