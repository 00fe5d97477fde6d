"""Write one file's new and changed lines to staging, atomically."""

from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from ingest.engines import Database
from ingest.engines.duckdb import DuckDB
from ingest.hathifiles.land import comparison
from ingest.hathifiles.land.history import History, Load
from ingest.hathifiles.land.removals import is_mass_removal
from ingest.hathifiles.land.store import Store
from ingest.hathifiles.land.store_duckdb import DuckDBStore
from ingest.hathifiles.names import Name
from ingest.hathifiles.read import parsing
from ingest.hathifiles.read.blocks import BrokenFile
from ingest.hathifiles.read.lines import Lines


def store_for(database: Database) -> Store:
    if isinstance(database, DuckDB):
        return DuckDBStore(database)
    from ingest.hathifiles.land.store_mysql import MySQLStore

    return MySQLStore(database)  # type: ignore[arg-type]


def checksum_of(path: Path, name: Name) -> str:
    lines = Lines(path, name)
    for _ in lines.blocks():
        pass
    return lines.checksum


def write_rows(
    database: Database, path: Path, name: Name, history: History, *, allow_removals: bool
) -> Load:
    """Write a file's rows to staging, and return the load that will make them count."""
    store, lines = store_for(database), Lines(path, name)
    load_id, is_full = history.newest_load_id + 1, name.kind == "full"
    order = name.order or history.newest_order
    incoming = store.incoming_table(load_id)

    with store.workspace() as work:
        sieve = None
        if is_full:
            store.fetch_versions(work, mentioned_by=None)
            comparison.define_in_force(work)
            sieve = comparison.make_sieve(work)

        parsing.parse(work, lines.batches(sieve), load_id, incoming)
        line_count = (sieve.held_count if sieve else 0) + comparison.count(
            work, f"select (select count(*) from {incoming}) + (select count(*) from rejected)"
        )
        if is_full and not line_count:
            raise BrokenFile("is a full file with no lines")
        rejected_count = parsing.refuse_bad_share(work, line_count)

        if not is_full:
            # Even a line that says nothing new outranks a late file's line for its volume.
            store.append(
                work, "hathifiles_mentions", f"select distinct load_id, htid from {incoming}"
            )
            store.fetch_versions(work, mentioned_by=load_id)
            comparison.define_in_force(work)
        store.fetch_mentions(work, [x.load_id for x in history.loads if x.file_order > order])
        changes = comparison.compare(work, incoming, sieve, load_id)
        if is_mass_removal(changes.removed_count, history.volume_count) and not allow_removals:
            raise BrokenFile(
                f"would remove {changes.removed_count:,} of the {history.volume_count:,} volumes",
                advice="If that is right, repeat this command with --allow-removals",
            )

        load = Load(
            load_id=load_id,
            file_name=name.text,
            kind=name.kind,
            file_date=name.date,
            file_order=order,
            checksum=lines.checksum,
            line_count=line_count,
            rejected_count=rejected_count,
            loaded_at=datetime.now(UTC).replace(tzinfo=None, microsecond=0),
            **asdict(changes),
        )
        store.append(
            work, "hathifiles_rejects", "select load_id, line_number, reason, line from rejected"
        )
        store.append_changes(work, load_id, load.touched_count)
    return load
