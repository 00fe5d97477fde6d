"""Print rows as a table for people, or as JSON."""

import json
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, chain, islice
from typing import Any

from ingest.console import printable

ROWS_MEASURED = 1000
WIDEST_PADDING = 60


def table_lines(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """Align on the first rows, so that a result of any length can stream."""
    cells = ([shown(value) for value in row] for row in rows)
    first = list(islice(cells, ROWS_MEASURED))
    widths = [
        min(max(map(width, column)), WIDEST_PADDING) for column in zip(names, *first, strict=True)
    ]
    for row in chain([names, ["-" * size for size in widths]], first, cells):
        padded = (cell + " " * (size - width(cell)) for cell, size in zip(row, widths, strict=True))
        yield "  ".join(padded).rstrip() + "\n"


def shown(value: Any) -> str:
    return "" if value is None else printable(text_of(value))


def shortened(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    widths = accumulate(map(width, text))
    return text[: sum(total < columns for total in widths)].rstrip() + "\u2026"


def text_of(value: Any) -> str:
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c)
    )


def json_lines(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """Yield an array of objects, one to a line."""
    keys = [name if name not in names[:i] else f"{name}_{i + 1}" for i, name in enumerate(names)]
    yield "["
    for number, row in enumerate(rows):
        entry = json.dumps(dict(zip(keys, row, strict=True)), ensure_ascii=False, default=plain)
        yield f"{',' if number else ''}\n  {entry}"
    yield "\n]\n"


def plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return text_of(value)
