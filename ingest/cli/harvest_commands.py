"""Commands that read a catalog and harvest it. Their libraries, an extra, are imported late."""

import argparse
import json
from contextlib import ExitStack
from itertools import combinations
from typing import TYPE_CHECKING

from ingest.cli.analyst_options import add_output, chosen_format, positive_number
from ingest.cli.collection_options import SAMPLE, Chosen, add_catalog, add_collections, open_catalog
from ingest.cli.command import Commands, add_command
from ingest.console import counted, printable, say, warn
from ingest.destination import STDOUT, destination
from ingest.errors import IngestError

if TYPE_CHECKING:
    from ingest.collections.catalog import Collection
    from ingest.collections.harvest.spool import Spool


def add_to(commands: Commands) -> None:
    parser = add_command(commands, catalog, example="--catalog sample/catalogs/catalog.yaml")
    parser.add_argument("provider", nargs="?", metavar="PROVIDER")
    add_catalog(parser)
    parser.add_argument(
        "--json", action="store_true", help="only list names and schedules, as JSON"
    )

    parser = add_command(commands, harvest, example=SAMPLE)
    add_collections(parser)
    parser.add_argument(
        "--limit", type=positive_number, default=0, metavar="N",
        help="preview N records, and store none",
    )  # fmt: skip
    add_output(parser, ("json", "csv"), default=None)
    for flag, meaning in {
        "--unfiltered": "write the records as they were before filters and post-harvest steps",
        "--offline": "make no request: read the stored raw records again, with today's fields",
        "--full": "fetch everything afresh: neither an increment nor a resumption",
        "--allow-removals": "let the harvest withdraw most of a collection",
        "--allow-failures": "store the harvest even if a large share of its items fail",
    }.items():
        parser.add_argument(flag, action="store_true", help=meaning)


def catalog(options: argparse.Namespace) -> None:
    """List a DLME catalog's collections, and check them. Needs no network."""
    root, mistakes = open_catalog(options), []
    from ingest.collections.schedules import listing, read_schedules

    names = [options.provider] if options.provider else list(root.sources.values)
    if options.json:
        print(json.dumps([listing(root, name) for name in names], indent=2))
        return
    owners: dict[str, str] = {}
    sound = []
    for provider_name in names:
        try:
            provider = root.provider(provider_name)
            read_schedules(provider)
        except IngestError as error:
            mistakes.append(str(error))
            continue
        for name in provider.collection_names():
            try:
                found = provider.collection(name)
                if owners.setdefault(found.data_path, provider_name) != provider_name:
                    raise found.entry.mistake(
                        "metadata.data_path", f"is also used by {owners[found.data_path]}"
                    )
                sound.append(found)
                driver = found.entry.values["driver"]
                print(f"{provider_name:<28} {name:<32} {driver:<15} {found.data_path}")
            except IngestError as error:
                mistakes.append(str(error))
    for one, other in combinations(sound, 2):
        if one.selection == other.selection:
            warn(printable(f"{one.label} and {other.label} ask for the very same records."))
    if mistakes:
        raise IngestError(
            "\n".join([f"the catalog has {counted(len(mistakes), 'mistake')}:", *mistakes])
        )


def harvest(options: argparse.Namespace) -> None:
    """Harvest one collection of a DLME catalog, or all of a provider's."""
    chosen = Chosen(options)
    if options.output and len(chosen.names) > 1:
        options.misuse(f"--output takes one collection. Name one of: {', '.join(chosen.names)}")
    if options.unfiltered and not options.output:
        options.misuse("--unfiltered needs --output")
    for name in chosen.names:
        with chosen.attempt(name):
            report = harvest_one(options, chosen.provider.collection(name))
            (say if options.output == STDOUT else print)(report)
    chosen.finish("not harvested: {}. The last whole harvest of each stays in force.")


def harvest_one(options: argparse.Namespace, collection: "Collection") -> str:
    from ingest.collections.harvest.harvester import Choices, Harvester
    from ingest.collections.harvest.output import write_records
    from ingest.profile import read_target

    choices = Choices(
        options.limit, options.offline, options.full, options.unfiltered,
        options.allow_removals, options.allow_failures,
    )  # fmt: skip
    with ExitStack() as stack:
        form = options.output and chosen_format(options)
        file = form and stack.enter_context(destination(options.output, force=options.force))

        def write_output(spool: "Spool") -> None:
            if file:
                write_records(lambda: spool.records(is_final=not options.unfiltered), form, file)

        return Harvester(read_target(options.target), collection, choices).run(write_output)
