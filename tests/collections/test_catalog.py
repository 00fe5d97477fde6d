import subprocess
import sys

import pytest

URL = "http://127.0.0.1/"
OAI = {"collection_url": URL, "metadata_prefix": "oai_dc"}


@pytest.mark.parametrize(
    ("driver", "args", "metadata", "mistake"),
    [
        ("oai", OAI, {}, "driver is 'oai'"),
        ("oai_xml", {"collection_url": URL}, {}, "args.metadata_prefix is missing"),
        ("oai_xml", OAI | {"collection_url": "file:///x"}, {}, "args.collection_url must start with http"),
        ("oai_xml", OAI | {"wait": "long"}, {}, "args.wait must be a number"),
        ("oai_xml", OAI, {"fields": {"id": {"path": "//a["}}}, "metadata.fields.id.path is not an XPath"),
        ("oai_xml", OAI, {"fields": {"id": {"path": "//dc:a"}}}, "metadata.fields.id.path uses the prefix dc"),
        ("oai_xml", OAI, {"filters": {"a": {"only": [1]}}}, "metadata.filters.a.only is not a known key"),
        ("oai_xml", OAI, {"post_harvest": "eval"}, "metadata.post_harvest is 'eval'"),
        ("oai_xml", OAI, {"data_path": "../up"}, "metadata.data_path must be folder names"),
        ("json", {"collection_url": URL, "record_selector": "a["}, {}, "args.record_selector is not a JSONPath"),
        ("xml", {"collection_url": URL, "paging": {"increment": 1}}, {"record_selector": {"path": "a"}}, "args.collection_url has no {offset}"),
        ("hathi_trust", {"filter": {"colour": "red"}}, {}, "args.filter.colour is not a known key"),
    ],
)  # fmt: skip
def test_mistake_is_reported_with_its_file_and_key(feed, driver, args, metadata, mistake):
    feed.define("oai_xml", OAI, name="good")
    feed.define(driver, args, **metadata)
    result = feed.warehouse.run("catalog", "test", "--catalog", feed.root, code=1)
    assert f"test.yaml: sources.things.{mistake}" in result.err
    assert "test/good" in result.out


def test_entries_that_ask_for_the_same_records_are_named(feed):
    for name in "one", "copy":
        feed.define("oai_xml", OAI, name)
    feed.define("oai_xml", OAI, "part", filters={"type": {"include": ["Map"]}})
    feed.define("oai_xml", OAI | {"set": "maps"}, "maps")
    assert feed.run("catalog").err == (
        "warning: test one and test copy ask for the very same records.\n"
    )


def test_unknown_names_and_broken_yaml(iiif):
    assert "has no collection nothing. It has things" in iiif.harvest("nothing", code=1).err
    iiif.root.with_name("test.yaml").write_text("sources:\n  a: [")
    assert "test.yaml is not valid YAML" in iiif.harvest(code=1).err


def test_record_count_formula_is_never_evaluated(feed, home):
    (home / "a.csv").write_text("id\n1\n")
    feed.define("csv", {"urlpath": "a.csv"}, record_count_formula="+ open('ran', 'w').write('')")
    feed.harvest()
    assert not (home / "ran").exists()


@pytest.mark.embedded
def test_hathifiles_commands_need_none_of_the_feeds_libraries(iiif):
    block = "import sys; sys.modules.update(lxml=None, pymarc=None, jsonpath_ng=None); from ingest.cli import main; sys.exit(main())"
    for command, code in (
        (["status"], 0),
        (["reset", "--yes"], 0),
        (["catalog", "--catalog", iiif.root], 1),
    ):
        result = subprocess.run(
            [sys.executable, "-c", block, *command], capture_output=True, text=True
        )
        assert result.returncode == code, result.stderr
    assert "needs the collections extra" in result.stderr
