"""Find the header of a holdings file, and the columns that hold its identifiers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ingest.errors import IngestError

ROWS_SEARCHED = 30
QUALIFIER = "(?:print|online|electronic|linking|normali[sz]ed|valid|primary|other|current|[epl])?"
NUMBER = (
    f"(?:control|accession|record)?(?:numbers?|nums?|nos?|nr|ids?|s)?{QUALIFIER}(?:[0-9]{{0,3}}a?)"
)
HEADINGS = {
    "oclc": f"{QUALIFIER}(?:oclc|ocn|ocolc|worldcat){NUMBER}|(?:marc)?035a?",
    "isbn": f"{QUALIFIER}(?:issn)?isbn(?:issn)?{NUMBER}|(?:marc)?020a?",
    "issn": f"{QUALIFIER}(?:isbn)?issn(?:isbn)?{NUMBER}|(?:marc)?022a?",
    "lccn": f"(?:lccn|lccontrol|libraryofcongresscontrol){NUMBER}|(?:marc)?010a?",
}
OCLC_PREFIX = re.compile(r"\s*(\(ocolc\)|ocm|ocn)\s*[0-9o]", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    header: int | None  # The index of the header row.
    columns: dict[str, list[int]]  # By kind of identifier.

    @property
    def first_row(self) -> int:
        return 0 if self.header is None else self.header + 1


def find_layout(rows: Sequence[Sequence[Any]], chosen: Mapping[str, Sequence[str]]) -> Layout:
    """`chosen` gives headings or column numbers by kind. If it gives any, only those are used."""
    start = [[str(cell).strip() for cell in row] for row in rows[:ROWS_SEARCHED]]
    width = max(map(len, start), default=0)
    names = [name.lower() for names in chosen.values() for name in names if not name.isdecimal()]
    header = next(
        (
            index
            for index, row in enumerate(start)
            if not any(looks_like_data(above, row) for above in start[:index])
            if (any(cell.lower() in names for cell in row) if names else recognised(row))
        ),
        None,
    )
    headings = [] if header is None else start[header]
    if chosen:
        columns = {
            kind: [place(x, headings, width) for x in picks] for kind, picks in chosen.items()
        }
        cells = [
            c for i, c in enumerate(start[0]) if any(i in places for places in columns.values())
        ]
        if (
            header is None
            and cells
            and all(cell and not re.search("[0-9]{3}", cell) for cell in cells)
        ):
            header = 0
        return Layout(header, columns)
    if columns := recognised(headings) or prefixed_oclc_columns(rows[:1000], width):
        return Layout(header, columns)
    raise IngestError(
        "found no column headed OCLC, ISBN, ISSN or LCCN."
        " Name one by its heading or its number, as in --oclc 1."
    )


def looks_like_data(above: Sequence[str], header: Sequence[str]) -> bool:
    """A title above a header fills fewer cells than the header does."""
    filled = sum(map(bool, above))
    return filled >= sum(map(bool, header)) and (
        filled > 1 or bool(re.match(r"\W*[0-9]", "".join(above)))
    )


def recognised(row: Sequence[str]) -> dict[str, list[int]]:
    plain = [
        re.sub("[^a-z0-9]", "", cell.lower())
        if len(cell) < 50 and not re.search(r"[0-9][.,][0-9]", cell)
        else ""
        for cell in row
    ]
    # A cell that ends in a number of its own, such as "OCLC 252", is data.
    plain = [
        "" if re.search(r"[a-z](?!0[123][025]|1[03]$)[0-9]{2,}$", cell) else cell for cell in plain
    ]
    found = {
        kind: [index for index, cell in enumerate(plain) if re.fullmatch(pattern, cell)]
        for kind, pattern in HEADINGS.items()
    }
    return {kind: places for kind, places in found.items() if places}


def place(choice: str, headings: Sequence[str], width: int) -> int:
    lowered = [heading.lower() for heading in headings]
    if choice.lower() in lowered:
        return lowered.index(choice.lower())
    if choice.isdecimal() and 1 <= int(choice) <= width:
        return int(choice) - 1
    raise IngestError(
        f"there is no column {choice!r}. Give a heading, or a number from 1 to {width}."
    )


def prefixed_oclc_columns(rows: Sequence[Sequence[Any]], width: int) -> dict[str, list[int]]:
    """With no header, only OCLC numbers announce themselves."""
    for index in range(width):
        cells = [str(row[index]) for row in rows if index < len(row) and row[index] != ""]
        if sum(bool(OCLC_PREFIX.match(cell)) for cell in cells) > len(cells) / 2:
            return {"oclc": [index]}
    return {}
