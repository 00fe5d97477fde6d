"""Add to each row of a library's holdings what HathiTrust has of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ingest.console import counted, printable, warn
from ingest.errors import IngestError
from ingest.hathifiles.identifiers.udfs import normalise
from ingest.questions.as_of import AsOf
from ingest.questions.holdings.columns import BOOK_HEADINGS, Layout
from ingest.questions.holdings.files import UNDECODED, Grid
from ingest.questions.holdings.overlap import COUNT_COLUMNS, VOLUME_COLUMNS, overlap
from ingest.questions.typed_identifiers import NOTHING, PLACEHOLDERS
from ingest.spreadsheet_cells import SCIENTIFIC, THOUSANDS, as_plain_text

# Scientific notation; thousands separators, which would read as several numbers; a date.
RUINED_FORMS = (
    SCIENTIFIC.pattern,
    THOUSANDS.pattern,
    r"[a-z]{3}-\d\d|\d{4}-\d\d-\d\d( 00:00:00)?",
)
RUINED = f"(?i)^({'|'.join(RUINED_FORMS)})$"
MISSES = {
    "not_found": "Not found",
    "no_identifier": "No identifier",
    "unreadable": "Identifier could not be read",
}
VERDICTS = ("whole", "part", "none", "unknown")
HAS_WORD = re.compile(r"[\w\udc80-\udcff]")
LONGEST_BOOK_CELL = 4000


@dataclass
class Matching:
    grid: Grid
    layout: Layout
    ignore_ruined: bool = False
    per_volume: bool = False
    is_for_spreadsheet: bool = False

    def __post_init__(self) -> None:
        first = self.layout.first_row
        self.rows = self.grid.rows[first:]
        self.broken = [index - first for index in self.grid.broken_rows if index >= first]
        while self.rows and is_blank(self.rows[-1]) and len(self.rows) - 1 not in self.broken:
            self.rows.pop()
        blank = {"matched_on": "", **dict.fromkeys(COUNT_COLUMNS, 0)}
        blank |= dict.fromkeys(["record_numbers", "record_url", "match_status", "volume_match"], "")
        blank |= {"candidate_records": ""} if self.layout.book else {}
        self.added = {name: np.full(len(self.rows), value, object) for name, value in blank.items()}
        self.volumes: dict[int, list[tuple[Any, ...]]] = defaultdict(list)

    def run(self, tables: AsOf) -> None:
        places = {column.place for columns in self.layout.columns.values() for column in columns}
        cells = {place: self.cells(place) for place in sorted(places)}
        ruined = {place: self.ruined(place, found) for place, found in cells.items()}
        enumerations = self.enumerations()
        is_left = np.ones(len(self.rows), bool)
        is_left[self.broken] = False
        was_read, is_unreadable = np.zeros_like(is_left), ~is_left

        for kind, columns in self.layout.columns.items():
            left, lists = np.flatnonzero(is_left), []
            for column in columns:
                texts = cells[column.place].take(left)
                values = normalise(
                    column.rule, pc.if_else(ruined[column.place].take(left), "", texts)
                )
                is_empty = matches(values, "^$")
                is_meant = (
                    matches(texts, "(?i)oc[lmno]") if column.is_mixed else ~matches(texts, NOTHING)
                )
                is_unreadable[left] |= is_empty & is_meant
                lists.append(values)
            identifiers = without_placeholders(kind, pc.binary_join_element_wise(*lists, ","))
            has_any = ~matches(identifiers, "^$")
            was_read[left] |= has_any
            if has_any.any():
                rows = {
                    "index": left,
                    "identifiers": identifiers,
                    "enumeration": enumerations.take(left),
                }
                is_left[self.find(tables, kind, pa.table(rows).filter(has_any))] = False

        is_found = self.added["matched_on"] != ""
        statuses = ["found", "not_found", "unreadable"]
        status = np.select([is_found, was_read, is_unreadable], statuses, "no_identifier")
        if self.layout.book:
            self.find_by_title(tables, np.flatnonzero(is_left), enumerations, status)
        self.added["match_status"] = status.astype(object)
        for index in np.flatnonzero(status == "no_identifier"):
            if is_blank(self.rows[index]):
                self.added["match_status"][index] = ""

    def find_by_title(self, tables: AsOf, left: Any, enumerations: pa.Array, status: Any) -> None:
        """Try the rows that are left and have a title, and change their `status`."""
        from ingest.questions.holdings.titles.verdicts import title_verdicts

        books = {
            index: [book_cell(self.rows[index], self.layout.book.get(x)) for x in BOOK_HEADINGS]
            for index in left
        }
        books = {index: texts for index, texts in books.items() if HAS_WORD.search(texts[0])}
        if not books:
            return
        columns = (pa.array(map(as_unicode, texts)) for texts in zip(*books.values(), strict=True))
        found = {}
        for index, verdict in zip(books, title_verdicts(tables, *columns), strict=True):
            if verdict.status == "found":
                found[index] = ",".join(map(str, verdict.records))
            else:
                self.added["candidate_records"][index] = "; ".join(map(str, verdict.records))
            is_guessed = any(as_unicode(text) != text for text in books[index])
            if verdict.status != "not_found":
                status[index] = verdict.status
            elif status[index] != "unreadable":
                status[index] = "unreadable" if is_guessed and not verdict.records else "not_found"
        if found:
            rows = {"index": [*found], "identifiers": [*found.values()]}
            self.find(
                tables, "title", pa.table(rows | {"enumeration": enumerations.take([*found])})
            )

    def find(self, tables: AsOf, kind: str, rows: pa.Table) -> Any:
        """Fill in the rows that find a title, and return their indexes."""
        with overlap(tables, kind, rows, per_volume=self.per_volume) as found:
            indexes, *results = (column.to_numpy() for column in found.totals().columns)
            if self.per_volume:
                for index, *volume in found.volumes():
                    safe = map(as_plain_text, volume) if self.is_for_spreadsheet else volume
                    self.volumes[index].append(tuple(safe))
        self.added["matched_on"][indexes] = kind
        for name, values in zip(("volume_match", *COUNT_COLUMNS), results, strict=True):
            self.added[name][indexes] = values
        return indexes

    def cells(self, place: int) -> pa.Array:
        texts = (
            str(row[place]).encode(errors="replace") if place < len(row) else b""
            for row in self.rows
        )
        return pc.utf8_trim_whitespace(pa.array(texts, pa.string()))

    def enumerations(self) -> pa.Array:
        parts = [self.cells(place) for place in self.layout.enumeration]
        if not parts:
            return pa.repeat("", len(self.rows))
        return pc.utf8_trim_whitespace(pc.binary_join_element_wise(*parts, " "))

    def ruined(self, place: int, cells: pa.Array) -> pa.Array:
        """Return which cells a spreadsheet has changed, unless that stops the command."""
        columns = [x for found in self.layout.columns.values() for x in found if x.place == place]
        if all(column.is_mixed for column in columns):  # There a bare number is never used.
            return pa.repeat(False, len(cells))
        is_ruined = pc.match_substring_regex(cells, RUINED)
        if count := is_ruined.true_count:
            first = pc.index(is_ruined, True).as_py()
            found = (
                f"column {place + 1} has {counted(count, 'number')} that a spreadsheet changed,"
                f" such as {cells[first].as_py()!r} in row {self.layout.first_row + first + 1:,}."
            )
            if not self.ignore_ruined:
                raise IngestError(
                    f"{found}\nNothing was written. Export the holdings again with that column as"
                    " text, or add --ignore-ruined to match those rows on their other identifiers."
                )
            warn(f"{found} They were ignored.")
        return is_ruined

    @property
    def added_names(self) -> list[str]:
        return [name for name in self.added if name != "volume_match" or self.layout.enumeration]

    def output_rows(self) -> Iterator[list[Any]]:
        header = [] if self.layout.header is None else [self.grid.rows[self.layout.header]]
        width = max(map(len, header + self.rows), default=0)
        for row in header:
            extra = VOLUME_COLUMNS if self.per_volume else ()
            yield [*row, *[""] * (width - len(row)), *self.added_names, *extra]
        results = zip(*(self.added[name].tolist() for name in self.added_names), strict=True)
        no_volumes = [("",) * len(VOLUME_COLUMNS) * self.per_volume]
        for index, (row, result) in enumerate(zip(self.rows, results, strict=True)):
            for volume in self.volumes.get(index, no_volumes):
                yield [*row, *[""] * (width - len(row)), *result, *volume]

    def summary(self) -> str:
        added, layout = self.added, self.layout
        statuses, kinds, verdicts = (
            Counter(added[name]) for name in ("match_status", "matched_on", "volume_match")
        )
        total = len(self.rows) - statuses[""]
        counts = {"Rows": total, "Title in HathiTrust": statuses["found"]}
        counts |= {f"  by {kind.upper()}": kinds[kind] for kind in layout.columns}
        counts |= {"  by title": kinds["title"]} if layout.book else {}
        if layout.enumeration:
            counts |= {f"  volume match: {verdict}": verdicts[verdict] for verdict in VERDICTS}
        everywhere, us, outside_us = (
            added[f"open_{where}_count"] > 0 for where in ("everywhere", "us_only", "outside_us")
        )
        counts["With a volume open everywhere"] = everywhere.sum()
        counts["Open in the US only"] = (us & ~everywhere).sum()
        counts["Open outside the US only"] = (outside_us & ~us & ~everywhere).sum()
        counts |= {"Ambiguous title": statuses["ambiguous"]} if layout.book else {}
        counts |= {label: statuses[status] for status, label in MISSES.items()}
        lines = [f"{label:<32}{n:>10,}{n / max(total, 1):>8.1%}" for label, n in counts.items()]

        used = {kind.upper(): [x.place for x in found] for kind, found in layout.columns.items()}
        used |= {part.title(): [place] for part, place in layout.book.items()}
        for label, places in (used | {"Enumeration": layout.enumeration}).items():
            if places:
                lines.append(printable(f"{label} from {', '.join(map(layout.name, places))}"))
        if layout.header is None:
            names = [*self.added_names, *(VOLUME_COLUMNS if self.per_volume else ())]
            lines.append(f"With no header row, the added columns are: {', '.join(names)}.")
        return "\n".join(lines)


def book_cell(row: list[Any], place: int | None) -> str:
    text = "" if place is None or place >= len(row) else str(row[place])
    return " ".join(text[:LONGEST_BOOK_CELL].split())


def as_unicode(text: str) -> str:
    """Read the bytes that were not UTF-8 as Windows-1252, which is only the likeliest code page."""
    return UNDECODED.sub(lambda x: bytes([ord(x[0]) & 0xFF]).decode("cp1252", "replace"), text)


def matches(texts: pa.Array, pattern: str) -> Any:
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)


def without_placeholders(kind: str, lists: pa.Array) -> pa.Array:
    split = pc.split_pattern(lists, ",")
    values, parents = split.flatten(), pc.list_parent_indices(split).to_numpy()
    is_useful = ~matches(values, f"^$|{PLACEHOLDERS[kind]}")
    offsets = np.concatenate(([0], np.bincount(parents[is_useful], minlength=len(lists)).cumsum()))
    kept = pa.ListArray.from_arrays(offsets.astype(np.int32), values.filter(is_useful))
    return pc.binary_join(kept, ",")


def is_blank(row: list[Any]) -> bool:
    return not any(str(cell).strip() for cell in row)
