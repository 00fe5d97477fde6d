"""Turn a server's rows into Arrow batches, from the text that the server sends."""

from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from mysql.connector import FieldFlag, FieldType

from ingest.engines.mysql import MySQL
from ingest.engines.mysql_session import Session
from ingest.engines.mysql_transfer import FIELD_END

# A server's booleans are integers, so these are known by name.
FLAGS = {"access", "us_gov_doc_flag", "access_before", "access_after"}
TYPES = {
    **dict.fromkeys(["TINY", "SHORT", "INT24", "LONG", "LONGLONG", "YEAR"], pa.int64()),
    **dict.fromkeys(["FLOAT", "DOUBLE"], pa.float64()),
    **dict.fromkeys(["DATETIME", "TIMESTAMP"], pa.timestamp("us")),
    "DATE": pa.date32(),
    "BIT": pa.uint64(),
}


def gives_rows(database: MySQL, sql: str) -> bool:
    """Have the server prepare a statement, without running it, and say whether it has columns."""
    # Only the connector's Python version tells the columns, and a few `show`s have none until run.
    with Session({**database.options, "use_pure": True}).connection as connection:
        column_count = connection.cmd_stmt_prepare(sql.encode())["num_columns"]
    return bool(column_count) or sql.lower().split()[:1] == ["show"]


def server_stream(
    database: MySQL, sql: str, parameters: Sequence[Any], batch_rows: int
) -> pa.RecordBatchReader:
    cursor = database.execute(sql, parameters, raw=True)
    first_rows = cursor.fetchmany(batch_rows)
    kinds = [FieldType.get_info(column[1]) for column in cursor.description]
    schema = pa.schema(
        (column[0], arrow_type(column, [row[place] for row in first_rows]))
        for place, column in enumerate(cursor.description)
    )

    def batches(rows: list[Any]) -> Iterator[pa.RecordBatch]:
        while rows:
            columns = zip(zip(*rows, strict=True), kinds, schema.types, strict=True)
            yield pa.record_batch([as_array(*column) for column in columns], schema=schema)
            rows = cursor.fetchmany(batch_rows)

    return pa.RecordBatchReader.from_batches(schema, batches(first_rows))


def packed_rows(
    database: MySQL, schema: pa.Schema, source: str, parameters: Sequence[Any]
) -> pa.Table:
    """Select the schema's columns, in no order. `source` is the query from its `from` on.

    The server packs all rows into one value, which spares making a Python object of each.
    """
    columns, width = ", ".join(schema.names), len(schema)
    row = f"concat_ws(cast(x'{FIELD_END.hex()}' as binary), {columns}, '')"
    [(count, packed)] = database.execute(
        f"select count(*), group_concat({row} separator '') {source}", parameters, raw=True
    ).fetchall()
    values = pc.split_pattern(pa.array([packed or b""], pa.binary()), FIELD_END).flatten()[:-1]
    if len(values) != int(count) * width:  # It was cut to fit a packet, or it left out a null.
        rows = server_stream(database, f"select {columns} {source}", parameters, batch_rows=1000)
        return rows.read_all().cast(schema)
    rows = pa.FixedSizeListArray.from_arrays(values.cast(pa.string()), width)
    return pa.table([pc.list_element(rows, i) for i in range(width)], schema.names).cast(schema)


def arrow_type(column: Sequence[Any], sample: list[Any]) -> pa.DataType:
    name, kind, flags = column[0], FieldType.get_info(column[1]), column[7]
    if kind == "NEWDECIMAL":
        scales = [len(value.partition(b".")[2]) for value in sample if value is not None]
        return pa.decimal256(76, max(scales, default=30))
    if (
        name in FLAGS
        and TYPES.get(kind) == pa.int64()
        and all(x in (b"0", b"1", None) for x in sample)
    ):
        return pa.bool_()
    if kind == "LONGLONG" and flags & FieldFlag.UNSIGNED:
        return pa.uint64()
    return TYPES.get(kind, pa.string())


def as_array(values: Sequence[Any], kind: str, wanted: pa.DataType) -> pa.Array:
    if kind == "BIT":
        return pa.array([x if x is None else int.from_bytes(x) for x in values], wanted)
    try:
        text = pa.array(values, pa.binary()).cast(pa.string())
    except pa.ArrowInvalid:  # A binary column.
        text = pa.array([x if x is None else x.decode(errors="backslashreplace") for x in values])
    if pa.types.is_temporal(wanted):  # A date with a zero month or day stands for an unknown one.
        text = pc.if_else(pc.match_substring(text, "-00"), None, text)
    return text.cast(wanted)
