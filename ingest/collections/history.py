"""The record of each collection's harvests. Reading it needs none of the feed's libraries."""

from dataclasses import astuple, dataclass, fields
from datetime import datetime

from ingest.engines import Database
from ingest.project import statements

TABLES = ("collections_raw", "collections_items", "collections_records", "collections_harvests")
VIEWS = ("collection_records", "stg_collections__records")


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
    return TABLES[-1] in database.relations(staging=True)


def prepare(database: Database) -> None:
    database.prepare()
    if not has_tables(database):
        options = statements().mysql_table_options() if database.is_mysql else ""
        ddl = statements("collections").collections_ddl(
            database.staging, database.is_mysql, options
        )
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
    return [Harvest(*row) for row in rows]


def last_complete(harvests: list[Harvest]) -> Harvest | None:
    return next((harvest for harvest in reversed(harvests) if not harvest.failure), None)


def record_harvest(database: Database, harvest: Harvest) -> None:
    """Only now do the harvest's rows count."""
    marks = ", ".join("?" for _ in fields(Harvest))
    database.query(
        f"insert into {database.staging}.collections_harvests values ({marks})", astuple(harvest)
    )
