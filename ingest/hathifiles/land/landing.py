"""Land every missing file, in order, and say what each one changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ingest.console import counted, warn
from ingest.engines import Database
from ingest.errors import IngestError
from ingest.hathifiles.identifiers.stamp import rules_stamp
from ingest.hathifiles.land.history import (
    History,
    Load,
    read_history,
    record_load,
    record_seen,
    signature,
)
from ingest.hathifiles.land.plan import missing_offers, offers_to_skip
from ingest.hathifiles.land.sources import Offer


@dataclass(frozen=True)
class Choices:
    skip: Sequence[str] = ()
    allow_removals: bool = False
    allow_undated: bool = False


def preview(database: Database, offers: Sequence[Offer], choices: Choices) -> list[Offer]:
    """Return the files that `land` would look at."""
    history, skipped = read_history(database), offers_to_skip(offers, choices.skip)
    history = replace(history, seen=history.seen | {signature(offer): True for offer in skipped})
    return missing_offers([offer for offer in offers if offer not in skipped], history)


def land(database: Database, offers: Sequence[Offer], choices: Choices) -> Iterator[Load]:
    """Yield each load as it finishes. A refused file stops those after it."""
    database.prepare()
    history = read_history(database)
    tidy(database, history)
    missing = preview(database, offers, choices)
    for offer in offers_to_skip(offers, choices.skip):
        record_seen(database, offer, is_skipped=True)
    downloads = download_folder(database, keep=missing)

    for offer in missing:
        with offer.on_disk(downloads) as path:
            load = land_file(database, offer, path, choices)
        if load:
            print(summary(load), flush=True)
            yield load
    if new_gaps := [name for name in read_history(database).gaps() if name not in history.gaps()]:
        listed = ", ".join(new_gaps) if len(new_gaps) <= 5 else f"{new_gaps[0]} to {new_gaps[-1]}"
        warn(
            f"{counted(len(new_gaps), 'file')} missing: {listed}."
            " Load what is missing when it comes; the next full file also closes the gap."
        )


def land_file(database: Database, offer: Offer, path: Path, choices: Choices) -> Load | None:
    # Imported here, so that a run with nothing new need not load Arrow.
    from ingest.hathifiles.land.load import checksum_of, write_rows
    from ingest.hathifiles.read.blocks import BrokenFile

    history, name = read_history(database), offer.name
    earlier = history.load_of(name)
    try:
        if earlier and earlier.checksum == checksum_of(path, name):
            record_seen(database, offer)
            return None
        if name.kind == "undated" and history.newest("full") and not choices.allow_undated:
            raise BrokenFile(
                "has no date in its name, so it may be older than what is loaded",
                advice="To apply it as an update all the same, repeat this with --allow-undated",
            )
        load = write_rows(database, path, name, history, allow_removals=choices.allow_removals)
    except BrokenFile as fault:
        tidy(database, history)
        skip = f" To go on without it, add --skip '{name}'." if name.date else ""
        raise IngestError(
            f"{name} {fault}.\nNothing from it was loaded. {fault.advice}.{skip}"
        ) from fault
    record_load(database, load, offer, history)
    if earlier:
        warn(f"{name} differs from the copy loaded before. It was applied as a correction.")
    if load.rejected_count:
        warn(f"{name} has {counted(load.rejected_count, 'bad line')}; see hf_rejects once built.")
    tidy(database, read_history(database))
    return load


def summary(load: Load) -> str:
    repeats = f"; {load.duplicate_count:,} repeated an htid, and the later line won"
    return (
        f"{load.file_name}: {counted(load.line_count, 'line')} read, {load.added_count:,} added,"
        f" {load.changed_count:,} changed, {load.removed_count:,} removed,"
        f" {load.rejected_count:,} rejected{repeats if load.duplicate_count else ''}"
    )


def tidy(database: Database, history: History) -> None:
    """Delete the rows of unfinished loads and unneeded mentions, and apply changed rules."""
    full = history.newest("full")
    # Mentions guard against late files, and any file older than the newest full one is skipped.
    needs_mentions = not full or any(
        load.file_order > full.file_order or load.load_id > full.load_id for load in history.loads
    )
    for name, keep_any in ("rows", True), ("rejects", True), ("mentions", needs_mentions):
        table = f"{database.staging}.hathifiles_{name}"
        kept = history.newest_load_id if keep_any else 0
        if database.value(f"select 1 from {table} where load_id > {kept} limit 1"):
            database.query(
                f"delete from {table} where load_id > {kept}" if kept else f"truncate {table}"
            )
    if database.is_mysql and database.state("identifier_rules") != rules_stamp():
        from ingest.hathifiles.land.store_mysql import MySQLStore

        MySQLStore(database).recompute_identifiers(history.newest_load_id)  # type: ignore[arg-type]


def download_folder(database: Database, keep: Sequence[Offer]) -> Path:
    """Return the folder, cleared of all but the broken downloads that can be resumed."""
    folder = database.work_folder / "downloads"
    folder.mkdir(exist_ok=True)
    wanted = {offer.partial_name for offer in keep}
    for path in folder.iterdir():
        if path.name not in wanted:
            path.unlink()
    return folder
