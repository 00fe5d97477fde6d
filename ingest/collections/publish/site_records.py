"""What the sites have been sent. It is kept in the database, so that no two runs share a disk."""

import base64
import zlib
from collections import defaultdict
from functools import partial
from pathlib import Path

from ingest.collections.publish.parcel import Parcel
from ingest.engines import Database
from ingest.engines.bulk import append_rows

PART_BYTES = 1_000_000  # Well inside any server's largest packet.


def keep_file(database: Database, parcel: Parcel) -> None:
    """Keep the file that goes for review, for production to get the very same."""
    table, key = f"{database.staging}.collections_sent", [parcel.data_path, parcel.checksum]
    count = database.value(
        f"select count(*) from {table} where data_path = ? and checksum = ?", key
    )
    with parcel.ndjson.open("rb") as file:
        file.seek(count * PART_BYTES)  # Parts commit in order, so go on after any that are there.
        parts = enumerate(iter(partial(file.read, PART_BYTES), b""), count)
        packed = ((n, base64.b64encode(zlib.compress(part, 1)).decode()) for n, part in parts)
        append_rows(database, table, ((*key, *row) for row in packed))


def drop_other_files(database: Database, parcel: Parcel) -> None:
    database.query(
        f"delete from {database.staging}.collections_sent where data_path = ? and checksum <> ?",
        [parcel.data_path, parcel.checksum],
    )


def restore_file(database: Database, data_path: str, checksum: str, path: Path) -> None:
    parts = database.query(
        f"select packed from {database.staging}.collections_sent"
        " where data_path = ? and checksum = ? order by part",
        [data_path, checksum],
    )
    with path.open("wb") as file:
        file.writelines(zlib.decompress(base64.b64decode(packed)) for (packed,) in parts)


def sent_ids(database: Database, data_path: str, step: str) -> set[str]:
    """Return every id that a site has ever taken, since its API cannot delete one."""
    rows = database.query(
        f"select id from {database.staging}.collections_indexed where data_path = ? and step = ?",
        [data_path, step],
    )
    return {record_id for (record_id,) in rows}


def sent_by_others(
    database: Database, data_path: str, step: str, ids: set[str]
) -> dict[str, set[str]]:
    """Return those of the ids that each other collection has sent to a site, and still has."""
    sent = defaultdict(set)
    for other_path, record_id in database.query(
        f"select data_path, id from {database.staging}.collections_indexed"
        " where data_path <> ? and step = ?",
        [data_path, step],
    ):
        if record_id in ids:
            sent[other_path].add(record_id)
    present = f"select id from {database.public}.dlme_records where data_path = ?"
    return {path: sent[path] & {x for (x,) in database.query(present, [path])} for path in sent}


def note_ids(database: Database, parcel: Parcel, step: str) -> None:
    new = sorted(parcel.ids - sent_ids(database, parcel.data_path, step))
    table = f"{database.staging}.collections_indexed"
    append_rows(database, table, ((parcel.data_path, step, record_id) for record_id in new))
