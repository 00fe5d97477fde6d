"""What is published for one collection, and what a place that takes it offers."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Protocol

import orjson

from ingest.collections.catalog import Collection


@dataclass
class Parcel:
    data_path: str
    ndjson: Path  # The other files lie beside it.
    source_digest: str
    withdrawn_ids: list[str] = field(default_factory=list)
    report: str = ""

    def harvest(self, form: str) -> Path:
        return self.ndjson.with_name(f"data.{form}")

    @cached_property
    def checksum(self) -> str:
        return checksum_of(self.ndjson)

    @cached_property
    def ids(self) -> set[str]:
        with self.ndjson.open("rb") as file:
            return {orjson.loads(line)["id"] for line in file}


class Destination(Protocol):
    step: str
    label: str  # Says where, and holds no secret.

    def contents(self, collection: Collection) -> str:
        """Say what would go where."""

    def send(self, parcel: Parcel) -> str:
        """Return what was done, or raise an IngestError."""


def checksum_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
