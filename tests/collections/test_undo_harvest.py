"""A bad harvest can be taken back."""

import json

import pytest

from tests.support.provider import publish_manifests
from tests.support.released import Released


def undo(feed, code=0):
    return feed.warehouse.run("undo", "collections", "test", "things", "--yes", code=code)


def harvest(feed, provider, **titles):
    feed.offer(provider, [{"id": name, "title": title} for name, title in titles.items()])
    feed.harvest("--allow-removals")
    return feed.in_force()


def test_undo_goes_back_one_change_at_a_time(feed, provider):
    assert "has no harvest of test things" in undo(feed, code=1).err
    first = harvest(feed, provider, a="A", b="B", c="C")
    second = harvest(feed, provider, a="A", b="New", d="D")
    for _ in range(2):  # A scheduler fetches the same bad records again.
        harvest(feed, provider, b="Bad", c="Bad", e="Bad")
    assert "2 restored, 1 changed back, 2 withdrawn" in undo(feed).err
    assert feed.in_force() == second
    harvest(feed, provider, f="Bad")
    undo(feed)
    assert feed.in_force() == second
    undo(feed)
    assert feed.in_force() == first
    assert "has no harvest before" in undo(feed, code=1).err
    assert "3 records" in feed.warehouse.run("status").out
    assert "without --offline" in feed.harvest("--offline", code=1).err


def test_undo_asks_first_and_names_its_form(things, provider, monkeypatch):
    bad = harvest(things, provider, t0="Bad")
    monkeypatch.setattr("sys.stdin.readline", lambda: "no\n")
    assert (
        "not confirmed" in things.warehouse.run("undo", "collections", "test", "things", code=1).err
    )
    assert "undo collections PROVIDER" in things.warehouse.run("undo", "test", "things", code=2).err
    assert things.in_force() == bad


def test_publish_follows_an_undo(things, provider, dlme):
    things.run("publish")
    harvest(things, provider, t0="Bad", stray="Bad")
    things.run("publish")
    undo(things)
    assert "remove 1 withdrawn record by hand:\n  stray" in things.run("publish").out
    good, bad, again = (
        {x["id"]: x["cho_title"] for x in map(json.loads, text.splitlines())}
        for _, text in dlme.received
    )
    assert good == again != bad


def test_first_release_s_harvest_is_taken_back_and_then_fallen_back_on(
    iiif, provider, tmp_path_factory
):
    released = Released(iiif.warehouse, tmp_path_factory.mktemp("released"))
    for title in "Old", "Bad":
        publish_manifests(provider, 4, Title=title)
        released.run("harvest", "test", "--catalog", iiif.root)
    assert "4 records" in iiif.warehouse.run("status").out
    undo(iiif)
    assert set(iiif.titles().values()) == {"Old"}
    publish_manifests(provider, 4, Title="New")
    provider.pages["/m3"] = 403
    iiif.harvest()
    assert iiif.titles() == {"m0": "New", "m1": "New", "m2": "New", "m3": "Old"}


@pytest.mark.parametrize("command", ["harvest", "reset"])
def test_staging_without_the_table_of_notices_gains_it(iiif, command):
    iiif.harvest()
    iiif.warehouse.execute("drop table staging.collections_notices")
    if command == "harvest":
        assert "0 changed" in iiif.harvest().out
    else:
        iiif.warehouse.run("reset", "collections", "test", "--yes")
    assert iiif.warehouse.column("select count(*) from staging.collections_notices") == [0]
