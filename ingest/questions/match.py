"""Add to each row of a library's holdings what HathiTrust has of it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ingest.console import counted, warn
from ingest.errors import IngestError
from ingest.questions.as_of import AsOf
from ingest.questions.holdings_columns import Layout
from ingest.questions.holdings_files import Grid
from ingest.questions.overlap import RESULT_COLUMNS, matches, normal_lists
from ingest.questions.typed_identifiers import KINDS
from ingest.spreadsheet_cells import SCIENTIFIC, THOUSANDS

NO_MATCH = ("", 0, 0, 0, "", "")
# Scientific notation; thousands separators, which would read as several numbers; a date.
RUINED_FORMS = (
    SCIENTIFIC.pattern,
    THOUSANDS.pattern,
    r"[a-z]{3}-\d\d|\d{4}-\d\d-\d\d( 00:00:00)?",
)
RUINED = f"(?i)^({'|'.join(RUINED_FORMS)})$"


@dataclass
class Matching:
    grid: Grid
    layout: Layout

    def __post_init__(self) -> None:
        self.rows = self.grid.rows[self.layout.first_row :]
        while self.rows and is_blank(self.rows[-1]):
            self.rows.pop()
        self.results: dict[int, tuple[Any, ...]] = {}

    def run(self, tables: AsOf, *, ignore_ruined: bool) -> None:
        cells = {
            kind: [
                self.column(place, ignore_ruined=ignore_ruined)
                for place in self.layout.columns[kind]
            ]
            for kind in KINDS
            if kind in self.layout.columns
        }
        for kind, columns in cells.items():
            if left := [index for index in range(len(self.rows)) if index not in self.results]:
                lists = normal_lists(kind, [column.take(left) for column in columns])
                self.results |= {
                    left[i]: found for i, found in matches(tables, kind, lists).items()
                }

    def column(self, place: int, *, ignore_ruined: bool) -> pa.Array:
        texts = (
            str(row[place]).encode(errors="replace") if place < len(row) else b""
            for row in self.rows
        )
        cells = pc.utf8_trim_whitespace(pa.array(texts, pa.string()))
        is_ruined = pc.match_substring_regex(cells, RUINED)
        if count := is_ruined.true_count:
            first = pc.index(is_ruined, True).as_py()
            found = (
                f"column {place + 1} has {counted(count, 'number')} that a spreadsheet changed,"
                f" such as {cells[first].as_py()!r} in row {self.layout.first_row + first + 1:,}."
            )
            if not ignore_ruined:
                raise IngestError(
                    f"{found}\nNothing was written. Export the holdings again with that column as"
                    " text, or add --ignore-ruined to match those rows on their other identifiers."
                )
            warn(f"{found} They were ignored.")
        return pc.if_else(is_ruined, "", cells)

    def output_rows(self) -> Iterator[list[Any]]:
        header = [] if self.layout.header is None else [self.grid.rows[self.layout.header]]
        width = max(map(len, header + self.rows), default=0)
        for row in header:
            yield [*row, *[""] * (width - len(row)), *RESULT_COLUMNS]
        for index, row in enumerate(self.rows):
            yield [*row, *[""] * (width - len(row)), *self.results.get(index, NO_MATCH)]

    def summary(self) -> str:
        total, found = sum(not is_blank(row) for row in self.rows), self.results.values()
        kinds = Counter(result[0] for result in found)
        counts = {"Rows": total, "In HathiTrust": len(found)}
        for kind in filter(self.layout.columns.__contains__, KINDS):
            places = ", ".join(str(place + 1) for place in self.layout.columns[kind])
            counts[f"  by {kind.upper()} (column {places})"] = kinds[kind]
        counts["With a volume open everywhere"] = sum(result[2] > 0 for result in found)
        counts["Open in the US only"] = sum(result[2] == 0 < result[3] for result in found)
        counts["Not found"] = total - len(found)
        lines = [f"{label:<32}{n:>10,}{n / max(total, 1):>8.1%}" for label, n in counts.items()]
        if self.layout.header is None:
            lines.append(f"With no header row, the added columns are: {', '.join(RESULT_COLUMNS)}.")
        return "\n".join(lines)


def is_blank(row: list[Any]) -> bool:
    return not any(str(cell).strip() for cell in row)
