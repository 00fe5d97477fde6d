"""Records that the first release mapped end as if this one had."""

import pytest

from ingest.collections.tables import PUBLIC_TABLES
from tests.support.released import Released

pytestmark = pytest.mark.slow
RECORDS = [
    {"id": "a", "title": "Tides", "kind": "Manuscript", "language": "ara", "date": "1708"},
    {"id": "b", "title": "Stars", "kind": "No such kind", "language": "Persian"},
    {"id": "c", "kind": "Map"},
]
MAPPING = "fields: {cho_has_type: kind, cho_language: language, cho_date_range_norm: date}"


def results(feed):
    """Return the file and the public tables, but for what tells when they were made."""
    feed.transform(code=1)  # One record has no title.
    written = {name: x | {"transform_timestamp": ""} for name, x in feed.output().items()}
    timeless = {*PUBLIC_TABLES} - {"collection_records", "dlme_problems", "dlme_records"}
    problems = feed.warehouse.query("select record_id, field, reason from dlme_problems")
    return written, {"dlme_problems": problems, **feed.warehouse.tables(timeless)}


def test_upgraded_tables_equal_new_ones(feed, provider, tmp_path_factory):
    released = Released(feed.warehouse, tmp_path_factory.mktemp("released"))
    feed.offer(provider, RECORDS)
    feed.map_with(MAPPING)
    released.run("harvest", "test", "--catalog", feed.root)
    released.run("transform", "test", "--catalog", feed.root, "--output", "out", code=1)
    assert feed.output().keys() == {"a", "b"}

    upgraded = written, tables = results(feed)
    assert written.keys() == {"a", "b"} and all(tables.values())
    feed.warehouse.run("reset", "collections", "--yes")
    feed.harvest()
    assert results(feed) == upgraded
