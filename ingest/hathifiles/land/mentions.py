"""Which volumes each file named, even with an unchanged line. Kept as packed, sorted lists.

An update's list has all of its volumes. A full file speaks for every volume but those whose line
was rejected, so its list has only the rejected volumes that also had a good line.
"""

import zlib

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from ingest.engines import Database

# Small enough for a server's packets.
HTIDS_PER_PART = 20_000


def store_mentions(
    database: Database, work: duckdb.DuckDBPyConnection, load_id: int, htids_query: str
) -> None:
    htids = work.sql(f"select distinct htid from ({htids_query}) order by 1").to_arrow_table()[0]
    table = f"{database.staging}.hathifiles_mention_lists"
    with database.transaction():
        database.query(f"delete from {table} where load_id = {load_id}")
        # An empty list has a part too, which shows that the load was recorded.
        for part, start in enumerate(range(0, len(htids) or 1, HTIDS_PER_PART)):
            text = "\n".join(htids[start : start + HTIDS_PER_PART].to_pylist())
            packed = zlib.compress(text.encode(), level=3)
            database.query(f"insert into {table} values (?, ?, ?)", [load_id, part, packed])


def read_mentions(database: Database, load_id: int) -> pa.Table:
    parts = database.query(
        f"select packed_htids from {database.staging}.hathifiles_mention_lists"
        f" where load_id = {load_id}"
    )
    texts = pa.array([zlib.decompress(packed) for (packed,) in parts], pa.string())
    return pa.table({"htid": pc.split_pattern(texts, "\n").flatten()})


def rejected_htids(lines: str) -> str:
    """Return a query for the volumes that bad lines name.

    Where blanks have replaced the tabs, the first word still names the volume.
    """
    first_field = "trim(split_part(line, '\t', 1), ' ')"
    return f"select unnest([{first_field}, split_part({first_field}, ' ', 1)]) as htid from {lines}"
