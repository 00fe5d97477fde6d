"""Read a CSV or TSV file, in which a broken row costs only itself."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from typing import Any

from ingest.collections.harvest.documents import LONE_SURROGATE, BadDocument
from ingest.collections.harvest.drivers.visit import Visit
from ingest.errors import IngestError
from ingest.web_pages import is_html

LONGEST_CELL = 1_000_000


class Lines:
    """A file's lines. Those of a broken row, but for its first, can be read again."""

    def __init__(self, text: Iterator[str]) -> None:
        self.numbered = enumerate(text, 1)
        self.of_row: list[tuple[int, str]] = []
        self.returned: deque[tuple[int, str]] = deque()

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        self.of_row.append(self.returned.popleft() if self.returned else next(self.numbered))
        return self.of_row[-1][1]


class Table:
    def __init__(self, visit: Visit, source: str, encoding: str, **dialect: Any) -> None:
        self.visit, self.source, self.encoding, self.dialect = visit, source, encoding, dialect
        self.keys: list[str] = []
        self.has_short_rows = self.has_open_quote = False

    def rows(self, body: bytes, needed: str) -> Iterator[dict[str, str]]:
        """Yield each row's cells that are not empty, by heading."""
        csv.field_size_limit(LONGEST_CELL)
        text = io.TextIOWrapper(io.BytesIO(body), self.encoding, "surrogateescape", newline="")
        lines = Lines(text)
        reader = csv.reader(lines, strict=True, **self.dialect)
        while True:
            lines.of_row = []
            try:
                row = next(reader)
            except StopIteration:
                break
            except UnicodeError as error:
                raise IngestError(f"{self.source} {self.wrong_encoding}.") from error
            except csv.Error as error:
                self.skip(*lines.of_row[0], str(error))
                lines.returned.extendleft(reversed(lines.of_row[1:]))
                if "end of data" in str(error):
                    self.has_open_quote = True
                    self.doubt("ends inside quotes")
                continue
            if not any(map(str.strip, row)):
                continue
            if fault := self.fault_of(row, lines.of_row[-1][1]):
                self.skip(*lines.of_row[0], fault)
            elif self.keys:
                yield {key: cell for key, cell in zip(self.keys, row, strict=False) if cell}
            else:
                self.take_header(row, needed)
        if not self.keys:
            self.take_header([], needed)

    def take_header(self, row: list[str], needed: str) -> None:
        header = [heading.strip() for heading in row]
        if needed not in header:
            raise IngestError(
                f"{self.source} has no column {needed!r}. Its first row reads as {header[:4]}."
            )
        self.keys = [
            f"{name}.{n}" if (n := header[:i].count(name)) else name
            for i, name in enumerate(header)
        ]

    def fault_of(self, row: list[str], last_line: str) -> str:
        if LONE_SURROGATE.search("".join(row)):
            return f"it {self.wrong_encoding}"
        if not self.keys or len(row) == len(self.keys):
            return ""
        miscount = f"{len(row)} cells under {len(self.keys)} headings"
        if len(row) > len(self.keys):
            return miscount if any(row[len(self.keys) :]) else ""
        # Some programs leave out empty cells at the end, but then seldom in the last row alone.
        if not self.has_short_rows and not last_line.endswith(("\n", "\r")):
            self.doubt("ends in mid-row")
            return miscount
        if self.has_open_quote or row[0].startswith("<"):  # Part of a cell, or a server's notice.
            return miscount
        self.has_short_rows = True
        return ""

    def skip(self, line_number: int, line: str, fault: str) -> None:
        message = f"{self.source} is broken at line {line_number:,}: {fault}."
        if not self.keys:
            raise IngestError(message)
        self.visit.fail(self.source, message)
        cells = line.split(self.dialect["delimiter"])
        self.visit.failed_ids.update(x.strip().strip('"') for x in cells)  # One of them is its id.

    def doubt(self, symptom: str) -> None:
        self.visit.doubt(self.source, f"{self.source} {symptom}, so it may have been cut short.")

    @property
    def wrong_encoding(self) -> str:
        return f"is not in {self.encoding.removesuffix('-sig')}. Name its csv_kwargs.encoding"


def not_a_page(body: bytes) -> bytes:
    if is_html(body):
        raise BadDocument("is an HTML page, not a table")
    return body
