"""Commands that query the tables. Each imports what it needs, so that help is instant."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ingest.cli.analyst_options import (
    add_as_of,
    add_filters,
    add_output,
    chosen_filters,
    chosen_format,
)
from ingest.cli.command import Commands, add_command, open_database
from ingest.console import counted, say
from ingest.destination import STDOUT, destination, protect
from ingest.errors import IngestError
from ingest.hathifiles.tables import PUBLIC_TABLES

if TYPE_CHECKING:
    from ingest.engines import Database
    from ingest.questions.as_of import AsOf

KINDS = ("oclc", "isbn", "issn", "lccn")
ROW_FORMATS = ("table", "csv", "tsv", "json")

UNREADABLE = "could not be read as an htid, record number, ISBN, ISSN, LCCN or OCLC number."
NOT_BUILT = "{} has no built tables yet. Run `hathifiles update`."


def add_to(commands: Commands) -> None:
    parser = add_command(commands, lookup, example="0-405-04722-3")
    parser.add_argument("values", nargs="+", metavar="VALUE")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_as_of(parser)

    parser = add_command(commands, match, example="sample/holdings.csv --output overlap.csv")
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="delimited text, a workbook's first sheet, or MARC"
    )
    add_output(parser, ("csv", "tsv", "xlsx"), required=True)
    for kind in KINDS:
        parser.add_argument(
            f"--{kind}", action="append", metavar="COLUMN", help="a heading, or a number from 1"
        )
    parser.add_argument(
        "--enumeration", "--enum-chron", action="append", default=[], metavar="COLUMN",
        help="the column that says which volume a row is, such as v.2",
    )  # fmt: skip
    parser.add_argument(
        "--per-volume", action="store_true", help="write a row for each matching volume"
    )
    parser.add_argument(
        "--ignore-ruined", action="store_true", help="go on past numbers such as 9.78E+12"
    )
    add_as_of(parser)

    parser = add_command(commands, changes, example="--since 2026-03-02 --type opened")
    parser.add_argument(
        "--since",
        required=True,
        type=date.fromisoformat,
        metavar="YYYY-MM-DD",
        help="the first day",
    )
    parser.add_argument(
        "--type",
        action="append",
        default=[],
        choices=("added", "changed", "removed", "opened", "closed"),
        help="only this kind of change; changed includes opened and closed",
    )
    add_filters(parser)
    add_output(parser, ROW_FORMATS)

    parser = add_command(commands, export, example="--open --output open.parquet")
    parser.add_argument(
        "--table", default="hf", choices=PUBLIC_TABLES, metavar="TABLE", help="default: hf"
    )
    add_as_of(parser)
    add_filters(parser)
    add_output(parser, ("hathifile", "tsv", "csv", "parquet"), required=True)

    parser = add_command(commands, sql, example='"select count(*) from hf"')
    parser.add_argument("query", metavar="QUERY")
    add_output(parser, ROW_FORMATS)

    parser = add_command(commands, report, example="--output report.html")
    add_output(parser, (), default="report.html")


@contextmanager
def built_tables(options: argparse.Namespace) -> Iterator["Database"]:
    with open_database(options, write=False) as database:
        # Only the commands that read these two wait for an upgraded database's next update.
        if not database.relations().keys() >= set(PUBLIC_TABLES) - {"hf_history", "hf_redirects"}:
            raise IngestError(NOT_BUILT.format(database.label))
        yield database


@contextmanager
def tables_as_of(options: argparse.Namespace) -> Iterator["AsOf"]:
    from ingest.questions.as_of import AsOf

    with built_tables(options) as database:
        yield AsOf(database, options.as_of)


def lookup(options: argparse.Namespace) -> None:
    """Find volumes by htid, record number, ISBN, ISSN, LCCN or OCLC number."""
    from ingest.questions.display import json_lines, table_lines
    from ingest.questions.lookup import COLUMNS, look_up, readings

    with tables_as_of(options) as tables:
        rows = look_up(tables, options.values)
    if rows or options.json:
        lines = (json_lines if options.json else table_lines)(COLUMNS, rows)
        sys.stdout.buffer.write("".join(lines).encode(errors="replace"))
    for value in options.values:
        if not any(row[0] == value for row in rows):
            is_read = any(readings(value).values())
            say(f"No volume matches {value!r}." if is_read else f"{value!r} {UNREADABLE}")


def match(options: argparse.Namespace) -> None:
    """Add to each row of a library's holdings what HathiTrust has of it."""
    from ingest.questions.holdings.columns import find_layout
    from ingest.questions.holdings.files import read_grid, write_rows
    from ingest.questions.holdings.match import Matching

    form = chosen_format(options)
    protect(options.file)
    with destination(options.output, force=options.force) as file:
        grid = read_grid(options.file)
        chosen = {kind: picks for kind in KINDS if (picks := getattr(options, kind))}
        matching = Matching(
            grid,
            find_layout(grid.rows, chosen, options.enumeration),
            ignore_ruined=options.ignore_ruined,
            per_volume=options.per_volume,
            is_for_spreadsheet=form == "csv",
        )
        with tables_as_of(options) as tables:
            matching.run(tables)
        write_rows(matching.output_rows(), grid, form, file)
    (say if options.output == STDOUT else print)(matching.summary())


def changes(options: argparse.Namespace) -> None:
    """List the volumes that were added, changed, removed, opened or closed."""
    from ingest.questions.changes import changes_query

    with built_tables(options) as database:
        query = changes_query(database, options.since, options.type, chosen_filters(options))
        write_result(options, database, *query)


def export(options: argparse.Namespace) -> None:
    """Write a public table, or the volumes' lines exactly as HathiTrust published them."""
    from ingest.questions.export import export_query, hathifile_query

    is_hathifile, filters = chosen_format(options) == "hathifile", chosen_filters(options)
    if is_hathifile and options.table != "hf":
        options.misuse("a hathifile holds whole volumes, so --table needs another format")
    with tables_as_of(options) as tables:
        if is_hathifile:
            query = hathifile_query(tables, filters)
        else:
            query = export_query(tables, options.table, filters)
        write_result(options, tables.database, *query)


def sql(options: argparse.Namespace) -> None:
    """Run one read-only query."""
    from ingest.engines.results import confine_to_reading

    with open_database(options, write=False) as database:
        if not database.relations():
            raise IngestError(NOT_BUILT.format(database.label))
        confine_to_reading(database, options.query)
        write_result(options, database, options.query)


def report(options: argparse.Namespace) -> None:
    """Write one HTML page of charts about the volumes and recent loads."""
    from ingest.questions.report import report_page

    with (
        built_tables(options) as database,
        destination(options.output, force=options.force) as file,
    ):
        file.write(report_page(database).encode())
    if options.output != STDOUT:
        say(f"Wrote {options.output}.")


def write_result(
    options: argparse.Namespace, database: "Database", query: str, parameters: Sequence[Any] = ()
) -> None:
    from ingest.engines.results import stream
    from ingest.questions.formats import write

    form = chosen_format(options)
    with destination(options.output, force=options.force) as file:
        row_count = write(stream(database, query, parameters), form, file)
    if options.output != STDOUT:
        say(f"Wrote {counted(row_count, 'row')} to {options.output}.")
