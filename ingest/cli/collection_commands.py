"""Commands of the collections feed. Its libraries are an extra, so they are imported late."""

import argparse
import os
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from ingest.cli.analyst_options import add_output, chosen_format
from ingest.cli.command import Commands, add_command
from ingest.console import counted, printable, say
from ingest.destination import STDOUT, destination
from ingest.errors import IngestError

if TYPE_CHECKING:
    from ingest.collections.catalog import Catalog, Collection
    from ingest.collections.spool import Spool


def add_to(commands: Commands) -> None:
    parser = add_command(commands, catalog, example="--catalog sample/catalogs/catalog.yaml")
    parser.add_argument("provider", nargs="?", metavar="PROVIDER")
    add_catalog(parser)

    parser = add_command(
        commands, harvest, example="harbour --catalog sample/catalogs/catalog.yaml"
    )
    parser.add_argument("provider", metavar="PROVIDER")
    parser.add_argument("collection", nargs="?", metavar="COLLECTION", help="default: all of them")
    add_catalog(parser)
    parser.add_argument(
        "--limit", type=positive, default=0, metavar="N", help="preview N records, and store none"
    )
    add_output(parser, ("json", "csv"), default=None)
    for flag, meaning in {
        "--unfiltered": "write the records as they were before filters and post-harvest steps",
        "--offline": "make no request: read the stored raw records again, with today's fields",
        "--full": "fetch everything afresh: neither an increment nor a resumption",
        "--allow-removals": "let the harvest withdraw most of a collection",
    }.items():
        parser.add_argument(flag, action="store_true", help=meaning)


def add_catalog(parser: argparse.ArgumentParser) -> None:
    default = os.environ.get("CATALOG_SOURCE")
    parser.add_argument(
        "--catalog", type=Path, default=default, required=not default, metavar="PATH",
        help="the root catalog file (default: $CATALOG_SOURCE)",
    )  # fmt: skip


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def open_catalog(options: argparse.Namespace) -> "Catalog":
    try:
        from ingest.collections.catalog import Catalog
    except ModuleNotFoundError as error:
        raise IngestError(
            'this needs the collections extra: pip install ".[collections]"'
        ) from error
    return Catalog(options.catalog)


def catalog(options: argparse.Namespace) -> None:
    """List a DLME catalog's collections, and check them. Needs no network."""
    root, mistakes = open_catalog(options), []
    owners: dict[str, str] = {}
    for provider_name in [options.provider] if options.provider else root.sources.values:
        try:
            provider = root.provider(provider_name)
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
                driver = found.entry.values["driver"]
                print(f"{provider_name:<28} {name:<32} {driver:<15} {found.data_path}")
            except IngestError as error:
                mistakes.append(str(error))
    if mistakes:
        raise IngestError(
            "\n".join([f"the catalog has {counted(len(mistakes), 'mistake')}:", *mistakes])
        )


def harvest(options: argparse.Namespace) -> None:
    """Harvest one collection of a DLME catalog, or all of a provider's."""
    provider = open_catalog(options).provider(options.provider)
    names, failed = provider.collection_names(options.collection), []
    if options.output and len(names) > 1:
        options.misuse(f"--output takes one collection. Name one of: {', '.join(names)}")
    if options.unfiltered and not options.output:
        options.misuse("--unfiltered needs --output")
    for name in names:
        try:
            report = harvest_one(options, provider.collection(name))
            (say if options.output == STDOUT else print)(report)
        except (IngestError, OSError) as error:
            say(printable(f"error: {options.provider} {name}: {error}"))
            failed.append(name)
    if failed:
        raise IngestError(
            f"not harvested: {', '.join(failed)}. The last whole harvest of each stays in force."
        )


def harvest_one(options: argparse.Namespace, collection: "Collection") -> str:
    from ingest.collections.harvest import Choices, Harvester
    from ingest.collections.output import write_records
    from ingest.profile import read_target

    choices = Choices(
        options.limit, options.offline, options.full, options.unfiltered, options.allow_removals
    )
    with ExitStack() as stack:
        form = options.output and chosen_format(options)
        file = form and stack.enter_context(destination(options.output, force=options.force))

        def write_output(spool: "Spool") -> None:
            if file:
                write_records(spool, form, file, unfiltered=options.unfiltered)

        return Harvester(read_target(options.target), collection, choices).run(write_output)
