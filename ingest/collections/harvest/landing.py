"""Move a harvest between its spool and staging. The database is held only for these moments."""

from dataclasses import replace

from ingest.collections.harvest.spool import FORMER, LOOKUP, RECORD, RESPONSE, Spool
from ingest.collections.history import (
    Harvest,
    begin,
    finish,
    last_complete,
    read_harvests,
    record_harvest,
)
from ingest.collections.notices import Notice
from ingest.collections.stored import digests_in_force
from ingest.engines import Database
from ingest.engines.bulk import append_rows
from ingest.engines.results import python_rows, stream
from ingest.errors import IngestError

BATCH_ROWS = 500


def restore(database: Database, spool: Spool, harvest: Harvest, table: str = "items") -> None:
    """Put back the items that a harvest left: its records if complete, else its responses."""
    batches = stream(
        database,
        "select item_number, role, item_key, raw_digest, body"
        f" from {database.staging}.collections_items as items"
        f" inner join {database.staging}.collections_raw as raw using (data_path, raw_digest)"
        f" where items.harvest_id = {harvest.harvest_id} and role <> '{FORMER}'",
        batch_rows=BATCH_ROWS,
    )
    spool.restore(table, (row for batch in batches for row in python_rows(batch)))


def land_failure(database: Database, spool: Spool, harvest: Harvest) -> None:
    harvest = begin(database, harvest)
    land_items(database, spool, harvest, f"role = '{RESPONSE}'")
    record_harvest(database, harvest)


def land_harvest(
    database: Database,
    spool: Spool,
    harvest: Harvest,
    notices: list[Notice],
    *,
    allow_removals: bool,
) -> Harvest:
    """Land what is new, changed or withdrawn, and return the harvest with those counts."""
    harvest = begin(database, harvest)
    if earlier := last_complete(read_harvests(database, harvest.data_path)):
        if earlier.provider != harvest.provider:
            raise IngestError(
                f"{harvest.data_path} is already the data_path of"
                f" {earlier.provider} {earlier.collection}."
            )
        if earlier.fetched_at > harvest.fetched_at:
            raise IngestError("a harvest that began later has ended first, and stays in force.")

    in_force = digests_in_force(database, harvest.data_path, harvest.harvest_id)
    before, new_count, news = len(in_force), 0, set()
    for key, fields_digest in spool.rows("records", "key, fields_digest", "is_final"):
        known = in_force.pop(key, None)
        new_count += known is None
        if known != fields_digest:
            news.add(key)
    if len(in_force) > before / 2 and not allow_removals:
        raise IngestError(
            f"this would withdraw {len(in_force):,} of the {before:,} records."
            " If that is right, repeat this command with --allow-removals."
        )

    table, ids = f"{database.staging}.collections_records", (harvest.harvest_id, harvest.data_path)
    records = spool.rows("records", "key, id, fields_digest, raw_digests, fields", "is_final")
    append_rows(database, table, ((*ids, *record) for record in records if record[0] in news))
    if in_force:
        named = stream(
            database, f"select record_key, record_id from {table} where data_path = ?", ids[1:]
        )
        withdrawn = {
            key: name for batch in named for key, name in python_rows(batch) if key in in_force
        }
        append_rows(
            database, table, ((*ids, key, name, "", "", "") for key, name in withdrawn.items())
        )
    if earlier:
        land_former_keys(database, spool, harvest, earlier)
    land_items(database, spool, harvest, f"role in ('{RECORD}', '{LOOKUP}')")
    harvest = replace(
        harvest,
        new_count=new_count,
        changed_count=len(news) - new_count,
        withdrawn_count=len(in_force),
    )
    finish(database, harvest, notices)
    return harvest


def land_former_keys(database: Database, spool: Spool, harvest: Harvest, earlier: Harvest) -> None:
    table = f"{database.staging}.collections_items"
    present = set(spool.run("select digest from items"))
    listed = stream(
        database,
        f"select item_number, item_key, raw_digest from {table}"
        f" where harvest_id = {earlier.harvest_id} and role = '{RECORD}' and item_key <> ''",
    )
    former = [row for batch in listed for row in python_rows(batch) if row[2:] not in present]
    append_rows(
        database, table, ((harvest.harvest_id, harvest.data_path, FORMER, *x) for x in former)
    )


def land_items(database: Database, spool: Spool, harvest: Harvest, condition: str) -> None:
    """Land the list of items, and each raw form that the collection does not have yet."""
    staging, ids = database.staging, (harvest.harvest_id, harvest.data_path)
    stored = stream(
        database, f"select raw_digest from {staging}.collections_raw where data_path = ?", ids[1:]
    )
    known = {raw_digest for batch in stored for (raw_digest,) in python_rows(batch)}

    def is_new(raw_digest: str) -> bool:
        size = len(known)
        known.add(raw_digest)
        return len(known) > size

    bodies = spool.rows("items", "digest, body", condition)
    append_rows(
        database, f"{staging}.collections_raw", ((*ids, *row) for row in bodies if is_new(row[0]))
    )
    items = spool.rows("items", "role, number, key, digest", condition)
    append_rows(database, f"{staging}.collections_items", ((*ids, *row) for row in items))
