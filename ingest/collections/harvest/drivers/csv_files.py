"""CSV or TSV files, read in order, with every cell kept as text."""

import csv
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ingest.collections.harvest.client import CONNECTIONS
from ingest.collections.harvest.documents import BadDocument, json_text
from ingest.collections.harvest.drivers.base import Driver
from ingest.collections.harvest.drivers.visit import Item, Visit
from ingest.collections.settings import Section
from ingest.destination import protect
from ingest.errors import IngestError
from ingest.web_pages import is_html

MOST_BYTES = 500_000_000
LONGEST_CELL = 1_000_000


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
            separator = self.separator or (
                "\t" if urlsplit(source).path.lower().endswith(".tsv") else ","
            )
            rows = table_rows(
                visit, source, body, self.id_field, self.encoding, delimiter=separator
            )
            yield from (Item(json_text(row)) for row in rows)

    def read(self, body: str) -> dict[str, Any]:
        return dict(json.loads(body))

    def required_fields(self) -> list[str]:
        return []


def not_a_page(body: bytes) -> bytes:
    if is_html(body):
        raise BadDocument("is an HTML page, not a table")
    return body


def table_rows(
    visit: Visit, source: str, body: bytes, needed: str, encoding: str, **dialect: Any
) -> Iterator[dict[str, str]]:
    """Yield each row's cells that are not empty, by heading."""
    csv.field_size_limit(LONGEST_CELL)
    reader = csv.reader(
        io.TextIOWrapper(io.BytesIO(body), encoding, newline=""), strict=True, **dialect
    )
    rows = (row for row in reader if any(map(str.strip, row)))
    try:
        header = [heading.strip() for heading in next(rows, [])]
        if needed not in header:
            raise IngestError(
                f"{source} has no column {needed!r}. Its first row reads as {header[:4]}."
            )
        keys = [
            f"{name}.{n}" if (n := header[:i].count(name)) else name
            for i, name in enumerate(header)
        ]
        for row in rows:
            if any(row[len(keys) :]):
                fault = f"{len(row)} cells under {len(keys)} headings"
                visit.fail(source, f"{source} is broken at line {reader.line_num:,}: {fault}.")
                visit.failed_ids.update(map(str.strip, row))  # Any of them may be its id.
                continue
            yield {key: cell for key, cell in zip(keys, row, strict=False) if cell}
    except csv.Error as error:
        raise IngestError(f"{source} is broken at line {reader.line_num:,}: {error}.") from error
    except UnicodeDecodeError as error:
        raise IngestError(
            f"{source} is not in {error.encoding}. Name its csv_kwargs.encoding."
        ) from error
