"""The record of each collection's harvests. Reading it needs none of the feed's libraries."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import starmap

from ingest.collections.tables import STAGING_TABLES
from ingest.engines import Database
from ingest.passwords import masked
from ingest.project import statements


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


def has_tables(database: Database) -> bool:
    return STAGING_TABLES[-1] in database.relations(staging=True)


def prepare(database: Database) -> None:
    database.prepare()
    if not has_tables(database):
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
    changes = [x for x in harvests if x.new_count or x.changed_count or x.withdrawn_count]
    return changes[-1].harvest_id if changes else 0


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


def record_harvest(database: Database, harvest: Harvest) -> None:
    """Only now do the harvest's rows count."""
    database.insert("collections_harvests", harvest)
