"""Providers are strangers, and are treated politely. Every address here is a server of the test's own."""

import gzip
import threading
import time

import pytest

from ingest.collections.harvest.addresses import is_public
from ingest.collections.tables import STAGING_TABLES
from tests.support.provider import Provider, manifest, publish_manifests

ID = {"id": {"path": "@id"}}


def redirect(location):
    return lambda handler: handler.answer(302, headers={"Location": location})


@pytest.fixture
def unnamed():
    with Provider("127.0.0.2") as server:
        server.pages["/m"] = manifest("secret")
        yield server


@pytest.mark.parametrize("how", ["link", "redirect"])
def test_private_address_is_reached_only_if_the_catalog_names_it(iiif, provider, unnamed, how):
    if how == "link":
        provider.pages["/all"]["manifests"][0]["@id"] = f"{unnamed.url}/m"
    else:
        provider.pages["/m0"] = redirect(f"{unnamed.url}/m")
    assert "127.0.0.2 is a private address" in iiif.harvest().err
    assert unnamed.asked() == []
    args = {"collection_url": f"{provider.url}/all", "manifest_urls": [f"{unnamed.url}/m"]}
    iiif.define("iiif_json", args, fields=ID)
    assert "secret" in [record["id"] for record in iiif.records()]


def test_name_that_resolves_to_a_private_address_is_refused_also_through_a_proxy(
    iiif, provider, monkeypatch
):
    provider.pages["/m0"] = redirect(f"http://localhost:{provider.server_port}/m1")
    assert "localhost is a private address" in iiif.harvest().err
    provider.pages |= {provider.url + path: page for path, page in provider.pages.items()}
    for name, value in {"http_proxy": provider.url, "no_proxy": "", "NO_PROXY": ""}.items():
        monkeypatch.setenv(name, value)
    assert "localhost is a private address" in iiif.harvest().err
    assert f"{provider.url}/all" in provider.asked()


def test_which_addresses_are_public():
    private = [
        "127.0.0.1",
        "10.1.2.3",
        "169.254.0.1",
        "100.64.0.1",
        "0.0.0.0",
        "::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "224.0.0.1",
    ]
    assert [address for address in [*private, "1.2.3.4"] if is_public(address)] == ["1.2.3.4"]


def test_only_http_is_followed(iiif, provider, home):
    provider.pages["/m0"] = redirect(iiif.root.as_uri())
    assert "only http and https" in iiif.harvest().err
    provider.pages["/m0"] = redirect("/m0")
    assert "redirects over 10 times" in iiif.harvest("--full").err


def test_api_key_goes_only_to_its_own_host_and_is_never_shown(feed, provider, unnamed, monkeypatch):
    publish_manifests(provider, 2)
    provider.pages["/m0"] = redirect(f"{unnamed.url}/m")
    args = {
        "collection_url": f"{provider.url}/all",
        "manifest_urls": [f"{unnamed.url}/m"],
        "api_key": "${MY_KEY}",
    }
    feed.define("iiif_json", args, fields=ID)
    assert "$MY_KEY, which is not set" in feed.harvest(code=1).err
    for variable, key in ("MY_KEY", "first-secret"), ("TEST_API_KEY", "second-secret"):
        monkeypatch.setenv(variable, key)
        provider.asked()
        result = feed.harvest()
        assert {request[1]["api_key"] for request in provider.requests} == {key}
    assert {request[1]["api_key"] for request in unnamed.requests} == {None}
    stored = feed.warehouse.query("select * from staging.collections_harvests")
    assert "-secret" not in result.out + result.err + str(stored)


def test_external_entities_are_not_read_and_multiplying_ones_are_refused(feed, provider, home):
    (home / "secret").write_text("secret")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    feed.define(
        "xml",
        {"collection_url": provider.url},
        record_selector={"path": "i"},
        fields={"id": {"path": "."}},
    )
    for entities in [
        f'<!ENTITY e9 SYSTEM "{(home / "secret").as_uri()}">',
        f'<!ENTITY e9 SYSTEM "{provider.url}/entity">',
        f'<!ENTITY e0 "ha">{laughs}',
    ]:
        provider.pages["/"] = f"<!DOCTYPE feed [{entities}]><feed><i>&e9;</i></feed>"
        assert "is not XML that we read" in feed.harvest(code=1).err
    assert set(provider.asked()) == {"/"}
    provider.pages["/"] = "<i>" * 1000 + "</i>" * 1000
    assert "depth" in feed.harvest(code=1).err


@pytest.mark.parametrize(
    ("answer", "limit"),
    [
        (
            lambda h: h.answer(
                200, gzip.compress(bytes(10**7)) * 1000, {"Content-Encoding": "gzip"}
            ),
            "limit of 64,000,000 bytes",
        ),
        ("[" * 200 + "]" * 200, "nested over 100 deep"),
        ("[" * 200_000, "nested over 100 deep"),
    ],
    ids=["size", "depth", "endless depth"],
)
def test_response_past_a_limit_is_refused(iiif, provider, answer, limit):
    provider.pages["/m0"] = answer
    assert limit in iiif.harvest().err


@pytest.mark.parametrize("headers", [{"Content-Length": 10**6}, {"Connection": "close"}])
def test_response_that_trickles_is_given_up(iiif, provider, monkeypatch, headers):
    monkeypatch.setattr("ingest.web.LONGEST_READ_SECONDS", 0.2)
    provider.pages["/m0"] = lambda handler: handler.trickle(headers)
    assert "took over 0.2 s to arrive" in iiif.harvest().err


def test_endless_nesting_and_paging_are_refused(iiif, provider):
    provider.pages = {f"/c{n}": {"collections": [f"{provider.url}/c{n + 1}"]} for n in range(20)}
    provider.pages["/all"] = {"collections": [f"{provider.url}/all", f"{provider.url}/c0"]}
    assert "nested over 10 deep" in iiif.harvest(code=1).err
    provider.pages["/"] = {"total": 10**12, "results": []}
    paging = {"increment": 1, "query_param": "at", "result_count": "total"}
    iiif.define(
        "json", {"collection_url": provider.url, "record_selector": "results", "paging": paging}
    )
    assert "limit of 100,000 pages" in iiif.harvest(code=1).err


def test_six_requests_at_once_on_reused_connections_in_a_stable_order(iiif, provider):
    six = threading.Barrier(6, timeout=10)

    def together(handler):
        time.sleep(0.01 * six.wait())
        return manifest(handler.path[1:])

    publish_manifests(provider, 30)
    provider.pages |= {f"/m{n}": together for n in range(30)}
    assert [record["id"] for record in iiif.records()] == [f"m{n}" for n in range(30)]
    assert len({request[2] for request in provider.requests}) == 6


def test_wait_spaces_the_requests(iiif, provider):
    iiif.define("iiif_json", {"collection_url": f"{provider.url}/all", "wait": 0.2}, fields=ID)
    started = time.monotonic()
    iiif.harvest()
    assert provider.requests[-1][3] - started >= 0.8


def test_retry_after_pauses_every_request_and_a_stall_is_retried(iiif, provider, monkeypatch):
    monkeypatch.setattr("ingest.web.TIMEOUT_SECONDS", 0.5)
    publish_manifests(provider, 40)
    provider.pages["/m0"] = (lambda h: h.answer(429, headers={"Retry-After": 1}), manifest("m0"))
    provider.pages["/m39"] = (lambda h: time.sleep(1), manifest("m39"))
    assert "40 found" in iiif.harvest().out
    times = [request[3] for request in provider.requests if request[0] == "/m0"]
    assert times[1] - times[0] >= 1
    assert not [r for r in provider.requests if times[0] + 0.5 < r[3] < times[0] + 1]


def test_password_in_a_catalog_is_sent_and_kept_nowhere(iiif, provider, mailbox):
    address = provider.url.replace("//", "//reader:s3cret@")
    iiif.define("iiif_json", {"collection_url": f"{address}/all"}, fields=ID)
    provider.pages["/m3"] = 503
    provider.pages["/all"]["manifests"][3] = "/m3"
    provider.pages["/all"] = (provider.pages["/all"], 403)
    results = [iiif.harvest(), iiif.harvest("--full", code=1), iiif.run("alert")]
    results.append(iiif.warehouse.run("status"))
    assert provider.requests[0][1]["Authorization"] == "Basic cmVhZGVyOnMzY3JldA=="
    stored = [iiif.warehouse.query(f"select * from staging.{name}") for name in STAGING_TABLES]
    everything = str([results, stored, [message.get_content() for message in mailbox.messages]])
    assert everything.count("reader:***@") >= 4 and "s3cret" not in everything


def test_output_may_not_be_the_catalog(iiif):
    before = iiif.root.read_text()
    error = iiif.harvest("--output", iiif.root, "--format", "json", "--force", code=1).err
    assert "is an input" in error and iiif.root.read_text() == before
