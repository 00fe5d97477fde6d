"""The rows that `hathifiles export` writes."""

import pyarrow as pa

from ingest.engines.results import stream
from ingest.errors import IngestError
from ingest.questions.as_of import TABLES, AsOf, require
from ingest.questions.worksets.choice import Choice


def export_rows(tables: AsOf, table: str, choice: Choice, form: str) -> pa.RecordBatchReader:
    if form == "workset":
        htids = choice.volumes(tables).select(["htid"]).sort_by("htid")
        return htids.rename_columns(["volume"]).to_reader(50_000)
    if form == "hathifile":
        # In the order of landing, so that one full file comes back as it went in.
        order = "order by abs(load_id), line_number, htid"
        return table_rows(tables, "hf_lines", choice, "line", order)
    return table_rows(tables, table, choice)


def table_rows(
    tables: AsOf, table: str, choice: Choice, columns: str = "*", order: str = ""
) -> pa.RecordBatchReader:
    require(tables.database, table)
    if tables.day and table not in TABLES:
        raise IngestError(f"--as-of does not apply to {table}. It does to {', '.join(TABLES)}.")
    sql = f"select {columns} from {table} where"
    if not choice.is_only_filters:
        key = volume_key(tables, table)
        values = choice.volumes(tables)[key].sort()
        values = values if key == "htid" else values.unique()  # A record has several volumes.
        pa.default_memory_pool().release_unused()  # The sort below needs what the choice took.
        return tables.among(f"{sql} {key} in", [table], values, ending=f"order by {key}")
    condition, parameters = choice.filters.condition("hf")
    if choice.filters and table != "hf":
        key = volume_key(tables, table)
        condition = f"{key} in (select hf.{key} from hf where {condition})"
    sql = tables.query(f"{sql} {condition} {order}", ["hf", table])
    return stream(tables.database, sql, parameters)


def volume_key(tables: AsOf, table: str) -> str:
    tables.database.query(f"select * from {table} limit 0")
    for name in "htid", "bib_num":
        if name in tables.database.column_names():
            return name
    raise IngestError(f"{table} is not about volumes, so the filters do not apply to it.")
