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
    has_doubled_mark = has_quoted_comma = has_bare_comma = False
    for line in lines:
        if '"' not in line:
            has_bare_comma = has_bare_comma or "," in line
            continue
        for cell in line.rstrip("\r\n").split("\t"):
            if '"' not in cell:
                has_bare_comma = has_bare_comma or "," in cell
            elif QUOTED_CELL.fullmatch(cell):
                has_doubled_mark = has_doubled_mark or '"' in cell[1:-1]
                has_quoted_comma = has_quoted_comma or "," in cell
            else:
                return False
    # A program that quotes a cell for its comma does so every time.
    return has_doubled_mark or (has_quoted_comma and not has_bare_comma)
