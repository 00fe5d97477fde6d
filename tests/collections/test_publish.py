"""Publishing, to real servers on loopback."""

import json
import re
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from ingest.collections.publish import settings, site_records, turns
from ingest.collections.publish.parcel import Parcel
from ingest.errors import IngestError
from tests.support.destinations import PASSWORD, TOKEN, Mailbox
from tests.support.mariadb import free_port
from tests.support.warehouse import finish

NDJSON = "output-test-things.ndjson"


@pytest.fixture
def s3(setenv, home):
    import boto3
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    setenv({
        "AWS_ENDPOINT_URL": "http://{}:{}".format(*server.get_host_and_port()), "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_ACCESS_KEY_ID": "key", "AWS_SECRET_ACCESS_KEY": "s3cret-key", "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": home / "none", "S3_BUCKET": "dlme",
    })  # fmt: skip
    yield boto3.Session().resource("s3").Bucket("dlme")
    server.stop()


def harvest(feed, provider, *titles):
    feed.offer(provider, [{"id": f"t{n}", "title": title} for n, title in enumerate(titles)])
    feed.harvest()


def undated(names):
    return sorted(re.sub(r"\d{14}", "DATE", str(name)) for name in names)


def deliveries(feed):
    [status] = json.loads(feed.warehouse.run("status", "--json").out)["collections"]
    return {x["step"]: x for x in status["deliveries"]}


@pytest.mark.adapter
def test_every_step_then_only_what_failed_then_nothing(things, dlme, mailbox, s3, setenv):
    setenv({"ARCHIVE_PATH": "archive", "DEV_ROLE_ARN": "arn:aws:iam::123456789012:role/dlme"})
    planned = things.run("publish", "--dry-run").out
    assert (
        f"{NDJSON} to s3://dlme/metadata/test/things/" in planned
        and f"to {dlme.url}/review" in planned
    )
    assert not (deliveries(things) or dlme.received or mailbox.messages or Path("archive").exists())

    dlme.refusals.append((422, f'{{"error": "Nope, said {TOKEN}"}}'.encode()))
    failed = things.run("publish", code=1)  # The bucket is missing, too.
    assert "answered 422: Nope, said ***" in failed.err and "NoSuchBucket" in failed.err
    assert mailbox.subjects() == ["ETL Report for test/things", "ETL Failure for test/things"]
    report, failure = mailbox.messages
    assert report.get_content_type() == "text/html" and "Crosswalk" in report.get_content()
    assert report.recipients == ["data@library.example", "web@library.example"]
    assert "Nope, said ***" in failure.get_content()
    assert "review: never sent; failed at" in things.warehouse.run("status").out
    assert "due for s3, review" in things.run("pending").out
    assert not re.search(
        f"{TOKEN}|{PASSWORD}|s3cret", failed.out + failed.err + str(deliveries(things))
    )

    s3.create()
    s3.put_object(Key="metadata/test/things-too/data.json")
    assert things.run("publish").out.count("already has it") == 2
    stored = Path("archive/test/things", NDJSON).read_text()
    assert dlme.received == [("/review", stored)] and len(mailbox.messages) == 2
    assert s3.Object(f"metadata/test/things/{NDJSON}").get()["Body"].read().decode() == stored
    assert [x["id"] for x in json.loads(Path("archive/test/things/data.json").read_text())] == [
        "t0",
        "t1",
        "t2",
    ]
    assert all(x["delivered_at"] and not x["failure"] for x in deliveries(things).values())

    things.harvest()
    assert things.run("publish").out.count("already has it") == 4
    assert "unchanged" in things.run("pending", code=3).out
    assert things.run("publish", "--force").out.count("archived nothing new") == 2
    assert len(dlme.received) == 2 and len(mailbox.messages) == 3

    things.map_with("fields: {cho_source: title}")  # The harvest is as it was.
    assert "due for transform, folder, s3, review, mail" in things.run("pending").out
    things.run("publish")
    dated = ["data-DATE.csv", "data-DATE.json", *["output-test-things-DATE.ndjson"] * 2]
    newest = ["data.csv", "data.json", NDJSON]
    assert undated(path.name for path in Path("archive/test/things").iterdir()) == sorted(
        dated + newest
    )
    assert undated(x.key for x in s3.objects.all()) == [
        *(f"archive/test/things/{name}" for name in dated),
        "metadata/test/things-too/data.json",
        *(f"metadata/test/things/{name}" for name in newest),
    ]


def test_production_gets_the_reviewed_file_and_withdrawn_ids_are_listed(
    things, provider, dlme, mailbox, home, monkeypatch
):
    monkeypatch.setattr(site_records, "PART_BYTES", 500)
    assert "nothing has been sent for review" in things.run("publish", "--production", code=1).err
    things.run("publish")
    harvest(things, provider, "Changed", "Thing 1")
    dlme.refusals.append((302, b"", {"Location": f"{dlme.url}/elsewhere"}))
    assert "answered 302" in things.run("publish", code=1).err
    shutil.rmtree(home / "cache")  # As on another machine.

    assert (
        "review site now has"
        in things.run("publish", "--production", "--checksum", "xyz", code=1).err
    )
    things.run("publish", "--production", "--dry-run")
    things.run(
        "publish", "--production", "--checksum", deliveries(things)["review"]["checksum"][:8]
    )
    assert "already has it" in things.run("publish", "--production").out
    (_, reviewed), production = dlme.received
    assert production == ("/production", reviewed) and "Changed" not in reviewed

    things.warehouse.run("reset", "collections", "test", "--yes")  # The sites still hold t2.
    things.harvest()
    for options in [], ["--production"]:
        assert "remove 1 withdrawn record by hand:\n  t2\n" in things.run("publish", *options).out
    assert dlme.received[2][1] == dlme.received[3][1] != reviewed
    [attachment] = mailbox.messages[-1].iter_attachments()
    assert attachment.get_content().split() == ["t2"]
    things.warehouse.execute("delete from staging.collections_sent where part = 1")
    assert (
        "not the one that was reviewed"
        in things.run("publish", "--production", "--force", code=1).err
    )


def three_collections(feed, provider):
    for name in "abc":
        feed.offer(provider, [{"id": name, "title": "Thing"}], name, config="things")
    feed.map_with("")
    feed.harvest()
    feed.transform()


@pytest.mark.slow
def test_posts_from_several_processes_fall_in_different_minutes(feed, provider, dlme):
    dlme.minute_seconds = 3
    program = (
        "from ingest.collections.publish import turns; turns.GAP_SECONDS = 3.1;"
        " from ingest.cli import main; raise SystemExit(main())"
    )
    three_collections(feed, provider)
    runs = [
        feed.warehouse.start("publish", "test", x, "--catalog", feed.root, program=("-c", program))
        for x in "abc"
    ]
    assert all("review: sent" in finish(run) for run in runs)
    assert dlme.indexed_ids() == {"a", "b", "c"}


def test_wait_before_a_post_follows_what_the_site_may_have_saved(feed, provider, dlme, monkeypatch):
    pauses = []
    monkeypatch.setattr(turns, "time", SimpleNamespace(time=time.time, sleep=pauses.append))
    three_collections(feed, provider)

    def minutes_waited(name, status=None):
        dlme.refusals += [(status,)] if status else []
        feed.run("publish", name, "--force", code=1 if status else 0)
        return round(pauses.pop() / 60) if pauses else 0

    with monkeypatch.context() as patch:
        patch.setenv("API_ENDPOINT", f"http://127.0.0.1:{free_port()}/")
        feed.run("publish", code=1)
    assert minutes_waited("a", 422) == minutes_waited("b") == minutes_waited("b") == 0
    assert minutes_waited("c", 504) == 1 and minutes_waited("a") == 11


@pytest.mark.adapter
def test_delivery_that_would_spoil_the_site_is_refused(feed, provider, dlme, home, monkeypatch):
    def offer(name, **pages):
        records = [{"id": x, "title": "Coin", "page": f"http://x/{y}"} for x, y in pages.items()]
        feed.offer(provider, records, name, config="things")

    monkeypatch.setattr(turns, "GAP_SECONDS", 0)
    offer("first", a=1, b=2, c=3)
    offer("same", a=1)
    offer("other", b=4)
    feed.map_with("fields: {agg_is_shown_at: page}")
    feed.harvest()
    feed.transform()
    feed.run("publish", "first")
    feed.run("publish", "same")
    refusal = feed.run("publish", "other", "--force", code=1).err
    assert "replace 1 record of test/first on the site with other items, such as 'b'" in refusal
    assert len(dlme.received) == 2

    offer("first", b=2)
    feed.harvest("first", "--allow-removals")
    (home / "checkout/lib/translation_maps").mkdir(parents=True)
    feed.write("../checkout/config/metadata_mapping.json", "[]")
    monkeypatch.setenv("DLME_TRANSFORM_DIR", "checkout")
    assert "remove 1 withdrawn record by hand:\n  c\n" in feed.run("publish", "first").out
    offer("first", b=2, d=5)
    feed.harvest("first")
    monkeypatch.delenv("DLME_TRANSFORM_DIR")
    assert "with $DLME_TRANSFORM_DIR, which is not set" in feed.run("publish", "first", code=1).err
    assert len(dlme.received) == 3


def test_output_that_fails_its_checks_goes_nowhere(things, provider, dlme, mailbox, setenv):
    setenv({"ARCHIVE_PATH": "archive", "SKIP_REPORT": "true"})
    harvest(things, provider, "Good", "")
    assert "1 record left out" in things.run("publish", "--force", code=1).err
    assert not (dlme.received or Path("archive").exists())
    assert "due for transform" in things.run("pending").out
    things.run("alert")
    assert mailbox.subjects() == ["ETL Failure for test/things"] * 2
    assert "'t1': cho_title is required" in mailbox.messages[1].get_body().get_content()

    things.run("publish", "--dry-run", code=1)
    things.map_with("exclude: {unless: Title, reason: a slip}")
    assert "excludes every record" in things.run("publish", code=1).err
    assert not (dlme.received or Path("archive").exists())

    provider.pages["/things"] = 403
    things.harvest(code=1)
    things.run("alert")
    assert "the harvest failed" in mailbox.messages[3].get_content()
    Path("catalogs/mappings/things.yaml").unlink()
    assert "there is no mapping" in things.run("pending", code=3).out


def test_bad_setting_and_untraceable_failure_are_mailed(things, mailbox, setenv):
    things.run("alert")
    setenv({"API_ENDPOINT": f"http://127.0.0.1:{free_port()}/?key=se|cret"})
    things.run("publish", code=1)
    setenv({"API_TOKEN": TOKEN, "SKIP_REPORT": "1"})
    assert "cret" not in things.run("publish", code=1).err
    causes = "See the scheduler's log", "$API_TOKEN is not set", "could not reach"
    assert all(cause in x.get_content() for cause, x in zip(causes, mailbox.messages, strict=True))


def test_name_cannot_add_a_header(feed, mailbox, setenv):
    for name in "a\r\nBcc: spy@library.example", "=?utf-8?q?a=0D=0ABcc:_spy@library.example?=":
        feed.define_entry({}, name)
        feed.run("publish", name, code=1)
    assert len(mailbox.messages) == 2
    assert all(
        not x["Bcc"] and len(x.recipients) == 2 and "\n" not in x["Subject"]
        for x in mailbox.messages
    )


@pytest.fixture
def parcel(home):
    (home / NDJSON).write_text('{"id": "a", "title": "\\"ب\u2028"}\n')
    return Parcel("test/things", home / NDJSON, "")


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_mail_verifies_the_servers_certificate(parcel, home, setenv, security):
    with Mailbox(home, security) as mailbox:
        setenv(mailbox.variables)
        settings.mail().send(parcel)
        for change, cause in (
            ({"SMTP_PASSWORD": "wrong"}, "535"),
            ({"SSL_CERT_FILE": home / "none"}, "CERTIFICATE_VERIFY_FAILED"),
        ):
            setenv(change)
            with pytest.raises(IngestError, match=cause):
                settings.mail().send(parcel)
    assert len(mailbox.messages) == 1


def test_site_takes_content_or_a_file_in_its_folder_and_only_202_counts(parcel, dlme, setenv, home):
    settings.site("review").send(parcel)
    dlme.folder = home / "shared"
    setenv({"API_FOLDER": dlme.folder})
    settings.site("review").send(parcel)
    assert dlme.received == [("/review", parcel.ndjson.read_text())] * 2
    dlme.refusals.append((200, b"<html>Log in</html>"))
    with pytest.raises(IngestError, match="answered 200: <html>Log in"):
        settings.site("review").send(parcel)
    setenv(
        {
            "API_TOKEN": "other",
            "API_ENDPOINT": dlme.url.replace("//", "//user:secret@") + "/?key=secret",
        }
    )
    with pytest.raises(IngestError, match=f"^{dlme.url}/ answered 401"):
        settings.site("review").send(parcel)


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"API_ENDPOINT": "http://127.0.0.1/"}, "$API_TOKEN is not set"),
        ({"API_ENDPOINT": "127.0.0.1", "API_TOKEN": "x"}, "must be an http or https address"),
        (
            {"API_ENDPOINT": "http://127.0.0.1/", "API_TOKEN": "a\nb"},
            "characters that a header cannot",
        ),
        ({"ARCHIVE_PATH": "s3://x"}, "must be a folder"),
        ({"MAIL_TO": "a@library.example"}, "$SMTP_HOST is not set"),
        (
            {"MAIL_TO": "nobody", "MAIL_FROM": "a@library.example", "SMTP_HOST": "127.0.0.1"},
            "$MAIL_TO must be mail addresses",
        ),
        (
            {"MAIL_TO": "a@library.example", "SMTP_SECURITY": "none", "SMTP_USER": "a"},
            "in the clear",
        ),
    ],
)
def test_bad_setting_is_named(setenv, variables, message):
    setenv(variables)
    with pytest.raises(IngestError, match=re.escape(message)):
        settings.destinations()
