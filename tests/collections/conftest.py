import pytest

from ingest import web
from tests.support.provider import Feed, Provider, publish_manifests


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setattr(web, "FIRST_PAUSE_SECONDS", 0.001)
    with Provider() as provider:
        yield provider


@pytest.fixture
def feed(warehouse, home):
    return Feed(warehouse, home / "catalogs" / "catalog.yaml")


@pytest.fixture
def iiif(feed, provider):
    """A feed of four manifests."""
    publish_manifests(provider, 4, Title="Old")
    feed.define(
        "iiif_json", {"collection_url": f"{provider.url}/all"}, fields={"id": {"path": "@id"}}
    )
    return feed
