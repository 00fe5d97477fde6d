"""Recognise the header row that a download or a spreadsheet puts above the lines."""

import io
import re
from dataclasses import dataclass
from itertools import islice

from ingest.hathifiles.fields import FIELDS, HF_COLUMNS
from ingest.hathifiles.read.blocks import BrokenFile

LINES_SEARCHED = 30
POSITIONS = {
    name.replace("_", ""): position
    for position, names in enumerate(HF_COLUMNS.items())
    for name in names
}


@dataclass(frozen=True)
class Header:
    line_number: int
    delimiter: str
    width: int
    is_quoted: bool


def find_header(first_block: bytes) -> Header | None:
    """Return the first line that is as wide as a hathifile, if it holds names and no numbers."""
    for number, raw in enumerate(islice(io.BytesIO(first_block), LINES_SEARCHED), 1):
        line = raw.decode(errors="replace").rstrip("\n")
        delimiter = "\t" if line.count("\t") >= len(FIELDS) - 2 else max("\t,;", key=line.count)
        cells = [cell.strip(' "') for cell in line.split(delimiter)]
        if len(cells) < len(FIELDS) - 1 or sum(map(bool, cells)) < 4:
            continue  # A title, which a spreadsheet pads with empty cells.
        if re.search("[0-9]{4}", line) or sum(map(bool, cells)) < len(FIELDS) - 1:
            return None
        check_order(cells)
        return Header(number, delimiter, len(cells), is_quoted=line.startswith('"'))
    return None


def check_order(headings: list[str]) -> None:
    """People rename columns, so only a known name in the wrong place is a fault."""
    for position, heading in enumerate(headings[: len(FIELDS)]):
        expected = POSITIONS.get(re.sub("[^a-z]", "", heading.lower()), position)
        if expected != position:
            raise BrokenFile(
                f"has its columns in another order: {heading!r} is column {position + 1},"
                f" and belongs in column {expected + 1}",
                advice=f"Put them in this order: {', '.join(FIELDS)}",
            )
