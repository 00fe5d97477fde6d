"""Read and write a library's holdings as rows of cells, changing none of them."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any

from ingest.console import warn
from ingest.errors import IngestError
from ingest.questions.holdings import marc
from ingest.questions.holdings.columns import part_of, role_of
from ingest.spreadsheet_cells import as_plain_text, has_quoted_cells

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITERS = "\t,;|^"
LONGEST_CELL = 1_000_000
UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Grid:
    rows: list[list[Any]]
    delimiter: str | None = None  # None for a workbook, whose cells keep their types, and for MARC.
    is_quoted: bool = True
    has_bom: bool = True
    broken_rows: Collection[int] = ()  # Those whose cells cannot be told apart.


def read_grid(path: Path, *, by_title: bool = False) -> Grid:
    if not path.is_file():
        raise IngestError(f"{path} is not a file.")
    if path.suffix.lower() in WORKBOOKS:
        return read_workbook(path)
    if marc.is_marc(path):
        rows, broken = marc.read_records(path)
        if not by_title:
            rows = [row[: marc.HEADER.index("author")] for row in rows]
        return Grid(rows, broken_rows=broken)
    return read_text(path)


def read_workbook(path: Path) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_path(path)
        first, *others = (
            workbook.get_sheet_by_name(name, load_merged_cells=False)
            for name in workbook.sheet_names
        )
        rows = first.to_python(skip_empty_area=False)
    except CalamineError as error:
        raise IngestError(
            f"{path} cannot be read as a workbook ({error}). Save it as CSV."
        ) from error
    if unread := [repr(sheet.name) for sheet in others if sheet.height]:
        warn(f"only the first sheet of {path} is read, and not {', '.join(unread)}.")
    return Grid(
        [[int(c) if isinstance(c, float) and c.is_integer() else c for c in row] for row in rows]
    )


def read_text(path: Path) -> Grid:
    data = path.read_bytes()
    if data.startswith(b"PK\x03\x04"):
        raise IngestError(f"{path} is a workbook or an archive. Name it .xlsx, or unpack it.")
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    has_bom = is_utf16 or data.startswith(codecs.BOM_UTF8)
    # Identifiers are ASCII, so other bytes can pass through whatever their encoding.
    codec = ("utf-16", "replace") if is_utf16 else ("utf-8-sig", "surrogateescape")
    text = data.decode(*codec)
    csv.field_size_limit(LONGEST_CELL)
    start = list(islice(io.StringIO(text, newline=""), 100))
    delimiter = (
        "\t" if path.suffix.lower() == ".tsv" and "\t" in text else likeliest_delimiter(start)
    )
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        rows = list(reader)
    except csv.Error as error:
        if delimiter != ";" and ('";"' in text or "RECORD #" in start[0]):
            return Grid(sierra_rows(text, delimiter), delimiter, has_bom=has_bom)
        if delimiter in ",;":
            raise IngestError(
                f"{path} has broken quoting at or before line {reader.line_num:,} ({error})."
            ) from error
    else:
        if delimiter in ",;" or is_quoted(text, delimiter, rows, reader.line_num):
            return Grid(rows, delimiter, has_bom=has_bom)
    # Catalogue systems write tabs or bars between the cells, and quotation marks are just text.
    rows = [line.rstrip("\r\n").split(delimiter) for line in io.StringIO(text, newline="")]
    if delimiter == "\t":
        return Grid(rows, delimiter, is_quoted=False, has_bom=has_bom)
    # A bar inside a title would put another number in an identifier's place.
    width = next(len(row) for row in rows if len(row) > 1)
    broken = {index for index, row in enumerate(rows) if len(row) > width}
    return Grid(rows, delimiter, has_bom=has_bom, broken_rows=broken)


def sierra_rows(text: str, delimiter: str) -> list[list[str]]:
    """Sierra quotes each value, joins a cell's values with `;`, and escapes no quotation mark."""
    mark = re.escape(delimiter)
    cell = re.compile(f'{mark}(?:"(.*?)"(?={mark}|$)|([^{mark}]*))')
    lines = (line.rstrip("\r\n") for line in io.StringIO(text, newline=""))
    return [
        [quoted.replace('";"', ";") or bare for quoted, bare in cell.findall(delimiter + line)]
        for line in lines
    ]


def is_quoted(text: str, delimiter: str, rows: list[list[str]], line_count: int) -> bool:
    if line_count > len(rows):  # Line breaks in cells, unless a stray mark has swallowed rows.
        return not any(delimiter in cell for row in rows for cell in row)
    if delimiter != "\t":
        return f'{delimiter}"' in text
    return text.startswith('"') or has_quoted_cells(io.StringIO(text, newline=""))


def likeliest_delimiter(lines: list[str]) -> str:
    """Return the delimiter that splits the most lines into one and the same number of cells."""

    def agreement(delimiter: str) -> float:
        rows = csv.reader((line[:10_000] for line in lines), delimiter=delimiter)
        widths = Counter(len(row) for row in rows if any(row))
        most = max((count for width, count in widths.items() if width > 1), default=0)
        return most / max(widths.total(), 1)

    def sets_headings_apart(delimiter: str) -> bool:
        is_usual = sum(delimiter in line for line in lines) > len(lines) / 2
        return (
            is_usual and delimiter in lines[0] and any(map(is_heading, lines[0].split(delimiter)))
        )

    best = max(DELIMITERS, key=agreement)
    if agreement(best) <= 0.5:  # Stray marks in titles make the rows ragged.
        return next(filter(sets_headings_apart, DELIMITERS), "\t")
    # A single column may hold lists of identifiers, but its heading holds no delimiter.
    return "\t" if best not in lines[0] and is_heading(lines[0]) else best


def is_heading(text: str) -> bool:
    return bool(role_of(text) or part_of(text))


def write_rows(rows: Iterable[list[Any]], source: Grid, form: str, file: IO[bytes]) -> None:
    if form == "xlsx":
        write_workbook(rows, file)
        return
    delimiter = "\t" if form == "tsv" else ";" if source.delimiter == ";" else ","
    if source.delimiter is None and form == "csv":  # Its text must not become a formula.
        rows = (list(map(as_plain_text, row)) for row in rows)
    encoding = "utf-8-sig" if source.has_bom else "utf-8"
    text = io.TextIOWrapper(file, encoding, "surrogateescape", newline="")
    if form == "tsv" and not source.is_quoted:
        text.writelines("\t".join(map(str, row)) + "\n" for row in rows)
    else:
        csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    text.detach()


def write_workbook(rows: Iterable[list[Any]], file: IO[bytes]) -> None:
    import xlsxwriter

    options = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    with xlsxwriter.Workbook(file, {**options, "default_date_format": "yyyy-mm-dd"}) as workbook:
        sheet = workbook.add_worksheet()
        # Without this, `{=...}` would be written as an array formula.
        sheet.add_write_handler(str, lambda own, *cell: own.write_string(*cell) if cell[2] else 0)
        for number, row in enumerate(rows):
            if UNDECODED.search("".join(map(str, row))):
                raise IngestError(
                    f"row {number + 1:,} has text that is not UTF-8, which a workbook needs."
                    " Save the holdings as UTF-8, or write CSV or TSV, which keep their code page."
                )
            if sheet.write_row(number, 0, row):
                raise IngestError(
                    f"row {number + 1:,} does not fit a workbook, which takes 1,048,576 rows and"
                    " 32,767 characters in a cell. Write CSV or TSV instead."
                )
