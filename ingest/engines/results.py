"""Stream a query's result as Arrow batches, from either engine."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import duckdb
import pyarrow as pa

from ingest.engines import Database
from ingest.engines.duckdb import DuckDB
from ingest.errors import IngestError

BATCH_ROWS = 50_000
VALUES_PER_QUERY = 5000
VALUES_PER_SCAN = 50_000
# A server's booleans are integers, so these are known by name.
FLAGS = {"access", "us_gov_doc_flag", "access_before", "access_after"}
READING_STATEMENT = re.compile(
    r"(?:\s|\(|--[^\n]*\n|/\*(?!!|M!).*?\*/)*+"
    r"(select|with|from|show|describe|desc|explain|summarize|pivot|values|table)\b",
    re.IGNORECASE | re.DOTALL,
)


def stream(
    database: Database, sql: str, parameters: Sequence[Any] = (), batch_rows: int = BATCH_ROWS
) -> pa.RecordBatchReader:
    """Run one reading statement. The connection is read-only too; this keeps it so."""
    if not READING_STATEMENT.match(sql):
        raise IngestError("only a query that reads can be run here, such as a select.")
    if not isinstance(database, DuckDB):
        return server_stream(database, sql, parameters, batch_rows)
    if len(duckdb.extract_statements(sql)) > 1:
        raise IngestError("only one query can be run at a time.")
    return database.connection.sql(sql, params=parameters or None).to_arrow_reader(batch_rows)


def server_stream(
    database: Any, sql: str, parameters: Sequence[Any], batch_rows: int
) -> pa.RecordBatchReader:
    from mysql.connector import FieldType

    cursor = database.execute(sql, parameters)
    by_name = {
        **dict.fromkeys(["TINY", "SHORT", "INT24", "LONG", "LONGLONG", "YEAR"], pa.int64()),
        **dict.fromkeys(["FLOAT", "DOUBLE"], pa.float64()),
        **dict.fromkeys(["DATETIME", "TIMESTAMP"], pa.timestamp("us")),
        "DATE": pa.date32(),
    }
    rows = cursor.fetchmany(batch_rows)

    def field(place: int, name: str, code: int) -> pa.Field:
        kind = FieldType.get_info(code)
        if kind == "NEWDECIMAL":
            scales = [-row[place].as_tuple().exponent for row in rows if row[place] is not None]
            return pa.field(name, pa.decimal256(76, max(scales, default=30)))
        is_flag = name in FLAGS and {row[place] for row in rows} <= {0, 1, None} and kind in by_name
        return pa.field(name, pa.bool_() if is_flag else by_name.get(kind, pa.string()))

    schema = pa.schema([field(i, *column[:2]) for i, column in enumerate(cursor.description or [])])

    def batches(rows: list[Any]) -> Iterator[pa.RecordBatch]:
        while rows:
            columns = zip(zip(*rows, strict=True), schema.types, strict=True)
            yield pa.record_batch([as_array(*column) for column in columns], schema=schema)
            rows = cursor.fetchmany(batch_rows)

    return pa.RecordBatchReader.from_batches(schema, batches(rows))


def as_array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    try:
        return pa.array(values).cast(kind)
    except (pa.ArrowException, OverflowError) as error:
        raise IngestError(f"a column cannot be shown ({error}). Cast it to char.") from error


def rows_with_values(
    database: Database, sql: str, values: pa.Array, *, has_index: bool = True
) -> pa.Table:
    """Run a query that ends in `in`, on any number of values."""
    if isinstance(database, DuckDB):
        database.connection.register("wanted", pa.table({"value": values}))
        return stream(database, f"{sql} (from wanted)").read_all()
    size = VALUES_PER_QUERY if has_index else VALUES_PER_SCAN
    chunks = (
        database.any_of(values[i : i + size].to_pylist()) for i in range(0, len(values), size)
    )
    return pa.concat_tables(
        stream(database, f"{sql} {marks}", chunk).read_all() for marks, chunk in chunks
    )


def python_rows(batch: pa.RecordBatch) -> Iterator[tuple[Any, ...]]:
    return zip(*(column.to_pylist() for column in batch.columns), strict=True)
