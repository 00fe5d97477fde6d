"""The output and filter options that several commands share."""

import argparse
from collections.abc import Sequence
from datetime import date

from ingest.destination import STDOUT, format_of
from ingest.hathifiles.filters import CODE_COLUMNS, Filters, years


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
        options.misuse(f"the name {options.output} does not show its format, so add --format")
    return str(form)


def add_as_of(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--as-of", type=date.fromisoformat, metavar="YYYY-MM-DD", help="answer for a past day"
    )


def add_filters(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("filters", "Give several codes with commas between them.")
    for name, column in CODE_COLUMNS.items():
        group.add_argument(
            f"--{name.replace('_', '-')}",
            action="extend",
            type=codes,
            metavar="CODE",
            help=f"by {column}",
        )
    group.add_argument("--years", type=years, metavar="FROM-TO", help="by year of publication")
    group.add_argument("--open", action="store_true", help="only volumes that may be read")


def codes(text: str) -> list[str]:
    return [code.strip() for code in text.split(",")]


def chosen_filters(options: argparse.Namespace) -> Filters:
    given = {column: getattr(options, name) for name, column in CODE_COLUMNS.items()}
    return Filters(
        {column: picks for column, picks in given.items() if picks}, options.years, options.open
    )
