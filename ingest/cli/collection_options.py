"""How commands name collections, and go through them so that one's failure stops no other."""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ingest.console import printable, say
from ingest.errors import IngestError

if TYPE_CHECKING:
    from ingest.collections.catalog import Catalog
    from ingest.collections.transform.job import Job

SAMPLE = "harbour --catalog sample/catalogs/catalog.yaml"


def add_catalog(parser: argparse.ArgumentParser) -> None:
    default = os.environ.get("CATALOG_SOURCE")
    parser.add_argument(
        "--catalog", type=Path, default=default, required=not default, metavar="PATH",
        help="the root catalog file (default: $CATALOG_SOURCE)",
    )  # fmt: skip


def add_collections(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("provider", metavar="PROVIDER")
    parser.add_argument("collection", nargs="?", metavar="COLLECTION", help="default: all of them")
    add_catalog(parser)


@contextmanager
def needing_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise IngestError(
            'this needs the collections extra: pip install ".[collections]"'
        ) from error


def open_catalog(options: argparse.Namespace) -> "Catalog":
    with needing_extra():
        from ingest.collections.catalog import Catalog
    return Catalog(options.catalog)


class Chosen:
    def __init__(self, options: argparse.Namespace) -> None:
        self.catalog = open_catalog(options)
        self.provider = self.catalog.provider(options.provider)
        self.names = self.provider.collection_names(options.collection)
        self.stops_at_first = getattr(options, "fail_fast", False)
        self.failures: dict[str, str] = {}

    @contextmanager
    def attempt(self, name: str) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except (IngestError, OSError) as error:
            message = printable(f"{self.provider.name} {name}: {error}")
            if self.stops_at_first:
                raise IngestError(message) from error
            say(f"error: {message}")
            self.failures[name] = message

    def job(self, name: str) -> "Job":
        from ingest.collections.transform.job import Job

        return Job.read(self.catalog, self.provider.collection(name))

    def jobs(self) -> list["Job"]:
        """Read every mapping, so that mistakes show before any record is read."""
        jobs = []
        for name in self.names:
            with self.attempt(name):
                jobs.append(self.job(name))
        return jobs

    def finish(self, message: str) -> None:
        if self.failures:
            raise IngestError(message.format(", ".join(self.failures)))
