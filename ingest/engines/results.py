"""Stream a query's result as Arrow batches, from either engine."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import duckdb
import pyarrow as pa

from ingest.engines import Database
from ingest.engines.duckdb import DuckDB
from ingest.engines.scratch import free_folder, scratch_database
from ingest.errors import IngestError

BATCH_ROWS = 50_000
FEW_VALUES = 100
VALUES_PER_QUERY = 5000
VALUES_PER_SCAN = 20_000
ONLY_READS = "only a query that reads can be run here, such as a select."


def stream(
    database: Database, sql: str, parameters: Sequence[Any] = (), batch_rows: int = BATCH_ROWS
) -> pa.RecordBatchReader:
    if not isinstance(database, DuckDB):
        from ingest.engines.mysql_results import server_stream

        return server_stream(database, sql, parameters, batch_rows)  # type: ignore[arg-type]
    result = database.connection.sql(sql, params=parameters or None)
    if result is None:
        raise IngestError(ONLY_READS)
    return result.to_arrow_reader(batch_rows)


def stream_sorted(
    database: Database,
    sql: str,
    parameters: Sequence[Any],
    columns: Sequence[str],
    order: str,
    *,
    has_large_join: bool = False,
) -> pa.RecordBatchReader:
    """Return some of a query's columns, in an order by any of them.

    A server pads each htid that it sorts to a kilobyte, and would fill its disk, so we sort here.
    """
    ordered = f"select {', '.join(columns)} from found order by {order}"
    if isinstance(database, DuckDB):
        if has_large_join:  # DuckDB runs out of memory if a join and a sort both spill at once.
            database.query(f"create temp table found as {sql}", parameters)
            return stream(database, ordered)
        return stream(database, f"with found as ({sql}) {ordered}", parameters)
    rows = stream(database, sql, parameters)

    def batches() -> Iterator[pa.RecordBatch]:
        with (
            free_folder(database.work_folder) as folder,
            scratch_database(folder, "The rows could not be sorted.") as work,
        ):
            work.from_arrow(rows.schema.empty_table()).create("found")
            for batch in rows:
                work.from_arrow(batch).insert_into("found")
            yield from work.sql(ordered).to_arrow_reader(BATCH_ROWS)

    return pa.RecordBatchReader.from_batches(pa.schema(map(rows.schema.field, columns)), batches())


def confine_to_reading(database: Database, sql: str) -> None:
    """Prepare a read-only connection for a user's own SQL, which must not write files either."""
    if isinstance(database, DuckDB):
        if len(duckdb.extract_statements(sql)) > 1:
            raise IngestError("only one query can be run at a time.")
        database.query("set enable_external_access = false")
        database.query("set lock_configuration = true")
        return
    from ingest.engines.mysql_results import gives_rows

    if not gives_rows(database, sql):  # type: ignore[arg-type]
        raise IngestError(ONLY_READS)
    database.query("start transaction read only")


def stream_among(
    database: Database,
    sql: str,
    values: pa.Array,
    parameters: Sequence[Any] = (),
    *,
    ending: str = "",
    has_index: bool = True,
) -> pa.RecordBatchReader:
    """Run a query that ends in `in`, on any number of values. A server takes them in order."""
    if isinstance(database, DuckDB):
        if not has_index and 0 < len(values) <= FEW_VALUES:  # A list is tested before any join.
            marks = ", ".join("?" * len(values))
            return stream(database, f"{sql} ({marks}) {ending}", [*parameters, *values.to_pylist()])
        database.connection.register("wanted", pa.table({"value": values}))
        return stream(database, f"{sql} (from wanted) {ending}", parameters)
    size = VALUES_PER_QUERY if has_index else VALUES_PER_SCAN

    def part(start: int) -> pa.RecordBatchReader:
        marks, chunk = database.any_of(values[start : start + size].to_pylist() or [None])
        return stream(database, f"{sql} {marks} {ending}", [*parameters, *chunk])

    first, others = part(0), map(part, range(size, len(values), size))
    return pa.RecordBatchReader.from_batches(
        first.schema, chain(first, chain.from_iterable(others))
    )


def rows_fetched_singly(database: Database, sql: str, parameters: Sequence[Any]) -> int:
    """Return a server's estimate for a query on one table. DuckDB reads whole columns instead."""
    if isinstance(database, DuckDB):
        return 0
    [plan] = database.query(f"explain format=traditional {sql}", parameters)
    return int(plan[database.column_names().index("rows")] or 0)


def python_rows(batch: pa.RecordBatch) -> Iterator[tuple[Any, ...]]:
    return zip(*(column.to_pylist() for column in batch.columns), strict=True)
