"""The record of each collection's harvests. Reading it needs none of the feed's libraries."""

from dataclasses import astuple, dataclass, replace
from datetime import UTC, datetime
from itertools import starmap

from ingest.collections.notices import Notice
from ingest.collections.tables import HARVESTED_TABLES, STAGING_TABLES
from ingest.engines import Database
from ingest.passwords import masked
from ingest.project import statements

# An undo asks for nothing, so its request names the harvest that it goes back to.
UNDO_TO = "undo to "


@dataclass(frozen=True)
class Harvest:
    harvest_id: int
    data_path: str
    provider: str
    collection: str
    request_digest: str
    fetched_at: datetime  # UTC. When the first of its responses was asked for.
    ended_at: datetime
    failure: str = ""
    record_count: int = 0
    found_count: int = 0
    new_count: int = 0
    changed_count: int = 0
    withdrawn_count: int = 0
    filtered_count: int = 0
    repeated_count: int = 0
    failed_count: int = 0

    @property
    def is_undo(self) -> bool:
        return self.request_digest.startswith(UNDO_TO)

    @property
    def has_changes(self) -> bool:
        return bool(self.new_count or self.changed_count or self.withdrawn_count)


def has_tables(database: Database) -> bool:
    return STAGING_TABLES[-1] in database.relations(staging=True)


def prepare(database: Database) -> None:
    database.prepare()
    if not database.relations(staging=True).keys() >= {*STAGING_TABLES}:
        options = statements().mysql_table_options() if database.is_mysql else ""
        ddl = statements().collections_ddl(database.staging, database.is_mysql, options)
        for statement in ddl.split(";"):
            database.query(statement)


def read_harvests(database: Database, data_path: str | None = None) -> list[Harvest]:
    if not has_tables(database):
        return []
    rows = database.query(
        f"select * from {database.staging}.collections_harvests"
        " where data_path = coalesce(?, data_path) order by harvest_id",
        [data_path],
    )
    # Release 0.1.0 stored a failure's address with its password.
    return [replace(x, failure=masked(x.failure)) for x in starmap(Harvest, rows)]


def last_complete(harvests: list[Harvest]) -> Harvest | None:
    return next((harvest for harvest in reversed(harvests) if not harvest.failure), None)


def last_change(harvests: list[Harvest]) -> int:
    """Return the number of the last harvest that changed any record."""
    return max((x.harvest_id for x in harvests if x.has_changes), default=0)


def changes_in_force(harvests: list[Harvest]) -> list[Harvest]:
    """Return the harvests that changed any record, and that no undo has taken back."""
    changes: list[Harvest] = []
    for harvest in harvests:
        if harvest.is_undo:
            restored_id = int(harvest.request_digest.removeprefix(UNDO_TO))
            changes = [x for x in changes if x.harvest_id <= restored_id]
        elif harvest.has_changes:
            changes.append(harvest)
    return changes


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


def begin(database: Database, harvest: Harvest) -> Harvest:
    """Clear what a killed run left, and give the harvest its number."""
    prepare(database)
    staging = database.staging
    newest = database.value(
        f"select coalesce(max(harvest_id), 0) from {staging}.collections_harvests"
    )
    for table in HARVESTED_TABLES:
        database.query(f"delete from {staging}.{table} where harvest_id > {newest}")
    # A failed harvest's responses have either been used by now, or are replaced below.
    failed = [x.harvest_id for x in read_harvests(database, harvest.data_path) if x.failure]
    for table in "collections_items", "collections_raw":
        database.query(f"delete from {staging}.{table} where harvest_id = {max(failed, default=0)}")
    return replace(harvest, harvest_id=newest + 1)


def finish(database: Database, harvest: Harvest, notices: list[Notice]) -> None:
    """Put a complete harvest in force."""
    # Slow to import, and `status` does without them.
    from ingest.collections.harvest.spool import FORMER
    from ingest.engines.bulk import append_rows

    staging, ids = database.staging, (harvest.harvest_id, harvest.data_path)
    rows = ((*ids, position, *astuple(notice)) for position, notice in enumerate(notices, 1))
    append_rows(database, f"{staging}.collections_notices", rows)
    record_harvest(database, harvest)
    database.query(
        f"delete from {staging}.collections_items"
        f" where harvest_id < ? and data_path = ? and role <> '{FORMER}'",
        ids,
    )


def record_harvest(database: Database, harvest: Harvest) -> None:
    """Only now do the harvest's rows count."""
    database.insert("collections_harvests", harvest)
