"""Tell from its first lines whether a file has a header, or was saved again by a spreadsheet."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from ingest.hathifiles.fields import FIELDS, HF_COLUMNS
from ingest.hathifiles.read.blocks import BrokenFile
from ingest.spreadsheet_cells import SCIENTIFIC, THOUSANDS, ZERO_DECIMALS, has_quoted_cells

LINES_SEARCHED = 30
FEWEST_CELLS = len(FIELDS) - 1  # An editor may strip the tab before an empty author.
# A title that is padded with empty cells has fewer. A line of JSON has more.
FILLED_CELLS = range(4, 100)
POSITIONS = {
    name.replace("_", ""): position
    for position, names in enumerate(HF_COLUMNS.items())
    for name in names
}
# What a spreadsheet makes of the fields that HathiTrust always writes in one form.
NUMBER = f"{SCIENTIFIC.pattern}|{ZERO_DECIMALS.pattern}"
REFORMATTED = {
    "ht_bib_key": f"{NUMBER}|{THOUSANDS.pattern}|[0-9]{{1,8}}",
    "oclc_num": NUMBER,
    "rights_timestamp": r"(?!\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)\d+[-/.]\d+[-/.]\d+.*",
    "rights_date_used": f"{NUMBER}|{THOUSANDS.pattern}",
}


@dataclass(frozen=True)
class Layout:
    delimiter: str
    starts_quoted: bool
    header_line: int = 0  # 0 if there is no header.
    header_width: int = 0


def find_layout(first_block: bytes) -> Layout | None:
    """Return None for lines as HathiTrust writes them."""
    start = islice(io.BytesIO(first_block), LINES_SEARCHED)
    lines = [line.decode(errors="replace").rstrip("\n") for line in start]
    delimiter = max("\t;,", key=lambda mark: len(full_rows(lines, mark)))
    if not (rows := full_rows(lines, delimiter)):
        return None
    number, first = next(iter(rows.items()))
    starts_quoted = first[0].startswith('"')
    if filled(first) >= FEWEST_CELLS and not re.search("[0-9]{4}", lines[number - 1]):
        check_order([cell.strip(' "') for cell in first])
        return Layout(delimiter, starts_quoted, number, len(first))
    was_saved_again = (
        delimiter != "\t"
        or starts_quoted
        # Most rows, since a single odd one is only a bad line.
        or sum(is_padded(x) or is_reformatted(x) for x in rows.values()) > len(rows) / 2
        or has_quoted_fields(x.decode(errors="replace") for x in io.BytesIO(first_block))
    )
    return Layout(delimiter, starts_quoted) if was_saved_again else None


def full_rows(lines: list[str], delimiter: str) -> dict[int, list[str]]:
    """Return the cells of each line that could be a header or a volume, by its number."""
    rows = enumerate((line.split(delimiter) for line in lines), 1)
    return {n: x for n, x in rows if len(x) >= FEWEST_CELLS and filled(x) in FILLED_CELLS}


def filled(cells: list[str]) -> int:
    return sum(bool(cell.strip(' "')) for cell in cells)


def is_padded(cells: list[str]) -> bool:
    return len(cells) > len(FIELDS) and not any(cells[len(FIELDS) :])


def is_reformatted(cells: list[str]) -> bool:
    return any(re.fullmatch(form, cells[FIELDS.index(name)]) for name, form in REFORMATTED.items())


def has_quoted_fields(lines: Iterable[str]) -> bool:
    """Short lines are passed over, since a line break inside a cell parts its quotation marks."""
    return has_quoted_cells(line for line in lines if line.count("\t") + 1 >= FEWEST_CELLS)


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
