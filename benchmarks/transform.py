"""Time `hathifiles transform` on invented records in the form of the Library of Congress's."""

import argparse
import json
import os
import shlex
import subprocess
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.catalogue import Catalogue
from benchmarks.measure import HATHIFILES, measure

DATA_PATH = "loc/persian"
PAGE_RECORDS = 10_000
ARABIC = str.maketrans("abcdefghiklmnoprstuvwé", "ابجدعفغهيكلمنوپرستقثشة")
DATES = ("{}", "{}-03-17", "ca. {}", "[{}?]", "{}-1950", "18th century", "187-")


def record(catalogue: Catalogue, number: int) -> dict[str, object]:
    words, rng = catalogue.words, catalogue.rng
    return {
        "id": f"http://www.loc.gov/item/{number}/",
        "title": words(3, 15).translate(ARABIC) if number % 3 else words(3, 15),
        "description": [words(10, 150)],
        "date": rng.choice(DATES).format(rng.randint(1500, 1940)),
        "identifier": f"PK{number} .A1",
        "language": rng.sample(["arabic", "persian", "english", "french"], rng.randint(1, 2)),
        "location_country": rng.sample(["india", "iran", "egypt", "turkey"], rng.randint(1, 3)),
        "format": [rng.choice(["book", "manuscript/mixed material"])],
        "type": [rng.choice(["text", "manuscript"])],
        "subject": [words(1, 4) for _ in range(rng.randint(2, 12))],
        "preview": [f"https://images.example/{number}/{n}.jpg#h={n}&w={n}" for n in (200, 800)],
        "shown_at": f"https://library.example/item/{number}/",
    }


class PageHandler(SimpleHTTPRequestHandler):
    def translate_path(self, path: str) -> str:
        return f"{self.directory}/{path.partition('=')[2] or 0}.json"

    def log_message(self, *_: object) -> None:
        pass


def publish(folder: Path, count: int) -> Path:
    """Serve the records on loopback, and return a catalog that harvests them."""
    catalogue = Catalogue("transform")
    for start in range(0, count, PAGE_RECORDS):
        records = [record(catalogue, n) for n in range(start, min(start + PAGE_RECORDS, count))]
        (folder / f"{start}.json").write_text(json.dumps({"count": count, "records": records}))
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(PageHandler, directory=str(folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    entry = {
        "driver": "json",
        "args": {
            "collection_url": f"http://127.0.0.1:{server.server_port}/page",
            "record_selector": "records",
            "paging": {"increment": PAGE_RECORDS, "query_param": "start", "result_count": "count"},
        },
        "metadata": {
            "data_path": DATA_PATH,
            "config": "loc",
            "fields": {key: {"path": key} for key in record(catalogue, 0)},
        },
    }
    (folder / "bench.yaml").write_text(json.dumps({"sources": {"records": entry}}))
    (folder / "catalog.yaml").write_text("sources: {bench: {args: {path: bench.yaml}}}")
    return folder / "catalog.yaml"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.transform", description=__doc__)
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--target", default="duckdb", help="a server's collections are dropped")
    parser.add_argument("--peer", metavar="COMMAND", help="run as COMMAND FOLDER DATA_PATH OUTPUT")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ.update(
            DBT_TARGET=options.target,
            HATHIFILES_DUCKDB=f"{scratch}/bench.duckdb",
            XDG_CACHE_HOME=scratch,
            CATALOG_SOURCE=str(publish(folder, options.records)),
        )
        (folder / DATA_PATH).mkdir(parents=True)
        subprocess.run([*HATHIFILES, "reset", "collections", "--yes"], check=True)
        harvest = [*HATHIFILES, "harvest", "bench", "--output", f"{scratch}/{DATA_PATH}/data.json"]
        measure("harvest", harvest)
        transform = [*HATHIFILES, "transform", "bench", "--output"]
        measure("transform", [*transform, scratch])
        measure("transform again", [*transform, scratch])
        measure("to a new folder", [*transform, f"{scratch}/new"])
        if options.peer:
            measure(
                "peer", [*shlex.split(options.peer), scratch, DATA_PATH, folder / "peer.ndjson"]
            )


if __name__ == "__main__":
    main()
