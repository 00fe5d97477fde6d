"""Commands that keep the tables current. Each imports what it needs, so that help is instant."""

import argparse
import json
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict
from functools import partial

from ingest.cli.command import Commands, add_command, open_database
from ingest.console import counted, say
from ingest.errors import IngestError


def add_to(commands: Commands) -> None:
    for run in update, land:
        parser = add_command(commands, run, example="sample/")
        parser.add_argument(
            "sources",
            nargs="*",
            metavar="SOURCE",
            help="a file, a folder or a listing's URL (default: $HATHIFILES_DIR, else HathiTrust)",
        )
        parser.add_argument("--dry-run", action="store_true", help="only list the missing files")
        parser.add_argument(
            "--skip", action="append", default=[], metavar="NAME", help="go on without this file"
        )
        parser.add_argument(
            "--allow-removals", action="store_true", help="let a full file remove many volumes"
        )
        parser.add_argument(
            "--allow-undated", action="store_true", help="apply a file with no date in its name"
        )

    parser = add_command(commands, status, example="--json")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--max-age", type=int, metavar="DAYS", help="exit 1 if the newest built file is older"
    )

    parser = add_command(commands, undo, example="hathi_upd_20260302.txt.gz")
    parser.add_argument(
        "file", metavar="FILE", help="the name under which it was loaded, or the word collections"
    )
    parser.add_argument("provider", nargs="?", metavar="PROVIDER", help="after `collections`")
    parser.add_argument("collection", nargs="?", metavar="COLLECTION", help="after PROVIDER")
    parser.add_argument("--yes", action="store_true", help="do not ask")

    parser = add_command(commands, reset, example="--yes")
    parser.add_argument(
        "feed", nargs="?", choices=("hathifiles", "collections"), default="hathifiles"
    )
    parser.add_argument(
        "provider", nargs="?", metavar="PROVIDER", help="only this one's collections"
    )
    parser.add_argument("collection", nargs="?", metavar="COLLECTION", help="only this one")
    parser.add_argument("--yes", action="store_true", help="do not ask")

    add_command(commands, shrink, example="--target duckdb")
    commands.add_parser("dbt", help="Run any dbt command on the bundled project.")


def update(options: argparse.Namespace) -> None:
    """Land new hathifiles, then build and test the tables."""
    take_files(options, then_build=True)


def land(options: argparse.Namespace) -> None:
    """Land new hathifiles in staging, for `dbt build`. Plain `python -m ingest` does this."""
    take_files(options, then_build=False)


def take_files(options: argparse.Namespace, *, then_build: bool) -> None:
    from ingest.dbt_runner import importing_dbt
    from ingest.engines import connect, needs_copy_to_write
    from ingest.hathifiles.land import landing
    from ingest.hathifiles.land.sources import find_offers
    from ingest.hathifiles.operate import build
    from ingest.metrics import reported_run
    from ingest.profile import read_target

    choices = landing.Choices(options.skip, options.allow_removals, options.allow_undated)
    if options.dry_run:
        with open_database(options, write=False) as database:
            missing = landing.preview(database, find_offers(options.sources), choices)
        for offer in missing:
            verb = "fetch and load" if isinstance(offer.location, str) else "load"
            print(f"Would {verb} {offer.location} ({offer.size:,} bytes)")
        print(f"{counted(len(missing), 'file')} missing from {database.label}.")
        return

    with reported_run() as run:
        target = read_target(options.target)  # A wrong target fails before any request.
        offers = find_offers(options.sources)
        if needs_copy_to_write(target) and not choices.skip:
            with connect(target, write=False) as database:
                is_current = not then_build or build.is_built(database)
                if is_current and not landing.preview(database, offers, choices):
                    print(f"Nothing new for {database.label}.")
                    return
        with connect(target, write=True) as database:
            landed_count, refusal = 0, None
            try:
                will_build = then_build and landing.preview(database, offers, choices)
                with importing_dbt() if will_build else nullcontext():
                    for load in landing.land(database, offers, choices):
                        landed_count += 1
                        run.count(load.touched_count)
            except IngestError as error:
                if not (then_build and landed_count):
                    raise
                refusal = error  # The files before the refused one still reach the tables.
            try:
                if then_build and not build.is_built(database):
                    build.build(database, allow_removals=choices.allow_removals)
                    print(f"Built and tested {database.label}.")
                elif landed_count:
                    print(f"Landed {counted(landed_count, 'file')} in {database.label}.")
                else:
                    print(f"Nothing new for {database.label}.")
            except IngestError as error:
                raise IngestError(f"{refusal}\n{error}" if refusal else error) from error
            if refusal:
                raise refusal


def status(options: argparse.Namespace) -> None:
    """Show how current the tables are."""
    from ingest.collections.status import read_statuses
    from ingest.hathifiles.operate.status import read_status

    with open_database(options, write=False) as database:
        found, collections = read_status(database), read_statuses(database)
    if options.json:
        both = asdict(found) | {"collections": list(map(asdict, collections))}
        print(json.dumps(both, indent=2, default=str))
    else:
        print(found, *collections, sep="\n")
    if options.max_age is not None:
        if found.age_days is None:
            raise IngestError("the data is stale: no dated file is built. Run `hathifiles update`.")
        if found.age_days > options.max_age:
            raise IngestError(
                f"the data is stale: {counted(found.age_days, 'day')} old, where"
                f" {options.max_age} is the most allowed. Run `hathifiles update`."
            )


def undo(options: argparse.Namespace) -> None:
    """Take back one loaded file, or a collection's last harvest, as if it had never come."""
    if options.file == "collections" or options.provider:
        undo_harvest(options)
    else:
        undo_file(options)


def undo_harvest(options: argparse.Namespace) -> None:
    from ingest.collections.undo import undo

    if options.file != "collections" or not options.collection:
        options.misuse("to take back a harvest, write: undo collections PROVIDER COLLECTION")
    with open_database(options, write=True) as database:
        print(undo(database, options.provider, options.collection, partial(confirm, options)))


def undo_file(options: argparse.Namespace) -> None:
    from ingest.dbt_runner import importing_dbt
    from ingest.hathifiles.operate import build
    from ingest.hathifiles.operate.undo import undo

    with open_database(options, write=True) as database:
        with importing_dbt():
            load = undo(database, options.file, partial(confirm, options))
        print(f"Took back {load.file_name}." if load else f"{options.file} is already taken back.")
        if not build.is_built(database):
            build.build(database, allow_removals=False)
            print(f"Built and tested {database.label}.")


def confirm(options: argparse.Namespace, consequences: str) -> None:
    say(consequences)
    if not options.yes:
        print("Type yes to go on: ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise IngestError("not confirmed, so nothing was changed. A script can pass --yes.")


def reset(options: argparse.Namespace) -> None:
    """Drop one feed's tables, or one collection's records, with their history."""
    from ingest.collections import history
    from ingest.collections.reset import Reset as CollectionsReset
    from ingest.collections.tables import ALL_RELATIONS
    from ingest.hathifiles.operate.reset import Reset

    if options.provider and options.feed == "hathifiles":
        options.misuse("only the collections feed has providers")
    with open_database(options, write=True) as database:
        chosen = (
            Reset(database, second_feed=ALL_RELATIONS)
            if options.feed == "hathifiles"
            else CollectionsReset(database, options.provider, options.collection)
        )
        confirm(options, chosen.what_is_lost())
        chosen.run()
        if history.has_tables(database):
            database.prepare()  # What remains still needs the record of its format.
        print(f"Reset {database.label}.")


def shrink(options: argparse.Namespace) -> None:
    """Compress the DuckDB file, and give back the room that old rows took."""
    from ingest.engines.duckdb import database_path
    from ingest.engines.duckdb_shrink import shrink
    from ingest.profile import read_target

    target = read_target(options.target)
    if target.settings["type"] != "duckdb":
        raise IngestError(f"the target {target.name} is a server. Only a DuckDB file is shrunk.")
    path = database_path(target)
    if not path.is_file():
        raise IngestError(f"there is no database at {path}.")
    before = path.stat().st_size
    shrink(path, target.settings.get("config_options", {}))
    print(f"{path} took {before / 1e6:,.0f} MB, and now takes {path.stat().st_size / 1e6:,.0f} MB.")


def dbt(arguments: Sequence[str]) -> int:
    from ingest.dbt_runner import run_dbt

    return run_dbt(arguments or ["--help"])
