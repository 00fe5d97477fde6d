"""CSV or TSV files, read in order, with every cell kept as text."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ingest.collections.harvest.client import CONNECTIONS
from ingest.collections.harvest.documents import json_text
from ingest.collections.harvest.drivers.base import Driver
from ingest.collections.harvest.drivers.tables import Table, not_a_page
from ingest.collections.harvest.drivers.visit import Item, Visit
from ingest.collections.settings import Section
from ingest.destination import protect

MOST_BYTES = 500_000_000
LONGEST_HEADER = 100_000


class CsvFiles(Driver):
    def __init__(self, args: Section, metadata: Section) -> None:
        super().__init__(args, metadata)
        self.sources = args.texts("urlpath")
        if not self.sources:
            raise args.mistake("urlpath", "is missing")
        self.address = self.sources[0]
        for source in self.sources:
            if not source.lower().startswith(("http://", "https://")):
                protect(Path(source))
        options = args.section("csv_kwargs")
        self.separator = options.get("sep", str, "")
        self.encoding = options.get("encoding", str, "utf-8-sig")
        if len(self.separator) > 1:
            raise options.mistake("sep", "must be one character")
        try:
            b"text".decode(self.encoding, "replace")
        except LookupError:
            raise options.mistake("encoding", "is not a known encoding") from None

    def fetch(self, visit: Visit) -> Iterator[Item]:
        def content(source: str) -> bytes:
            if source.lower().startswith(("http://", "https://")):
                return visit.page(source, not_a_page, MOST_BYTES)
            return Path(source).read_bytes()

        for source, body in zip(
            self.sources, visit.client.each(content, self.sources, CONNECTIONS), strict=True
        ):
            separator = self.separator or self.separator_of(source, body)
            table = Table(visit, source, self.encoding, delimiter=separator)
            yield from (Item(json_text(row)) for row in table.rows(body, self.id_field))

    def separator_of(self, source: str, body: bytes) -> str:
        """Return the one that sets off the id's heading. Spreadsheets also save with `;`."""
        usual = "\t" if urlsplit(source).path.lower().endswith(".tsv") else ","
        header = body[:LONGEST_HEADER].decode(self.encoding, "replace").lstrip().partition("\n")[0]
        for separator in usual, ",", ";", "\t":
            if self.id_field in (x.strip().strip('"') for x in header.split(separator)):
                return separator
        return usual

    def read(self, body: str) -> dict[str, Any]:
        return dict(json.loads(body))

    def required_fields(self) -> list[str]:
        return []
