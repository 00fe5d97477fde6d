"""Read a collection's rows of dlme_values in order, in tables that each hold whole records."""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from ingest.engines import Database
from ingest.engines.results import stream

BATCH_ROWS = 50_000
PAGE_RECORDS = 1000
ORDER = ["line_number", "field", "language", "position"]
COLUMNS = ["line_number", "field", "language", "value", "details"]


def read_values(database: Database, data_path: str, record_count: int) -> Iterator[pa.Table]:
    if database.is_mysql:
        starts = range(1, record_count + 1, PAGE_RECORDS)
        return (server_page(database, data_path, start) for start in starts)
    sql = (
        f"select {', '.join(COLUMNS)} from {database.public}.dlme_values"
        f" where data_path = ? order by {', '.join(ORDER)}"
    )
    return whole_records(stream(database, sql, [data_path], BATCH_ROWS))


def server_page(database: Database, data_path: str, first_line: int) -> pa.Table:
    """A server would sort on disk, so read a page in no order and sort it here."""
    from ingest.engines.mysql_results import packed_rows

    schema = pa.schema(
        (name, pa.int64() if name in ("line_number", "position") else pa.string())
        for name in [*COLUMNS, "position"]
    )
    rows = packed_rows(
        database,  # type: ignore[arg-type]
        schema,
        f"from {database.public}.dlme_values where data_path = ? and line_number between ? and ?",
        [data_path, first_line, first_line + PAGE_RECORDS - 1],
    )
    return rows.sort_by([(name, "ascending") for name in ORDER]).select(COLUMNS)


def whole_records(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Cut the batches anew, so that no record lies in two."""
    rest = None
    for batch in batches:
        rows = pa.table(batch) if rest is None else pa.concat_tables([rest, pa.table(batch)])
        cut = rows["line_number"].index(rows["line_number"][-1]).as_py()
        if cut:
            yield rows[:cut]
        rest = rows.take(pa.array(range(cut, len(rows))))  # A slice would carry its whole batch.
    if rest is not None:
        yield rest
