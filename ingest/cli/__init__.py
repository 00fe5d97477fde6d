"""The command line: `hathifiles COMMAND`, and `python -m ingest [COMMAND]`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from ingest.cli import (
    analyst_commands,
    harvest_commands,
    mapping_commands,
    operator_commands,
    publish_commands,
)
from ingest.console import say
from ingest.destination import INPUTS
from ingest.errors import IngestError
from ingest.passwords import set_password_aside

OWN_OPTIONS = ("-h", "--help", "--version")


class PrintVersion(argparse.Action):
    """Unlike argparse's own action, this looks the version up only when it is asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"hathifiles {version('hathifiles-warehouse')}")
        parser.exit()


def main(arguments: Sequence[str] | None = None, default_command: str | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="hathifiles",
        description="Keep HathiTrust's hathifiles in tested tables, and ask questions of them.",
        epilog="example: hathifiles update sample/",
    )
    parser.add_argument("--version", action=PrintVersion, nargs=0, help="print the release")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    operator_commands.add_to(commands)
    analyst_commands.add_to(commands)
    harvest_commands.add_to(commands)
    mapping_commands.add_to(commands)
    publish_commands.add_to(commands)

    if isinstance(sys.stdout, io.TextIOWrapper):  # A scheduler's locale may know only ASCII.
        sys.stdout.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    if default_command and not (words and words[0] in [*commands.choices, *OWN_OPTIONS]):
        words.insert(0, default_command)
    try:
        if words[:1] == ["dbt"]:  # Its options are not ours to parse.
            return operator_commands.dbt(words[1:])
        INPUTS.clear()
        options = parser.parse_args([set_password_aside(word) for word in words])
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if words[0] in ("update", "land", "harvest", "transform", "publish"):
            say("error: the output was closed before the work was done. Repeat the command.")
            return 1
    except (IngestError, OSError) as error:
        say(f"error: {error}")
        return 1
    except (KeyboardInterrupt, RuntimeError) as error:
        # DuckDB reports Ctrl-C as a RuntimeError that it caused.
        if not isinstance(error.__cause__ or error, KeyboardInterrupt):
            raise
        say("Interrupted. Finished work is kept; repeat the command to go on.")
        return 130
    return 0
