"""The output and filter options that several commands share."""

import argparse
from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from ingest.destination import STDOUT, format_of
from ingest.hathifiles.filters import CODE_COLUMNS, Filters, years

if TYPE_CHECKING:
    from ingest.engines import Database
    from ingest.questions.words.terms import Words


def add_output(
    parser: argparse.ArgumentParser,
    formats: Sequence[str],
    *,
    required: bool = False,
    default: str | None = STDOUT,
) -> None:
    parser.add_argument(
        "--output",
        required=required,
        default=default,
        metavar="OUT",
        help="a file, or - for stdout"
        + ("" if required or not default else f" (default: {default})"),
    )
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    parser.set_defaults(formats=formats)
    if formats:
        parser.add_argument("--format", choices=formats, help="default: by the file's extension")
    if "json" in formats:
        parser.add_argument(
            "--json", dest="format", action="store_const", const="json", help="print JSON"
        )


def chosen_format(options: argparse.Namespace) -> str:
    by_name = (
        options.formats[0]
        if options.output == STDOUT
        else format_of(options.output, options.formats)
    )
    if not (form := options.format or by_name):
        options.misuse(
            f"the name {options.output} shows none of the formats {', '.join(options.formats)}."
            " Change its extension, or add --format"
        )
    return str(form)


def add_as_of(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--as-of", type=day, metavar="YYYY-MM-DD", help="answer for a past day")


def add_filters(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "filters", "Give several codes with commas between them. A language may be named."
    )
    for name, column in CODE_COLUMNS.items():
        group.add_argument(
            f"--{name.replace('_', '-')}",
            action="extend",
            type=codes,
            metavar="CODE",
            help=f"by {column}",
        )
    for name in "title", "author":
        group.add_argument(
            f"--{name}",
            action="append",
            metavar="WORDS",
            help=f"with all these words in the {name}",
        )
    group.add_argument("--years", type=year_span, metavar="FROM-TO", help="by year of publication")
    group.add_argument("--open", action="store_true", help="only volumes that may be read")


def codes(text: str) -> list[str]:
    """A comma at either end is a slip. An empty text asks for the volumes that have no code."""
    return [code.strip() for code in text.split(",") if code.strip()] or [""]


def day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text} is not a date such as 2026-03-31") from None


def year_span(text: str) -> tuple[int, int]:
    try:
        return years(text)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text} is not a year or a rising span, such as 1900, 1900-1929 or 1900-"
        ) from None


def positive_number(text: str) -> int:
    if not 0 < int(text) < 2**31:
        raise argparse.ArgumentTypeError(f"{text} is not between 1 and {2**31 - 1:,}")
    return int(text)


def chosen_filters(options: argparse.Namespace, database: "Database", *, in_past: bool) -> Filters:
    from ingest.questions.codes import codes_for

    found = {
        column: codes_for(database, column, picks, in_past=in_past)
        for name, column in CODE_COLUMNS.items()
        if (picks := getattr(options, name))
    }
    return Filters(found, options.years, options.open)


def chosen_words(options: argparse.Namespace, anywhere: Sequence[str] = ()) -> "Words":
    from ingest.questions.words.terms import Words

    return Words.read(anywhere, options.title, options.author)
