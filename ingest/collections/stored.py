"""Read a collection's records in force straight from staging, with no need of a build."""

from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter

from ingest.collections.history import Harvest, last_complete, read_harvests
from ingest.engines import Database
from ingest.engines.results import python_rows, stream
from ingest.errors import IngestError

BATCH_ROWS = 2000


def whole_harvests(database: Database, data_path: str) -> list[Harvest]:
    harvests = read_harvests(database, data_path)
    if not last_complete(harvests):
        raise IngestError(f"{database.label} has no harvest of it. Run `hathifiles harvest`.")
    return [harvest for harvest in harvests if not harvest.failure]


def digests_in_force(database: Database, data_path: str, harvest_id: int) -> dict[str, str]:
    """Return the digest of each record's fields, by its key, as a harvest left them."""
    versions = stream(
        database,
        f"select record_key, fields_digest from {database.staging}.collections_records"
        " where data_path = ? and harvest_id <= ? order by harvest_id",
        [data_path, harvest_id],
    )
    newest = {key: fields_digest for batch in versions for key, fields_digest in python_rows(batch)}
    return {key: fields_digest for key, fields_digest in newest.items() if fields_digest}


def stored_records(
    database: Database, data_path: str, *, by_id: bool = True
) -> Iterator[tuple[str, str, int, str]]:
    """Yield each record's key, id, harvest number and fields, in the order of the ids or the keys.

    A server keeps the records in the order of their keys, and is slow to sort them by id.
    """
    batches = stream(
        database,
        "select record_key, record_id, harvest_id, fields"
        f" from {database.staging}.collections_records where data_path = ? and harvest_id <= ?"
        f" order by {'record_id,' if by_id else ''} record_key, harvest_id",
        [data_path, whole_harvests(database, data_path)[-1].harvest_id],
        BATCH_ROWS,
    )
    for _, versions in groupby(chain.from_iterable(map(python_rows, batches)), itemgetter(0)):
        *_, (key, record_id, harvest_id, fields) = versions
        if fields:
            yield key, record_id, harvest_id, fields
