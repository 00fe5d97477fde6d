"""The query behind `hathifiles export`."""

from typing import Any

from ingest.errors import IngestError
from ingest.hathifiles.filters import Filters
from ingest.questions.as_of import TABLES, AsOf, require


def export_query(
    tables: AsOf, table: str, filters: Filters, columns: str = "*", order: str = ""
) -> tuple[str, list[Any]]:
    database = tables.database
    require(database, table)
    if tables.day and table not in TABLES:
        raise IngestError(f"--as-of does not apply to {table}. It does to {', '.join(TABLES)}.")
    condition, parameters = filters.condition("hf")
    if filters and table != "hf":
        database.query(f"select * from {table} limit 0")
        key = next((name for name in ("htid", "bib_num") if name in database.column_names()), None)
        if not key:
            raise IngestError(f"{table} is not about volumes, so the filters do not apply to it.")
        condition = f"{key} in (select hf.{key} from hf where {condition})"
    sql = f"select {columns} from {table} where {condition} {order}"
    return tables.query(sql, ["hf", table]), parameters


def hathifile_query(tables: AsOf, filters: Filters) -> tuple[str, list[Any]]:
    """In the order of landing, so that one full file comes back as it went in."""
    return export_query(
        tables, "hf_lines", filters, "line", "order by abs(load_id), line_number, htid"
    )
