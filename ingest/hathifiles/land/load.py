"""Write one file's new and changed lines to staging, atomically."""

from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path

from ingest.engines import Database
from ingest.engines.duckdb import DuckDB
from ingest.hathifiles.land import comparison
from ingest.hathifiles.land.history import History, Load
from ingest.hathifiles.land.mentions import store_mentions
from ingest.hathifiles.land.removals import is_mass_removal
from ingest.hathifiles.land.revision import Revision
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


def new_load(history: History, name: Name) -> Load:
    now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    order = name.order or history.newest_order
    return Load(history.newest_load_id + 1, name.text, name.kind, name.date, order, now)


def write_rows(
    database: Database, path: Path, name: Name, history: History, *, allow_removals: bool
) -> tuple[Load, Revision | None]:
    """Write a file's rows to staging, and return the load that will make them count."""
    store, lines, load = store_for(database), Lines(path, name), new_load(history, name)
    load_id, is_full = load.load_id, name.kind == "full"
    incoming, replaced = store.incoming_table(load_id), history.loads_of(name)
    is_late = any(other.position > load.position for other in history.files)

    with store.workspace() as work:
        revision = Revision(store, work, history, load, replaced) if replaced or is_late else None

        def define_in_force(htids_query: str | None) -> None:
            if revision:
                revision.fetch(htids_query)
                revision.withdraw()
                revision.define_in_force()
            else:
                store.fetch_versions(work, htids_query)
                comparison.define_rows_in_force(work, "in_force")

        sieve = None
        if is_full:
            define_in_force(None)
            sieve = comparison.make_sieve(work)

        parsing.parse(work, lines.batches(sieve), load_id, incoming)
        line_count = (sieve.held_count if sieve else 0) + comparison.count(
            work, f"select (select count(*) from {incoming}) + (select count(*) from rejected)"
        )
        if is_full and not line_count:
            raise BrokenFile("is a full file with no lines")
        rejected_count = parsing.refuse_bad_share(work, line_count)

        mentioned = f"select htid from {incoming}"
        if is_full:
            mentioned = comparison.mentions_query(work, incoming, sieve)
        else:
            define_in_force(mentioned)
        store_mentions(database, work, load_id, mentioned)

        changes = comparison.compare(work, incoming, sieve, load_id)
        if revision:
            revision.insert_changes()
            changes = replace(revision.plan_journal(), duplicate_count=changes.duplicate_count)
        is_suspect = is_full and is_mass_removal(changes.removed_count, history.volume_count)
        if is_suspect and not allow_removals:
            raise BrokenFile(
                f"would remove {changes.removed_count:,} of the {history.volume_count:,} volumes",
                advice="If that is right, repeat this command with --allow-removals",
            )

        store.append(work, "hathifiles_rejects", "from rejected")
        if revision:
            revision.write()
        else:
            store.append_rows(work, "from changes", load_id)
    counts = {"line_count": line_count, "rejected_count": rejected_count, **asdict(changes)}
    return replace(load, checksum=lines.checksum, **counts), revision
