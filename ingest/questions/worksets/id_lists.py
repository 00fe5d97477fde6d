"""Find the volumes for a file of identifiers, and say which identifiers found none."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ingest.console import counted, printable, say
from ingest.errors import IngestError
from ingest.questions.as_of import AsOf
from ingest.questions.holdings.columns import ROWS_SEARCHED, plain, role_of
from ingest.questions.holdings.files import Grid, read_grid
from ingest.questions.holdings.match import RUINED
from ingest.questions.lookup import find_volumes, readings
from ingest.questions.typed_identifiers import READERS

# Headings, as `plain` gives them.
HTID_HEADING = "(?:ht|hathi|hathitrust)?(?:volume|vol|doc|item)?(?:ids?|identifiers?)|volumes?"
RECORD_HEADING = "(?:ht|hathi|hathitrust)?(?:record|bib)(?:numbers?|num|no|key|ids?)?"
LIKELY_HTID = re.compile(r"(?!(?:no|nos|pt|vol|bd|ser)\.)[a-z][a-z0-9]+\.(?=.*[0-9])\S+")
PADDED_RECORD = re.compile("0[0-9]{8}")


class Entry(NamedTuple):
    row_number: int
    text: str
    readings: dict[str, list[Any]]


def listed_volumes(tables: AsOf, path: Path) -> set[str]:
    entries = list(read_entries(read_grid(path)))
    if not any(any(entry.readings.values()) for entry in entries):
        raise IngestError(f"found no identifier in {path}. Head their column `volume`.")
    htids, missed = set[str](), {}
    all_found = find_volumes(tables, [entry.readings for entry in entries])
    for entry, found in zip(entries, all_found, strict=True):
        if len(found) > 1 and len(set(map(frozenset, found.values()))) > 1:
            raise IngestError(
                f"{entry.text!r} in row {entry.row_number:,} of {path} finds different volumes as"
                f" {' and as '.join(found)}.\nNothing was written. Head the column with the kind"
                " that you mean, or put it before the number, as in `OCLC 252`."
            )
        htids.update(*found.values())
        if not found:
            missed[entry.text] = "Not found" if any(entry.readings.values()) else "Could not read"
    for text, verdict in missed.items():
        say(f"{verdict}: {printable(text)}")
    total = len({entry.text for entry in entries})
    say(f"Found {total - len(missed):,} of the {counted(total, 'identifier')} in {path}.")
    return htids


def read_entries(grid: Grid) -> Iterator[Entry]:
    rows = [[str(cell).strip() for cell in row] for row in grid.rows]
    first, place, label = find_column(rows)
    is_one_column = not first or sum(map(bool, rows[first - 1])) == 1
    for number, row in enumerate(rows[first:], first + 1):
        text = row[place] if place < len(row) else ""
        if not any(row) or row[0].startswith("#"):
            continue
        if not text:
            say(f"No identifier: row {number:,}")
            continue
        if re.fullmatch(RUINED, text):
            raise IngestError(
                f"row {number:,} has {text!r}, a number that a spreadsheet changed.\n"
                "Nothing was written. Save the identifiers again with their column as text."
            )
        kinds = readings(text)
        if label and text[0].isalnum() and (len(kinds) > 1 or not any(kinds.values())):
            kinds = readings(f"{label} {text}")
        elif PADDED_RECORD.fullmatch(text):
            # If the record has gone, an OCLC number is no stand-in.
            kinds = readings(f"record {text}")
        elif "htid" in kinds and is_one_column and grid.delimiter == "," and any(row[place + 1 :]):
            # HTRC's file names have commas for full stops.
            text = ",".join(filter(None, row[place:]))
            kinds["htid"] += readings(text)["htid"]
        yield Entry(number, text, kinds)


def find_column(rows: list[list[str]]) -> tuple[int, int, str]:
    """Return the first row below any header, the identifiers' column, and their kind if known."""
    start = rows[:ROWS_SEARCHED]
    # Where there are htids, they say the most.
    places = Counter(i for row in start for i, cell in enumerate(row) if is_htid(cell))
    for index, row in enumerate(start):
        if places and any(map(is_htid, row)):
            break
        kinds = {kind: place for place, cell in enumerate(row) if (kind := kind_of(cell))}
        if kinds and places:
            return index + 1, places.most_common(1)[0][0], ""
        for kind in "record", *READERS, "htid":
            if kind in kinds:
                return index + 1, kinds[kind], "" if kind == "htid" else kind
    return 0, places.most_common(1)[0][0] if places else 0, ""


def is_htid(cell: str) -> bool:
    """Unlike an enumeration such as `no.12`."""
    return any(LIKELY_HTID.fullmatch(htid) for htid in readings(cell).get("htid", []))


def kind_of(heading: str) -> str | None:
    for kind, pattern in ("htid", HTID_HEADING), ("record", RECORD_HEADING):
        if re.fullmatch(pattern, plain(heading)):
            return kind
    return role_of(heading)
