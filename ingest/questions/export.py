"""The query behind `hathifiles export`."""

from typing import Any

from ingest.engines import Database
from ingest.errors import IngestError
from ingest.hathifiles.filters import Filters


def export_query(database: Database, table: str, filters: Filters) -> tuple[str, list[Any]]:
    condition, parameters = filters.condition("hf")
    if filters and table != "hf":
        database.query(f"select * from {table} limit 0")
        key = next((name for name in ("htid", "bib_num") if name in database.column_names()), None)
        if not key:
            raise IngestError(f"{table} is not about volumes, so the filters do not apply to it.")
        condition = f"{key} in (select hf.{key} from hf where {condition})"
    return f"select * from {table} where {condition}", parameters


def hathifile_query(database: Database, filters: Filters) -> tuple[str, list[Any]]:
    """In the order of landing, so that one full file comes back as it went in."""
    lines, parameters = export_query(database, "hf_lines", filters)
    return f"select line from ({lines}) as chosen order by load_id, line_number", parameters
