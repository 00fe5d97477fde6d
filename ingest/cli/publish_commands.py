"""Commands that take transformed collections to their destinations."""

import argparse
import sys
from typing import TYPE_CHECKING

from ingest.cli.collection_options import SAMPLE, Chosen, add_collections
from ingest.cli.command import Commands, add_command, open_database
from ingest.cli.mapping_commands import add_link_check
from ingest.console import printable, say
from ingest.errors import IngestError

if TYPE_CHECKING:
    from ingest.collections.publish.publisher import Publisher

NOTHING_PENDING = 3


def add_to(commands: Commands) -> None:
    parser = add_command(commands, publish, example=f"{SAMPLE} --dry-run")
    add_collections(parser)
    parser.add_argument("--dry-run", action="store_true", help="only show what would go where")
    parser.add_argument("--force", action="store_true", help="send again what was already sent")
    add_link_check(parser)
    parser.add_argument(
        "--production", action="store_true",
        help="only send the production site the file that the review site has",
    )  # fmt: skip
    parser.add_argument(
        "--checksum",
        default="",
        metavar="START",
        help="with --production: the file that you reviewed",
    )
    add_collections(add_command(commands, pending, example=SAMPLE))
    add_collections(add_command(commands, alert, example=SAMPLE))


def publish(options: argparse.Namespace) -> None:
    """Store checked collections, send them to the review site, and mail their reports."""
    if options.checksum and not options.production:
        options.misuse("--checksum needs --production")
    chosen = Chosen(options)
    from ingest.collections.publish import settings
    from ingest.collections.publish.publisher import Publisher
    from ingest.profile import read_target

    target = read_target(options.target)
    settings.mail()  # A mistake in its settings shows now, not at the first failure.
    for name in chosen.names:
        publisher = None
        with chosen.attempt(name):
            if not (destinations := settings.destinations(production=options.production)):
                say("Nothing to do. Set $ARCHIVE_PATH, $S3_BUCKET, $API_ENDPOINT or $MAIL_TO.")
                return
            collection = chosen.provider.collection(name)
            publisher = Publisher(target, collection, destinations, options.force, options.dry_run)
            if options.production:
                publisher.promote(options.checksum)
            else:
                publisher.publish(chosen.job(name), check_links=options.check_links)
        if name in chosen.failures and not options.dry_run:
            mail_failure(chosen, name, publisher)
    chosen.finish("not wholly published: {}.")


def pending(options: argparse.Namespace) -> None:
    """Say what transform and publish have to do. Exit 3 if that is nothing."""
    chosen = Chosen(options)
    from ingest.collections.mapping.files import NoMapping
    from ingest.collections.publish.due import due_steps
    from ingest.collections.publish.settings import destinations

    steps = []
    with open_database(options, write=False) as database:
        for name in chosen.names:
            with chosen.attempt(name):
                try:
                    due = due_steps(database, chosen.job(name), destinations())
                    news = f"due for {', '.join(due)}" if due else "unchanged"
                    steps += due
                except NoMapping as absence:
                    news = str(absence)
                print(printable(f"{options.provider} {name}: {news}"))
    chosen.finish("could not tell for: {}.")
    if not steps:
        sys.exit(NOTHING_PENDING)


def alert(options: argparse.Namespace) -> None:
    """For a scheduler: mail that a collection's harvest or transform has failed, and why."""
    chosen = Chosen(options)
    from ingest.collections.history import read_harvests
    from ingest.collections.publish import settings
    from ingest.collections.publish.publisher import Publisher
    from ingest.profile import read_target

    for name in chosen.names:
        publisher = None
        with chosen.attempt(name):
            collection = chosen.provider.collection(name)
            publisher = Publisher(read_target(options.target), collection, settings.destinations())
            with open_database(options, write=True) as database:
                harvests = read_harvests(database, collection.data_path)
                if harvests and harvests[-1].failure:
                    raise IngestError(f"the harvest failed: {harvests[-1].failure}")
                publisher.checked(database, chosen.job(name))
            raise IngestError("a step failed, and left no cause here. See the scheduler's log.")
        if not mail_failure(chosen, name, publisher):
            raise IngestError("the cause could not be mailed.")


def mail_failure(chosen: Chosen, name: str, publisher: "Publisher | None") -> bool:
    """Return false if mail is configured, and failed."""
    from ingest.collections.publish.secrets import redacted
    from ingest.collections.publish.settings import mail

    if server := mail():
        title = publisher.collection.data_path if publisher else f"{chosen.provider.name} {name}"
        try:
            server.send_failure(title, chosen.failures[name], publisher.report if publisher else "")
        except IngestError as error:
            say(printable(redacted(f"error: {error}")))
            return False
        say(f"Mailed the cause to {server.label}.")
    return True
