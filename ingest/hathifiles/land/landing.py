"""Land every missing file, in order, and say what each one changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ingest.console import counted, warn
from ingest.engines import Database
from ingest.errors import IngestError
from ingest.hathifiles.identifiers.stamp import rules_stamp
from ingest.hathifiles.land.format_1 import finish_upgrade, partly_recorded
from ingest.hathifiles.land.history import (
    History,
    Load,
    forget_copies,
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
    wanted = [offer for offer in offers if offer not in skipped]
    return missing_offers(wanted, history, partly_recorded(database, history))


def begin_landing(database: Database) -> History:
    database.prepare()
    history = read_history(database)
    tidy(database, history)
    finish_upgrade(database, history)
    return read_history(database)


def land(database: Database, offers: Sequence[Offer], choices: Choices) -> Iterator[Load]:
    """Yield each load as it finishes. A refused file stops those after it."""
    history = begin_landing(database)
    for name in [load.name for load in history.files if load.name.is_in_future]:
        warn(
            f"{name} is dated in the future, so it outranks every real file."
            f" Take it back with `hathifiles undo {name}`."
        )
    missing = preview(database, offers, choices)
    for offer in offers_to_skip(offers, choices.skip):
        record_seen(database, offer, is_skipped=True)
    downloads = download_folder(database, keep=missing)

    for offer in missing:
        if offer.name.is_in_future:
            fault = f"is dated {offer.name.date}, which is later than tomorrow"
            raise refusal(offer, fault, "Correct the date in its name")
        with offer.on_disk(downloads) as path:
            load = land_file(database, offer, path, choices)
        if load:
            print(summary(load), flush=True)
            yield load
    if new_gaps := sorted({*read_history(database).gaps()} - {*history.gaps()}):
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
    standing, withdrawn = history.loads_of(name), history.withdrawn_loads_of(name)
    try:
        checksum = checksum_of(path, name) if standing or withdrawn else None
        is_same = bool(standing) and standing[-1].checksum == checksum
        if is_same and standing[-1] not in partly_recorded(database, history):
            record_seen(database, offer)
            return None
        was_withdrawn = any(load.checksum == checksum for load in [*withdrawn, *standing])
        if was_withdrawn and not (is_same or offer.is_named):
            record_seen(database, offer, is_skipped=True)
            return None
        if name.kind == "undated" and history.newest("full") and not choices.allow_undated:
            raise BrokenFile(
                "has no date in its name, so it may be older than what is loaded",
                advice="To apply it as an update all the same, repeat this with --allow-undated",
            )
        load, revision = write_rows(
            database, path, name, history, allow_removals=choices.allow_removals
        )
    except BrokenFile as fault:
        tidy(database, history)
        raise refusal(offer, str(fault), fault.advice) from fault
    with database.transaction():
        if revision:
            revision.erase()
        record_load(database, history, load, standing)
        record_seen(database, offer)
    if standing and not is_same:
        warn(f"{name} differs from the copy loaded before. It was applied as a correction.")
    later = [x for x in partly_recorded(database, history) if x.position > load.position]
    if later and not is_same:
        for old in later:
            forget_copies(database, history, old.name)
        warn(
            f"release 0.1.0 did not record every line of {', '.join(x.file_name for x in later)},"
            f" which may outrank {name}. The next update reads them again, if its source has them."
        )
    if load.rejected_count:
        warn(f"{name} has {counted(load.rejected_count, 'bad line')}; see hf_rejects once built.")
    return load


def refusal(offer: Offer, fault: str, advice: str) -> IngestError:
    skip = f" To go on without it, add --skip '{offer.name}'." if offer.name.date else ""
    return IngestError(f"{offer.name} {fault}.\nNothing from it was loaded. {advice}.{skip}")


def summary(load: Load) -> str:
    repeats = f"; {load.duplicate_count:,} repeated an htid, and the later line won"
    return (
        f"{load.file_name}: {counted(load.line_count, 'line')} read, {load.added_count:,} added,"
        f" {load.changed_count:,} changed, {load.removed_count:,} removed,"
        f" {load.rejected_count:,} rejected{repeats if load.duplicate_count else ''}"
    )


def tidy(database: Database, history: History) -> None:
    """Delete the rows of unfinished loads, and apply the identifier rules if they have changed."""
    newest = history.newest_load_id
    for name in "rows", "rejects", "mention_lists", "withdrawals":
        table = f"{database.staging}.hathifiles_{name}"
        # Apart, so that DuckDB can skip the row groups of finished loads.
        for unfinished in f"load_id > {newest}", f"load_id < {-newest}":
            if database.value(f"select 1 from {table} where {unfinished} limit 1"):
                database.query(
                    f"delete from {table} where {unfinished}" if newest else f"truncate {table}"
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
