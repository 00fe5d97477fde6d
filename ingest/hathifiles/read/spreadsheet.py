"""Turn a file that was saved again back into hathifile lines, or say what has been spoilt."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ingest.hathifiles.fields import FIELDS, IDENTIFIER_FIELDS
from ingest.hathifiles.read.blocks import ENDLESS_LINE_BYTES, BrokenFile
from ingest.hathifiles.read.layout import FEWEST_CELLS, Layout, has_quoted_fields, is_padded
from ingest.spreadsheet_cells import SCIENTIFIC, THOUSANDS, without_zero_decimals

LINES_PER_BLOCK = 20_000
LOCAL_TIME = re.compile(
    r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})(?:[ T,]+(\d\d?):(\d\d)(?::(\d\d))? ?([AP]M)?)?",
    re.IGNORECASE,
)
RECORD, LCCN, TIMESTAMP, YEAR = map(
    FIELDS.index, ("ht_bib_key", "lccn", "rights_timestamp", "rights_date_used")
)
NUMERIC = [
    FIELDS.index(name)
    for name in ("access", "ht_bib_key", "oclc_num", "us_gov_doc_flag", "rights_date_used")
]
IDENTIFIERS = [RECORD, *map(FIELDS.index, IDENTIFIER_FIELDS)]
IMPORT_AS_TEXT = "Load HathiTrust's own file, or import every column as text and save it again"


@dataclass
class Sheet:
    layout: Layout
    read_blocks: Callable[[], Iterator[bytes]]  # Some questions take a pass over the file.
    has_last_newline: bool = True

    def blocks(self) -> Iterator[bytes]:
        """Yield plain lines, with blank ones in place of the header to keep their numbers."""
        lines: list[str] = []
        written = 0
        for number, cells in self.rows():
            if len(cells) == self.layout.header_width or is_padded(cells):
                del cells[len(FIELDS) :]
            if len(cells) >= FEWEST_CELLS and any(cells):
                self.restore(number, cells)
            # A line break inside a cell becomes one field too many, and so a rejected line.
            line = "\t".join(cells).replace("\n", "\t")
            if len(lines) == LINES_PER_BLOCK:
                yield "".join(lines).encode(errors="surrogateescape")
                lines = []
            lines.append("\n" * (number - written - 1) + line + "\n")
            written = number
        block = "".join(lines).encode(errors="surrogateescape")
        yield block if self.has_last_newline else block.removesuffix(b"\n")

    def lines(self) -> Iterator[str]:
        lines = (line for block in self.read_blocks() for line in io.BytesIO(block))
        for line in islice(lines, self.layout.header_line, None):
            self.has_last_newline = line.endswith(b"\n")
            yield line.decode(errors="surrogateescape")

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Yield the cells of each row, after the number of the line on which it starts."""
        first = self.layout.header_line + 1
        if not self.is_quoted:
            yield from enumerate(
                (line.removesuffix("\n").split("\t") for line in self.lines()), first
            )
            return
        csv.field_size_limit(ENDLESS_LINE_BYTES)
        reader = csv.reader(self.lines(), delimiter=self.layout.delimiter, strict=True)
        number = first
        try:
            for cells in reader:
                yield number, cells
                number = first + reader.line_num
        except csv.Error as error:
            raise BrokenFile(
                f"has broken quoting on line {number:,} ({error})", IMPORT_AS_TEXT
            ) from error

    @cached_property
    def is_quoted(self) -> bool:
        layout = self.layout
        return layout.starts_quoted or layout.delimiter != "\t" or has_quoted_fields(self.lines())

    def restore(self, number: int, cells: list[str]) -> None:
        def refuse(position: int, cause: str) -> BrokenFile:
            found = f"has {cells[position]!r} as {FIELDS[position]} on line {number:,}"
            return BrokenFile(f"{found}: {cause}", IMPORT_AS_TEXT)

        for position in IDENTIFIERS + NUMERIC:
            if SCIENTIFIC.fullmatch(cells[position]):
                raise refuse(position, "a spreadsheet has rounded it to scientific notation")
        # Not the OCLC numbers, which commas rightly separate. The others would show it too.
        for position in RECORD, YEAR:
            if THOUSANDS.fullmatch(cells[position]):
                raise refuse(position, "a spreadsheet has added thousands separators")
        for position in NUMERIC:
            cells[position] = without_zero_decimals(cells[position])
        if cells[RECORD].isdecimal() and len(cells[RECORD]) < 9:
            # A collection download, which has a header, drops the zeros of record numbers alone.
            is_download = self.layout.header_line and not self.is_quoted
            if not is_download and cells[LCCN].isdecimal() and len(cells[LCCN]) < 8:
                raise refuse(LCCN, "a spreadsheet has dropped leading zeros")
            cells[RECORD] = cells[RECORD].zfill(9)
        if time := LOCAL_TIME.fullmatch(cells[TIMESTAMP]):
            first, separator, second, third, hour, minute, seconds, half = time.groups()
            if len(first) == 4:
                year, month, day = first, second, third
            elif (is_day_first := separator == "." or self.is_day_first) is None:
                raise refuse(TIMESTAMP, "the order of day and month is ambiguous")
            else:
                year = "20" + third if len(third) == 2 else third
                day, month = (first, second) if is_day_first else (second, first)
            if not seconds:
                raise refuse(TIMESTAMP, "a spreadsheet has dropped the seconds")
            hours = int(hour) % 12 + 12 * (half.upper() == "PM") if half else int(hour)
            cells[TIMESTAMP] = f"{year}-{month:0>2}-{day:0>2} {hours:02}:{minute}:{seconds}"

    @cached_property
    def is_day_first(self) -> bool | None:
        """Whether the file's dates start with the day; None unless they show one order only."""
        orders = set()
        for _, cells in self.rows():
            time = len(cells) > TIMESTAMP and LOCAL_TIME.fullmatch(cells[TIMESTAMP])
            if time and len(time[1]) <= 2 and max(int(time[1]), int(time[3])) > 12:
                orders.add(int(time[1]) > 12)
        return orders.pop() if len(orders) == 1 else None
