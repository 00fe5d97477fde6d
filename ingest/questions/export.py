"""The rows that `hathifiles export` writes."""

from typing import Any

import pyarrow as pa

from ingest.engines.results import stream, stream_sorted
from ingest.errors import IngestError
from ingest.hathifiles.filters import Filters
from ingest.questions.as_of import TABLES, AsOf, require
from ingest.questions.worksets.choice import Choice


def export_rows(tables: AsOf, table: str, choice: Choice, form: str) -> pa.RecordBatchReader:
    if form == "workset":
        htids = choice.volumes(tables).select(["htid"]).sort_by("htid")
        return htids.rename_columns(["volume"]).to_reader(50_000)
    if form == "hathifile":
        table = "hf_lines"
    require(tables.database, table)
    if tables.day and table not in TABLES:
        raise IngestError(f"--as-of does not apply to {table}. It does to {', '.join(TABLES)}.")
    if not choice.is_only_filters:
        return chosen_rows(tables, table, choice, "line" if form == "hathifile" else "*")
    sql, parameters = filtered_query(tables, table, choice.filters)
    if form == "hathifile":
        # In the order of landing, so that one full file comes back as it went in.
        order = "abs(load_id), line_number, htid"
        return stream_sorted(tables.database, sql, parameters, ["line"], order)
    return stream(tables.database, sql, parameters)


def chosen_rows(tables: AsOf, table: str, choice: Choice, columns: str) -> pa.RecordBatchReader:
    key = volume_key(tables, table)
    values = choice.volumes(tables)[key].sort()
    values = values if key == "htid" else values.unique()  # A record has several volumes.
    pa.default_memory_pool().release_unused()  # The sort below needs what the choice took.
    sql = f"select {columns} from {table} where {key} in"
    return tables.among(sql, [table], values, ending=f"order by {key}")


def filtered_query(tables: AsOf, table: str, filters: Filters) -> tuple[str, list[Any]]:
    condition, parameters = filters.condition("hf")
    if filters and table != "hf":
        key = volume_key(tables, table)
        condition = f"{key} in (select hf.{key} from hf where {condition})"
    return tables.query(f"select * from {table} where {condition}", ["hf", table]), parameters


def volume_key(tables: AsOf, table: str) -> str:
    tables.database.query(f"select * from {table} limit 0")
    for name in "htid", "bib_num":
        if name in tables.database.column_names():
            return name
    raise IngestError(f"{table} is not about volumes, so the filters do not apply to it.")
