"""Commands that query the tables. Each imports what it needs, so that help is instant."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ingest.cli.analyst_options import (
    add_as_of,
    add_filters,
    add_output,
    chosen_filters,
    chosen_format,
    chosen_words,
    day,
    positive_number,
)
from ingest.cli.command import Commands, add_command, open_database
from ingest.console import counted, say
from ingest.destination import STDOUT, destination, protect
from ingest.errors import IngestError
from ingest.hathifiles.tables import PUBLIC_TABLES

if TYPE_CHECKING:
    import pyarrow as pa

    from ingest.engines import Database
    from ingest.questions.as_of import AsOf

KINDS = ("oclc", "isbn", "issn", "lccn")
BOOK_PARTS = ("title", "author", "year")
ROW_FORMATS = ("table", "csv", "tsv", "json", "parquet")

UNREADABLE = "could not be read as an htid, record number, ISBN, ISSN, LCCN or OCLC number."
NOT_BUILT = "{} has no built tables yet. Run `hathifiles update`."


def add_to(commands: Commands) -> None:
    parser = add_command(commands, lookup, example="0-405-04722-3")
    parser.add_argument("values", nargs="+", metavar="VALUE")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_as_of(parser)

    parser = add_command(commands, search, example='"traite moulins" --open')
    parser.add_argument("words", nargs="*", metavar="WORD")
    parser.add_argument(
        "--limit", type=positive_number, default=20, metavar="N", help="records (default: 20)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_as_of(parser)
    add_filters(parser)

    add_command(commands, index, example="--target mariadb")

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
        "--by-title", action="store_true", help="try title, author and year where no number matches"
    )
    for part in BOOK_PARTS:
        parser.add_argument(f"--{part}", metavar="COLUMN", help=f"the {part} for --by-title")
    parser.add_argument(
        "--per-volume", action="store_true", help="write a row for each matching volume"
    )
    parser.add_argument(
        "--ignore-ruined", action="store_true", help="go on past numbers such as 9.78E+12"
    )
    add_as_of(parser)

    parser = add_command(commands, changes, example="--since 2026-03-02 --type opened")
    parser.add_argument(
        "--since", required=True, type=day, metavar="YYYY-MM-DD", help="the first day"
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
    group = parser.add_argument_group("worksets", "These apply after the filters, in this order.")
    group.add_argument("--ids", type=Path, metavar="FILE", help="only what these identifiers find")
    group.add_argument(
        "--one-copy", action="store_true", help="one copy of each volume of a record"
    )
    group.add_argument("--sample", type=positive_number, metavar="N", help="N volumes at random")
    group.add_argument("--seed", type=int, metavar="S", help="which sample to draw (default: 0)")
    add_output(parser, ("hathifile", "tsv", "csv", "parquet", "workset"), required=True)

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


def search(options: argparse.Namespace) -> None:
    """Find the records whose title or author has all these words, the best first."""
    from ingest.questions.display import json_lines, shortened, table_lines
    from ingest.questions.search import COLUMNS, best_records

    if not (words := chosen_words(options, options.words)):
        options.misuse("give some words to look for, or --title or --author")
    with tables_as_of(options) as tables:
        filters = chosen_filters(options, tables.database, in_past=bool(tables.day))
        rows = best_records(tables, words, filters, options.limit + 1)
    shown = rows[: options.limit]
    if options.json:
        sys.stdout.buffer.write("".join(json_lines(COLUMNS, shown)).encode())
    elif rows:
        cut = ([shortened(x[1], 60), shortened(x[2], 30), *x[3:]] for x in shown)
        sys.stdout.buffer.write("".join(table_lines(COLUMNS[1:], cut)).encode())
    sys.stdout.flush()
    if not rows:
        say("No record has all these words" + (" and passes the filters." if filters else "."))
    elif rows != shown:
        say("More records match. Add words or filters, or raise --limit.")


def index(options: argparse.Namespace) -> None:
    """Build the index that makes searches quick, as `update` does by itself on DuckDB."""
    from ingest.hathifiles.operate.build import build_title_pages, logged_load_id

    with built_tables(options) as database:  # Opening it to write would make a missing file.
        if not logged_load_id(database):
            raise IngestError(NOT_BUILT.format(database.label))
    with open_database(options, write=True) as database:
        database.prepare()
        build_title_pages(database)
    print(f"Indexed the titles and authors of {database.label}.")


def match(options: argparse.Namespace) -> None:
    """Add to each row of a library's holdings what HathiTrust has of it."""
    from ingest.questions.holdings.columns import find_layout
    from ingest.questions.holdings.files import read_grid, write_rows
    from ingest.questions.holdings.match import Matching

    form = chosen_format(options)
    book = {part: pick for part in BOOK_PARTS if (pick := getattr(options, part))}
    if book and not options.by_title:
        options.misuse("--title, --author and --year name the columns for --by-title, so add that")
    protect(options.file)
    with destination(options.output, force=options.force) as file:
        grid = read_grid(options.file, by_title=options.by_title)
        chosen = {kind: picks for kind in KINDS if (picks := getattr(options, kind))}
        matching = Matching(
            grid,
            find_layout(grid.rows, chosen, options.enumeration, book if options.by_title else None),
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
    from ingest.questions.changes import changed_rows

    words = chosen_words(options)
    with built_tables(options) as database:
        filters = chosen_filters(options, database, in_past=True)
        write_result(
            options, lambda: changed_rows(database, options.since, options.type, filters, words)
        )


def export(options: argparse.Namespace) -> None:
    """Write a public table, a workset, or the volumes' lines as HathiTrust published them."""
    from ingest.questions.export import export_rows
    from ingest.questions.worksets.choice import Choice
    from ingest.questions.worksets.id_lists import listed_volumes

    form, words = chosen_format(options), chosen_words(options)
    if form in ("hathifile", "workset") and options.table != "hf":
        options.misuse(f"a {form} holds whole volumes, so --table needs another format")
    if options.seed is not None and not options.sample:
        options.misuse("--seed chooses a sample, so add --sample")
    if options.ids:
        protect(options.ids)

    def rows() -> "pa.RecordBatchReader":
        filters = chosen_filters(options, tables.database, in_past=bool(tables.day))
        htids = listed_volumes(tables, options.ids) if options.ids else None
        choice = Choice(filters, words, htids, options.one_copy, options.sample, options.seed or 0)
        return export_rows(tables, options.table, choice, form)

    with tables_as_of(options) as tables:
        write_result(options, rows)


def sql(options: argparse.Namespace) -> None:
    """Run one read-only query."""
    from ingest.engines.results import confine_to_reading, stream

    with open_database(options, write=False) as database:
        if not database.relations():
            raise IngestError(NOT_BUILT.format(database.label))
        confine_to_reading(database, options.query)
        write_result(options, lambda: stream(database, options.query))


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


def write_result(options: argparse.Namespace, rows: Callable[[], "pa.RecordBatchReader"]) -> None:
    """The rows are asked for only once the file is known to be writable."""
    from ingest.questions.formats import write

    form = chosen_format(options)
    with destination(options.output, force=options.force) as file:
        row_count = write(rows(), form, file)
    if options.output != STDOUT:
        say(f"Wrote {counted(row_count, 'row')} to {options.output}.")
