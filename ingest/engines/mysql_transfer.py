"""Move many rows to and from a server, without making a Python object of each value."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import cycle
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from mysql.connector import errorcode

from ingest.engines.mysql import MySQL
from ingest.errors import IngestError

# These bytes never occur in UTF-8, so they can stand between values until those are escaped.
FIELD_END, ROW_END = b"\xff", b"\xfe"
AS_TEXT_FILE = bytes.maketrans(FIELD_END + ROW_END, b"\t\n")
INSERT_BYTES = 500_000
PAGE_ROWS = 50_000


def upload(
    database: MySQL, table: str, batches: Iterable[pa.RecordBatch], helper: MySQL | None = None
) -> None:
    """Append rows, none with a null. The server takes one batch while the next is prepared.

    A connection keeps only one of the server's cores busy, so a helper takes every other batch.
    """
    send = load_data if database.value("select @@local_infile") else insert
    connections = [database, helper] if helper else [database]
    sending: dict[MySQL, Future[None]] = {}
    with ThreadPoolExecutor(len(connections)) as senders:
        for batch, connection in zip(filter(len, batches), cycle(connections)):
            rows = delimited(batch)
            if connection in sending:
                sending[connection].result()
            sending[connection] = senders.submit(send, connection, table, rows)
        for unfinished in sending.values():
            unfinished.result()


def delimited(batch: pa.RecordBatch) -> bytes:
    columns = [column.cast(pa.string()).cast(pa.binary()) for column in batch.columns]
    rows = pc.binary_join_element_wise(*columns, FIELD_END)
    joined = pc.binary_join(pa.ListArray.from_arrays([0, len(rows)], rows), ROW_END)
    return bytes(joined[0].as_py().replace(b"\\", b"\\\\"))


def load_data(database: MySQL, table: str, rows: bytes) -> None:
    path = database.work_folder / f"upload-{database.is_helper:d}.tsv"
    try:
        path.write_bytes(
            rows.replace(b"\t", b"\\t").replace(b"\n", b"\\n").translate(AS_TEXT_FILE) + b"\n"
        )
        database.query(
            f"load data local infile ? into table {table} character set utf8mb4", [str(path)]
        )
    finally:
        path.unlink(missing_ok=True)
    # With `local`, the server turns even a strict mode's errors into warnings.
    refuse_warnings(database)


def insert(database: MySQL, table: str, rows: bytes) -> None:
    start = 0
    with database.transaction():
        while start < len(rows):
            end = rows.find(ROW_END, start + min(INSERT_BYTES, database.session.packet_bytes // 4))
            end = len(rows) if end < 0 else end
            values = rows[start:end].replace(b"'", b"''")
            values = values.replace(FIELD_END, b"','").replace(ROW_END, b"'),('")
            database.connection.cmd_query(
                f"insert into {table} values ('".encode() + values + b"')"
            )
            refuse_warnings(database)
            start = end + 1


def refuse_warnings(database: MySQL) -> None:
    for _, code, message in database.query("show warnings"):
        if code == errorcode.ER_BINLOG_UNSAFE_STATEMENT:
            continue
        raise IngestError(
            f"{database.label} would have altered a value: {message}\n"
            "Nothing from this file was loaded."
        )


def download(
    database: MySQL, columns: list[str], table: str, condition: str = "true", join: str = ""
) -> Iterator[pa.Table]:
    """Yield text columns that hold no tab or newline, in pages along the htid of `table`.

    The table's alias is `paged`. The server joins each page into one value, which is twenty
    times as fast as sending rows through the connector.
    """
    row = ", '\\t', ".join(columns)
    names = [column.split(".")[-1] for column in columns]
    after: Any = None
    page_rows = PAGE_ROWS
    while True:
        rest, bounds = (
            (condition, []) if after is None else (f"{condition} and paged.htid > ?", [after])
        )
        last = database.value(
            f"select paged.htid from {table} as paged where {rest}"
            f" order by paged.htid limit 1 offset {page_rows}",
            bounds,
        )
        if last is not None:
            rest, bounds = f"{rest} and paged.htid <= ?", [*bounds, last]
        page = database.value(
            f"select group_concat({row} separator '\\n') from {table} as paged {join} where {rest}",
            bounds,
        )
        # The server cuts a page that is larger than its packets.
        is_too_large = len(page or "") * 2 > database.session.packet_bytes
        if page_rows and (is_too_large or database.query("show warnings")):
            page_rows //= 2
            continue
        refuse_warnings(database)
        after = last
        if page:
            lines = pc.split_pattern(pa.array([page], pa.string()), "\n").flatten()
            values = pc.split_pattern(lines, "\t")
            yield pa.table({name: pc.list_element(values, i) for i, name in enumerate(names)})
        if after is None:
            return
