import pytest

from ingest import web
from tests.support.destinations import DlmeSite, Mailbox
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
def offline(home):
    """A feed without a database, for trying a mapping on single records."""
    feed = Feed(None, home / "catalogs" / "catalog.yaml")
    feed.define("csv", {"urlpath": "x.csv"}, config="things")
    return feed


@pytest.fixture
def things(feed, provider):
    """A harvested and mapped feed of three records."""
    feed.offer(provider, [{"id": f"t{n}", "title": f"Thing {n}"} for n in range(3)])
    feed.harvest()
    feed.map_with("")
    return feed


@pytest.fixture
def iiif(feed, provider):
    """A feed of four manifests."""
    publish_manifests(provider, 4, Title="Old")
    feed.define(
        "iiif_json", {"collection_url": f"{provider.url}/all"}, fields={"id": {"path": "@id"}}
    )
    return feed


@pytest.fixture
def setenv(monkeypatch):
    def set_all(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))

    return set_all


@pytest.fixture
def dlme(setenv):
    with DlmeSite() as site:
        setenv(site.variables)
        yield site


@pytest.fixture
def mailbox(setenv, home):
    with Mailbox(home) as mailbox:
        setenv(mailbox.variables)
        yield mailbox
