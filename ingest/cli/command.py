"""What every subcommand has in common."""

import argparse
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from ingest.engines import Database

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands,
    run: Callable[[argparse.Namespace], None],
    example: str,
    *,
    has_target: bool = True,
) -> argparse.ArgumentParser:
    """Add a subcommand that takes its name and its help from the function that runs it."""
    parser = commands.add_parser(
        run.__name__,
        help=run.__doc__,
        description=run.__doc__,
        epilog=f"example: hathifiles {run.__name__} {example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    if has_target:
        parser.add_argument(
            "--target", help="duckdb, mariadb or mysql (default: $DBT_TARGET, else duckdb)"
        )
    parser.set_defaults(run=run, misuse=parser.error)
    return parser


def open_database(
    options: argparse.Namespace, *, write: bool
) -> "AbstractContextManager[Database]":
    from ingest.engines import connect
    from ingest.profile import read_target

    return connect(read_target(options.target), write=write)
