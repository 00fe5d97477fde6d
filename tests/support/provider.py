"""A provider on loopback, and a catalog that harvests it."""

import json
import re
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest
import yaml

from ingest.collections.catalog import Catalog
from ingest.collections.mapping.files import read_mapping
from tests.support import site
from tests.support.files import REAL
from tests.support.warehouse import Warehouse

DATA = REAL.parent / "dlme" / "data"
needs_real_responses = pytest.mark.skipif(not DATA.is_dir(), reason=f"no real responses in {DATA}")
BASE_MAPPING = """
lang: {Arabic: ar-Arab, other: en}
fields:
  id: id
  cho_title: title
  agg_provider: &name {value: {en: Harbour Library, ar-Arab: مكتبة الميناء}}
  agg_provider_country: *name
  agg_data_provider: *name
  agg_data_provider_country: *name
  agg_data_provider_collection: *name
  agg_data_provider_collection_id: {from: $data_path, steps: [replace: {/: "-"}]}
"""


class Handler(site.Handler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.requests.append(
            (self.path, self.headers, self.client_address, time.monotonic())
        )
        page = self.server.pages.get(self.path, 404)
        if isinstance(page, tuple):  # Answers in turn, the last one for good.
            self.server.pages[self.path], page = page[1:] or page, page[0]
        if callable(page):
            page = page(self)
        if isinstance(page, int):
            self.answer(page)
        elif page is not None:
            self.answer(200, encoded(page))


def encoded(page):
    if isinstance(page, Path):
        return page.read_bytes()
    if isinstance(page, dict | list):
        return json.dumps(page).encode()
    return page.encode() if isinstance(page, str) else page


class Provider(site.Server):
    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), Handler)
        self.url, self.pages, self.requests = f"http://{host}:{self.server_port}", {}, []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def asked(self):
        """Return the paths that were requested since the last call."""
        paths, self.requests = [request[0] for request in self.requests], []
        return paths

    def handle_error(self, *_):
        pass  # Clients hang up on purpose.


def real_entry(provider, name):
    [path] = DATA.glob(f"catalogs*/{provider}.yaml")
    return yaml.safe_load(path.read_text())["sources"][name]


@dataclass
class Feed:
    warehouse: Warehouse
    root: Path

    def define(self, driver, args, name="things", **metadata):
        entry = {
            "driver": driver,
            "args": args,
            "metadata": {"data_path": f"test/{name}", **metadata},
        }
        self.define_entry(entry, name)

    def define_entry(self, entry, name="things"):
        self.root.parent.mkdir(exist_ok=True)
        self.root.write_text(
            "sources: {test: {args: {path: catalogs/test.yaml}}, other: {args: {path: absent}}}"
        )
        path = self.root.with_name("test.yaml")
        sources = yaml.safe_load(path.read_text())["sources"] if path.exists() else {}
        path.write_text(yaml.safe_dump({"sources": sources | {name: entry}}, sort_keys=False))

    def define_oai(self, provider, **args):
        args = {"collection_url": f"{provider.url}/", "metadata_prefix": "oai_dc", **args}
        self.define("oai_xml", args)

    def offer(self, provider, records, name="things", **metadata):
        """Define a collection whose harvest gives exactly these records."""
        provider.pages[f"/{name}"] = {"records": records}
        keys = dict.fromkeys(key for record in records for key in record)
        fields = {key: {"path": f"'{key}'", "optional": True} for key in keys}
        args = {"collection_url": f"{provider.url}/{name}", "record_selector": "records"}
        self.define("json", args, name, fields=fields, **{"config": name, **metadata})

    def map_with(self, text, name="things"):
        """Write a mapping, on top of the fields that every mapping must have."""
        self.write("mappings/base.yaml", BASE_MAPPING)
        return self.write(f"mappings/{name}.yaml", f"extends: base\n{dedent(text)}")

    def mapper(self):
        catalog = Catalog(self.root)
        return read_mapping(catalog, catalog.provider("test").collection("things"))

    def write(self, name, text):
        path = self.root.parent / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def run(self, command, *options, code=0):
        return self.warehouse.run(command, "test", *options, "--catalog", self.root, code=code)

    def harvest(self, *options, code=0):
        return self.run("harvest", *options, code=code)

    def transform(self, *options, code=0):
        return self.run("transform", *options, "--output", "out", code=code)

    def output(self, data_path="test/things"):
        lines = (
            Path(f"out/output-{re.sub('[/_]', '-', data_path)}.ndjson").read_bytes().splitlines()
        )
        return {record["id"]: record for record in map(json.loads, lines)}

    def records(self, *options):
        """Harvest, and return the records that are written out, without their nulls."""
        self.result = self.harvest("--output", "-", *options)
        return [
            {k: v for k, v in record.items() if v is not None}
            for record in json.loads(self.result.out)
        ]

    def in_force(self):
        rows = self.warehouse.query(
            "select record_id, fields from staging.collections_records where harvest_id in"
            " (select harvest_id from staging.collections_harvests) order by harvest_id"
        )
        return {name: json.loads(fields) for name, fields in dict(rows).items() if fields}

    def titles(self):
        return {name: record["title"][0] for name, record in self.in_force().items()}


def mapped(feed, record):
    """Return the values that the feed's rules give each field, before any vocabulary."""
    found = {}
    for field, _, _, value, *_ in feed.mapper().rows(record):
        found.setdefault(field, []).append(value)
    return found


def manifest(name, **labels):
    metadata = [{"label": label, "value": value} for label, value in labels.items()]
    return {"@id": name, "@type": "sc:Manifest", "metadata": metadata}


def publish_manifests(provider, count, **labels):
    provider.pages["/all"] = {"manifests": [{"@id": f"{provider.url}/m{n}"} for n in range(count)]}
    provider.pages |= {f"/m{n}": manifest(f"m{n}", **labels) for n in range(count)}


def oai_header(name, title):
    status = ' status="deleted"' if title is None else ""
    return f"<header{status}><identifier>{name}</identifier></header>"


def oai_record(name, title):
    metadata = "" if title is None else f"<metadata><dc><title>{title}</title></dc></metadata>"
    return f"<record>{oai_header(name, title)}{metadata}</record>"


def oai_page(records, token="", size=None):
    """`records` gives each identifier's title, or None for a deletion."""
    elements = "".join(oai_record(*record) for record in records.items())
    stated = f' completeListSize="{size}"' if size else ""
    return oai(
        f"<ListRecords>{elements}<resumptionToken{stated}>{token}</resumptionToken></ListRecords>"
    )


def oai(content):
    return f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{content}</OAI-PMH>'
