"""Commands that map harvested records to the DLME profile, and check the mapping."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from ingest.cli.collection_options import (
    SAMPLE,
    Chosen,
    add_catalog,
    add_collections,
    needing_extra,
    open_catalog,
)
from ingest.cli.command import Commands, add_command, open_database
from ingest.console import counted, printable, warn
from ingest.errors import IngestError

if TYPE_CHECKING:
    from ingest.collections.transform.job import Job
    from ingest.engines import Database


def add_to(commands: Commands) -> None:
    parser = add_command(commands, transform, example=f"{SAMPLE} --output output")
    add_collections(parser)
    parser.add_argument(
        "--output", type=Path, metavar="DIR",
        help="the folder for the NDJSON and the report (default: only build and check the tables)",
    )  # fmt: skip
    add_link_check(parser)
    parser.add_argument(
        "--fail-fast", action="store_true", help="stop at the first error, and write nothing more"
    )

    parser = add_command(commands, unmapped, example=SAMPLE)
    add_collections(parser)
    parser.add_argument(
        "--strict", action="store_true", help="also exit 1 if a rule reads a key that no record has"
    )

    parser = add_command(
        commands, compare, example="site.ndjson output/output-loc.ndjson", has_target=False
    )
    parser.add_argument("old", type=Path, metavar="OLD", help="the file that the site has")
    parser.add_argument("new", type=Path, metavar="NEW", help="the file that `transform` wrote")
    parser.add_argument(
        "--examples",
        type=int,
        default=3,
        metavar="N",
        help="records to show per field (default: 3)",
    )

    parser = add_command(commands, ready, example="--catalog sample/catalogs/catalog.yaml")
    parser.add_argument("provider", nargs="?", metavar="PROVIDER", help="default: all of them")
    add_catalog(parser)
    parser.add_argument("--json", action="store_true", help="give one object for each collection")


def add_link_check(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--check-links", action="store_true", help="fetch each link and thumbnail, for the report"
    )


def build_jobs(chosen: Chosen, database: "Database", jobs: list["Job"]) -> list["Job"]:
    """Build those that have been harvested, and return them."""
    from ingest.collections.stored import whole_harvests
    from ingest.collections.transform.build import build

    harvested = []
    for job in jobs:
        with chosen.attempt(job.collection.name):
            whole_harvests(database, job.data_path)
            harvested.append(job)
    build(database, harvested)
    return harvested


def transform(options: argparse.Namespace) -> None:
    """Map harvested records to the DLME profile. Write each collection's NDJSON and report."""
    if options.check_links and not options.output:
        options.misuse("--check-links needs --output, for the report")
    chosen = Chosen(options)
    from ingest.collections.transform.results import Result

    results = []
    if jobs := chosen.jobs():
        with open_database(options, write=True) as database:
            for job in build_jobs(chosen, database, jobs):
                with chosen.attempt(job.collection.name):
                    result = Result.read(database, job)
                    if options.fail_fast and result.outcome.faults:
                        raise IngestError(f"{result.outcome.faults[0]}. Nothing was written.")
                    result.announce()
                    if options.output:
                        print(f"  {result.write_records(database, options.output)}")
                    results.append(result)
    for result in results:  # Links take long to check, so the database is free by now.
        with chosen.attempt(result.job.collection.name):
            if options.output:
                print(f"  {result.write_report(options.output, check_links=options.check_links)}")
            result.refuse_faults()
    chosen.finish("not wholly transformed: {}.")


def unmapped(options: argparse.Namespace) -> None:
    """List the harvested keys that no rule reads, and exit 1 if there are any."""
    chosen = Chosen(options)
    from ingest.collections.transform.unmapped import check_keys

    jobs = chosen.jobs()
    with open_database(options, write=False) as database:
        for job in jobs:
            with chosen.attempt(job.collection.name):
                found = check_keys(database, job)
                print(job.label)
                for heading, keys in (
                    ("harvested, but read by no rule", found.unread),
                    ("read by a rule, but in no record", found.absent),
                    ("ignored on purpose", found.ignored),
                ):
                    print(printable(f"  {heading}: {', '.join(keys) or 'none'}"))
                if found.unread:
                    raise IngestError("give each unread key a rule, or list it under `ignore`.")
                if options.strict and found.absent:
                    raise IngestError("a rule reads a key that no record has.")
    chosen.finish("not wholly mapped: {}.")


def compare(options: argparse.Namespace) -> None:
    """Show, field by field, what a new NDJSON file would change on the DLME site."""
    with needing_extra():
        from ingest.collections.transform.comparison import compare_files
    print(*compare_files(options.old, options.new, options.examples).lines(), sep="\n")


def ready(options: argparse.Namespace) -> None:
    """Say which collections can be published, and what the others lack. Changes nothing."""
    catalog = open_catalog(options)
    from ingest.collections.mapping.checkout import VARIABLE, Checkout
    from ingest.collections.transform.readiness import check_provider

    if checkout := Checkout.from_environment():
        checkout.entries()  # A mistake there is said once, not for every collection.
    else:
        warn(f"${VARIABLE} is not set, so collections' names and terms are not the DLME site's.")
    names = (
        [catalog.provider(options.provider).name] if options.provider else catalog.sources.values
    )
    with open_database(options, write=False) as database:
        found = [x for name in names for x in check_provider(database, catalog, name)]
    waiting = sum(bool(x.lacks) for x in found)
    if options.json:
        print(json.dumps([{"is_ready": not x.lacks, **asdict(x)} for x in found], indent=2))
    else:
        print(*(line for x in found for line in x.lines()), sep="\n")
        print(f"{len(found) - waiting:,} of {counted(len(found), 'collection')} ready")
    if waiting:
        raise IngestError(f"{counted(waiting, 'collection')} cannot be published yet.")
