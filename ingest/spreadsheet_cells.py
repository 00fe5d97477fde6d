"""What spreadsheets do to a cell that looks like a number or a formula."""

import re
from collections.abc import Iterable

QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')
SCIENTIFIC = re.compile(r"\s*[0-9](?:[.,][0-9]+)?E\+[0-9]+\s*", re.IGNORECASE)
THOUSANDS = re.compile("[0-9]{1,3}([,. \xa0\u202f][0-9]{3})+([.,]00)?")
ZERO_DECIMALS = re.compile(r"([0-9]+)\.00?")
FORMULA = re.compile(r"^\s*[=+@-]")
NEGATIVE = re.compile(r"-[0-9]+(\.[0-9]+)?")


def without_zero_decimals(cell: str) -> str:
    """Undo the change from 2779601 to 2779601.0, which loses nothing."""
    match = ZERO_DECIMALS.fullmatch(cell)
    return match[1] if match else cell


def as_plain_text(cell: object) -> object:
    """Keep a spreadsheet from running text as a formula. A negative number is safe as it is."""
    is_formula = isinstance(cell, str) and FORMULA.match(cell) and not NEGATIVE.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def has_quoted_cells(lines: Iterable[str]) -> bool:
    """Whether tab-separated lines are quoted. A catalogue's quotation marks are just text."""
    needs_quoting = False
    for line in lines:
        for cell in line.rstrip("\r\n").split("\t") if '"' in line else ():
            if '"' in cell:
                if not QUOTED_CELL.fullmatch(cell):
                    return False
                needs_quoting = needs_quoting or '"' in cell[1:-1] or "," in cell
    return needs_quoting
