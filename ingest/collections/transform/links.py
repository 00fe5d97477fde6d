"""Check a collection's links and measure its thumbnails, under the harvester's network rules."""

import io
import random
import re
from contextlib import closing
from dataclasses import dataclass

from PIL import Image

from ingest import web
from ingest.collections.catalog import Collection
from ingest.collections.harvest.client import MOST_BYTES, Client
from ingest.collections.harvest.spool import Spool
from ingest.collections.transform.findings import THUMBNAIL, Link
from ingest.console import progress_bar
from ingest.errors import IngestError

LARGE_PIXELS = 400
ATTEMPTS = 2
WELL_FORMED = re.compile(r"https?://[^\s/?#]+(?:[/?#]\S*)?")


@dataclass(frozen=True)
class LinkCheck:
    failures: dict[str, str]  # By address.
    checked_count: int
    sample_count: int
    large_count: int


def sample_size(count: int) -> int:
    return count if count <= 100 else 50 if count <= 5000 else 250


def check_links(collection: Collection, links: list[Link]) -> LinkCheck:
    urls = list(dict.fromkeys(x.url for x in links if WELL_FORMED.fullmatch(x.url)))
    thumbnails = {link.url for link in links if link.kind == THUMBNAIL}.intersection(urls)
    # Seeded, so that two reports on the same records can be compared.
    sample = set(random.Random(0).sample(sorted(thumbnails), sample_size(len(thumbnails))))

    def check(url: str) -> tuple[str, int]:
        """Return what is wrong with an address, and a sampled picture's longer side."""
        try:
            if url in sample:
                return measured(ask(client, url, "GET", MOST_BYTES))
            if url in thumbnails or not answers_head(client, url):
                ask(client, url, "GET", 0)
        except IngestError as error:
            return str(error).replace(url, "it").removesuffix(" Repeat this command later."), 0
        return "", 0

    failures, large_count = {}, 0
    with (
        closing(Spool()) as spool,
        closing(Client(spool, collection.named_hosts, collection.driver.wait, "", [])) as client,
        progress_bar("Checking links", len(urls), " links") as bar,
    ):
        for url, (failure, side) in zip(urls, client.each(check, urls), strict=True):
            if failure:
                failures[url] = failure
            large_count += side >= LARGE_PIXELS
            bar.update()
    return LinkCheck(failures, len(urls), len(sample), large_count)


def ask(client: Client, url: str, method: str, most_bytes: int, attempts: int = ATTEMPTS) -> bytes:
    def attempt() -> bytes:
        return client.fetch(url, most_bytes, range(200, 400), method).body

    return web.with_retries(url, attempt, client.sleep, attempts)


def answers_head(client: Client, url: str) -> bool:
    """Many servers refuse HEAD for a page that is there, so only GET may find fault."""
    try:
        ask(client, url, "HEAD", 0, attempts=1)
    except web.Unavailable:
        return False
    return True


def measured(picture: bytes) -> tuple[str, int]:
    try:
        # Only the header is read, and only of the formats that browsers show.
        image = Image.open(io.BytesIO(picture), formats=["JPEG", "PNG", "GIF", "WEBP"])
    except Image.DecompressionBombError:
        return "", LARGE_PIXELS
    except (OSError, ValueError):
        return "it is not a JPEG, PNG, GIF or WebP picture.", 0
    return "", max(image.size)
