"""Take back a collection's last change, by a harvest that lands the earlier records again.

History stays whole, and `transform` and `publish` follow as they follow any harvest.
"""

from collections.abc import Callable
from dataclasses import replace

from ingest.collections.harvest.spool import FORMER, LOOKUP, RECORD
from ingest.collections.history import (
    UNDO_TO,
    Harvest,
    begin,
    changes_in_force,
    finish,
    now,
    read_harvests,
)
from ingest.collections.notices import read_notices
from ingest.collections.stored import digests_in_force
from ingest.console import counted
from ingest.engines import Database
from ingest.engines.bulk import append_rows
from ingest.errors import IngestError


def undo(database: Database, provider: str, name: str, confirm: Callable[[str], None]) -> str:
    """Return a line that reports the result."""
    harvests = whole_harvests_of(database, provider, name)
    bad = changes_in_force(harvests)[-1]
    good = next((x for x in reversed(harvests) if x.harvest_id < bad.harvest_id), None)
    if good is None:
        raise IngestError(
            f"{provider} {name} has no harvest before that of {bad.fetched_at} UTC."
            f" `hathifiles reset collections {provider} {name}` drops that one."
        )
    present = digests_in_force(database, good.data_path, harvests[-1].harvest_id)
    wanted = digests_in_force(database, good.data_path, good.harvest_id)
    harvest = replace(
        good,
        request_digest=f"{UNDO_TO}{good.harvest_id}",
        new_count=len(wanted.keys() - present.keys()),
        changed_count=sum(present.get(key, fields) != fields for key, fields in wanted.items()),
        withdrawn_count=len(present.keys() - wanted.keys()),
    )
    confirm(
        f"This takes {provider} {name} back to before its harvest of {bad.fetched_at} UTC:"
        f" {harvest.new_count:,} restored, {harvest.changed_count:,} changed back,"
        f" {harvest.withdrawn_count:,} withdrawn."
    )
    harvest = begin(database, harvest)
    land_earlier_records(database, harvest, good)
    land_earlier_items(database, harvest)
    finish(database, replace(harvest, ended_at=now()), read_notices(database, good.harvest_id))
    return (
        f"{provider} {name} has again the {counted(len(wanted), 'record')} that were harvested at"
        f" {good.fetched_at} UTC. `hathifiles publish` sends them."
    )


def whole_harvests_of(database: Database, provider: str, name: str) -> list[Harvest]:
    whole = [x for x in read_harvests(database) if not x.failure]
    named = [x for x in whole if (x.provider, x.collection) == (provider, name)]
    harvests = [x for x in whole if named and x.data_path == named[-1].data_path]
    if not changes_in_force(harvests):
        raise IngestError(
            f"{database.label} has no harvest of {provider} {name}. `hathifiles status` lists them."
        )
    return harvests


def versions_as_of(database: Database, harvest_id: int) -> str:
    """Return SQL for each record's last row up to a harvest. Its parameter is the data path."""
    table = f"{database.staging}.collections_records"
    return (
        f"select versions.* from {table} as versions inner join ("
        f" select data_path, record_key, max(harvest_id) as harvest_id from {table}"
        f" where data_path = ? and harvest_id <= {harvest_id} group by data_path, record_key"
        ") as newest using (data_path, record_key, harvest_id)"
    )


def land_earlier_records(database: Database, harvest: Harvest, good: Harvest) -> None:
    """A record that the good harvest lacked gets empty fields, which withdraws it."""
    database.query(
        f"insert into {database.staging}.collections_records"
        f" select {harvest.harvest_id}, present.data_path, record_key, present.record_id,"
        " coalesce(wanted.fields_digest, ''), coalesce(wanted.raw_digests, ''),"
        " coalesce(wanted.fields, '')"
        f" from ({versions_as_of(database, harvest.harvest_id)}) as present"
        f" left join ({versions_as_of(database, good.harvest_id)}) as wanted using (record_key)"
        " where present.fields_digest <> coalesce(wanted.fields_digest, '')",
        [harvest.data_path] * 2,
    )


def land_earlier_items(database: Database, harvest: Harvest) -> None:
    """List the records' raw forms, for the next harvest to fall back on."""
    items = f"{database.staging}.collections_items"
    listed = database.query(
        f"select role, item_key, raw_digest from {items} where data_path = ? order by harvest_id",
        [harvest.data_path],
    )
    keys = {raw_digest: key for role, key, raw_digest in listed if role in (RECORD, FORMER)}
    records = database.query(
        f"select raw_digests from ({versions_as_of(database, harvest.harvest_id)}) as versions"
        " where fields_digest <> '' order by record_id",
        [harvest.data_path],
    )
    raw_digests = dict.fromkeys(x for (joined,) in records for x in joined.split(","))
    rows = [(RECORD, keys.get(x, ""), x) for x in raw_digests]
    rows += [row for row in listed if row[0] == LOOKUP]
    ids = harvest.harvest_id, harvest.data_path
    append_rows(
        database, items, ((*ids, role, n, key, x) for n, (role, key, x) in enumerate(rows, 1))
    )
