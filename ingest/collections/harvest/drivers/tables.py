"""Read a CSV or TSV file, in which a broken row costs only itself."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from typing import Any

from ingest.collections.harvest.documents import LONE_SURROGATE, BadDocument, json_text
from ingest.collections.harvest.drivers.table_ends import Ending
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

    def read_again(self, lines: list[tuple[int, str]]) -> None:
        self.returned.extendleft(reversed(lines))

    @property
    def has_line_break(self) -> bool:
        return self.of_row[-1][1].endswith(("\n", "\r"))


class Table:
    def __init__(self, visit: Visit, source: str, encoding: str, **dialect: Any) -> None:
        self.visit, self.source, self.encoding, self.dialect = visit, source, encoding, dialect
        self.keys: list[str] = []
        self.id_place = 0
        self.has_short_rows = self.has_open_quote = False

    def rows(self, body: bytes, needed: str) -> Iterator[dict[str, str]]:
        """Yield each row's cells that are not empty, by heading."""
        text = io.TextIOWrapper(io.BytesIO(body), self.encoding, "surrogateescape", newline="")
        lines, ending = Lines(text), Ending(self.visit, self.source)
        rows = self.well_quoted_rows(lines)
        header = next(rows, [])
        if fault := self.fault_of(header, lines):
            self.skip(*lines.of_row[0], fault)
        self.take_header(header, needed)
        for row in rows:
            row_id = row[self.id_place].strip() if self.id_place < len(row) else ""
            if lines.has_line_break:
                ending.pass_row(row_id)
            if not lines.has_line_break and ending.is_cut_in(self.keys, row, row_id):
                self.doubt("ends in mid-row, or sooner than before and without a line break")
            elif fault := self.fault_of(row, lines):
                self.skip(*lines.of_row[0], fault)
                self.visit.failed_ids.add(row_id)
            else:
                yield self.filled(row)
        ending.remember()

    def well_quoted_rows(self, lines: Lines) -> Iterator[list[str]]:
        csv.field_size_limit(LONGEST_CELL)
        reader = csv.reader(lines, strict=True, **self.dialect)
        while True:
            lines.of_row = []
            try:
                row = next(reader)
            except StopIteration:
                return
            except UnicodeError as error:
                raise IngestError(f"{self.source} {self.wrong_encoding}.") from error
            except csv.Error as error:
                self.skip(*lines.of_row[0], str(error))
                lines.read_again(lines.of_row[1:])
                self.has_open_quote |= not self.has_short_rows
                if "end of data" in str(error):
                    self.has_open_quote = True
                    self.doubt("ends inside quotes")
                continue
            if len(lines.of_row) > 1 and self.are_separate_rows([x for _, x in lines.of_row]):
                first, *between, last = lines.of_row
                self.skip(*first, f"a stray quote joins it to the rows up to line {last[0]:,}")
                self.skip(*last, f"a quote in it closes the stray one of line {first[0]:,}")
                lines.read_again(between)
            elif any(map(str.strip, row)):
                yield row

    def are_separate_rows(self, lines: list[str]) -> bool:
        """Whether lines that two quotes join are each a row, and not the text of one cell."""
        before, _, after = lines[0].rpartition('"')
        unjoined = before + after, *lines[1:-1], lines[-1].replace('"', "", 1)
        first, *others = (next(csv.reader([line], **self.dialect), []) for line in unjoined)
        others = [row for row in others if row]
        if any(len(row) > 1 and self.visit.holds(json_text(self.filled(row))) for row in others):
            return True
        rows = [first, *others]
        if any(len(row) != len(self.keys) for row in rows):
            return False
        # A text can have the right number of commas too, but then spaces follow them.
        is_text = all(any(cell.startswith(" ") for cell in row[1:]) for row in others)
        return not is_text and len({id_form(row[self.id_place]) for row in rows}) == 1

    def filled(self, row: list[str]) -> dict[str, str]:
        return {key: cell for key, cell in zip(self.keys, row, strict=False) if cell}

    def take_header(self, row: list[str], needed: str) -> None:
        header = [heading.strip() for heading in row]
        if needed not in header:
            raise IngestError(
                f"{self.source} has no column {needed!r}. Its first row reads as {header[:4]}."
            )
        self.id_place = header.index(needed)
        self.keys = [
            f"{name}.{n}" if (n := header[:i].count(name)) else name
            for i, name in enumerate(header)
        ]

    def fault_of(self, row: list[str], lines: Lines) -> str:
        if LONE_SURROGATE.search("".join(row)):
            return f"it {self.wrong_encoding}"
        if not self.keys or len(row) == len(self.keys):
            return ""
        miscount = f"{len(row)} cells under {len(self.keys)} headings"
        if len(row) > len(self.keys):
            return miscount if any(row[len(self.keys) :]) else ""
        # Some programs leave out empty cells at the end, but then seldom in the last row alone.
        if not (self.has_short_rows or lines.has_line_break):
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


def id_form(cell: str) -> tuple[bool, ...]:
    """The ids of one table agree in these."""
    return any(map(str.isdecimal, cell)), " " in cell, "/" in cell


def not_a_page(body: bytes) -> bytes:
    if is_html(body):
        raise BadDocument("is an HTML page, not a table")
    return body
