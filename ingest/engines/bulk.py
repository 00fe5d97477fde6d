"""Append many Python rows to a table, on either engine."""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from ingest.engines import Database
from ingest.engines.base import Row
from ingest.engines.duckdb import DuckDB

BATCH_CHARACTERS = 8_000_000


def append_rows(database: Database, table: str, rows: Iterable[Row]) -> None:
    """The rows hold text and integers, and no nulls."""
    if isinstance(database, DuckDB):
        for batch in batches(rows):
            database.connection.from_arrow(batch).query("batch", f"insert into {table} from batch")
    else:
        from ingest.engines.mysql_transfer import upload

        upload(database, table, batches(rows))  # type: ignore[arg-type]


def batches(rows: Iterable[Row]) -> Iterator[pa.RecordBatch]:
    """Cut by size, since one row may be a thousand times as long as another."""
    remaining = iter(rows)
    while True:
        batch, size = [], 0
        for row in remaining:
            batch.append(row)
            size += 100 + sum(len(value) for value in row if isinstance(value, str))
            if size > BATCH_CHARACTERS:
                break
        if not batch:
            return
        yield pa.record_batch(
            {f"c{i}": column for i, column in enumerate(zip(*batch, strict=True))}
        )
