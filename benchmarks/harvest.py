"""Time `hathifiles harvest` on a provider of our own, on loopback."""

import argparse
import json
import os
import sys
import tempfile
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from benchmarks.catalogue import Catalogue
from benchmarks.measure import HATHIFILES, measure

DELAY_SECONDS = 0.1
OAI_PAGE_RECORDS = 500
ONE_AT_A_TIME = """
import sys, requests, urllib3
session = requests.Session()
retries = urllib3.Retry(status_forcelist=[503])
session.mount("http://", requests.adapters.HTTPAdapter(max_retries=retries))
for manifest in session.get(sys.argv[1]).json()["manifests"]:
    session.get(manifest["@id"]).json()
"""


def manifest(url: str) -> object:
    words = Catalogue(url).words
    canvases = [{"images": [{"resource": {"@id": f"{url}/{page}.jpg"}}]} for page in range(40)]
    metadata = [{"label": f"Label {number}", "value": words(2, 20)} for number in range(15)]
    return {"@id": url, "metadata": metadata, "sequences": [{"canvases": canvases}]}


def oai_page(start: int, total: int) -> str:
    words, end = Catalogue(str(start)).words, min(start + OAI_PAGE_RECORDS, total)
    lengths = {"title": 15, "creator": 4, "subject": 6, "publisher": 5, "description": 200}
    records = (
        f"<record><header><identifier>oai:bench:{number}</identifier></header><metadata><dc>"
        + "".join(f"<{name}>{words(2, most)}</{name}>" for name, most in lengths.items())
        + "</dc></metadata></record>"
        for number in range(start, end)
    )
    return (
        f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords>{"".join(records)}'
        f"<resumptionToken>{end if end < total else ''}</resumptionToken></ListRecords></OAI-PMH>"
    )


def serve(manifest_count: int, record_count: int, busy_once: set[str]) -> str:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with suppress(ConnectionResetError):  # A harvest that ends drops its idle connections.
                super().handle()

        def do_GET(self) -> None:
            due, parts = time.monotonic() + DELAY_SECONDS, urlsplit(self.path)
            if parts.path == "/oai":
                start = parse_qs(parts.query).get("resumptionToken", ["0"])[0]
                body = oai_page(int(start), record_count).encode()
            else:
                listed = [
                    {"@id": f"{url}/{n}"} for n in range(manifest_count * (self.path == "/iiif"))
                ]
                body = json.dumps(
                    {"manifests": listed} if listed else manifest(url + self.path)
                ).encode()
                time.sleep(max(due - time.monotonic(), 0))
            self.send_response(503 if self.path in busy_once else 200)
            busy_once.discard(self.path)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return url


def write_catalog(folder: Path, url: str) -> Path:
    fields = {"id": {"path": "@id"}, "preview": {"path": "sequences[0].canvases[0].images[0]..@id"}}
    sources = {
        "iiif": {
            "driver": "iiif_json",
            "args": {"collection_url": f"{url}/iiif"},
            "metadata": {"data_path": "bench/iiif", "fields": fields},
        },
        "oai": {
            "driver": "oai_xml",
            "args": {
                "collection_url": f"{url}/oai",
                "metadata_prefix": "oai_dc",
                "full_harvest": True,
            },
            "metadata": {"data_path": "bench/oai"},
        },
    }
    (folder / "bench.yaml").write_text(json.dumps({"sources": sources}))
    (folder / "catalog.yaml").write_text("sources: {bench: {args: {path: bench.yaml}}}")
    return folder / "catalog.yaml"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.harvest", description=__doc__)
    parser.add_argument("--manifests", type=int, default=2000)
    parser.add_argument("--records", type=int, default=500_000)
    options = parser.parse_args()
    busy_once: set[str] = set()
    url = serve(options.manifests, options.records, busy_once)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DBT_TARGET="duckdb", HATHIFILES_DUCKDB=f"{scratch}/bench.duckdb")
        harvest = [
            *HATHIFILES,
            "harvest",
            "--catalog",
            str(write_catalog(Path(scratch), url)),
            "bench",
        ]
        if options.records:
            measure("OAI", [*harvest, "oai"])
            measure("OAI, from storage", [*harvest, "oai", "--offline"])
        if options.manifests:
            one_at_a_time = [sys.executable, "-c", ONE_AT_A_TIME, f"{url}/iiif"]
            every_hundredth = [f"/{n}" for n in range(99, options.manifests, 100)]
            for case, busy in ("IIIF", []), ("IIIF, 1% busy", every_hundredth):
                for name, command in ("", [*harvest, "iiif"]), (", one at a time", one_at_a_time):
                    busy_once.update(busy)
                    measure(case + name, command)


if __name__ == "__main__":
    main()
