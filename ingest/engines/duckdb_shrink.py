"""Write a DuckDB file afresh: compressed, and without the room that old rows took."""

from pathlib import Path
from typing import Any

import duckdb

from ingest.engines.base import database_failure
from ingest.engines.duckdb_file import beside, clear_copy, holder_named_in, put_in_place, sole_run
from ingest.engines.waiting import wait_for
from ingest.errors import IngestError


def shrink(path: Path, config: dict[str, Any]) -> None:
    """The file is only read, until a copy that has all its rows takes its place."""
    copy = beside(path, ".next") / path.name
    # Rows keep their order, by which queries skip the loads that they do not need.
    config = config | {"force_compression": "auto", "preserve_insertion_order": True}
    with sole_run(path):
        clear_copy(path)
        try:
            copy.parent.mkdir(mode=0o700)
            spill = {"temp_directory": str(copy.with_name("spill"))}
            with duckdb.connect(config=config | spill) as connection:
                # To read the file is also to keep out other programs' writers.
                wait_for(str(path), lambda: attach_or_name_holder(connection, path))
                connection.execute(f"attach {literal(copy)} as fresh")
                connection.execute("copy from database original to fresh")
                connection.execute("detach fresh")
                connection.execute(f"attach {literal(copy)} as fresh (read_only)")
                if contents(connection, "original") != contents(connection, "fresh"):
                    raise IngestError(f"the copy of {path} differs from it. Nothing was changed.")
                put_in_place(copy, path)
        except duckdb.Error as error:
            raise database_failure(str(path), str(error), write=True) from error
        finally:
            clear_copy(path)


def attach_or_name_holder(connection: duckdb.DuckDBPyConnection, path: Path) -> str | None:
    try:
        connection.execute(f"attach {literal(path)} as original (read_only)")
    except duckdb.IOException as error:
        return holder_named_in(error)
    return None


def contents(connection: duckdb.DuckDBPyConnection, database: str) -> dict[tuple[str, str], Any]:
    """Return each table's row count and checksum, and each view's SQL."""
    where = f"where database_name = '{database}' and not internal"
    found = {
        (schema, name): sql
        for schema, name, sql in connection.execute(
            f"select schema_name, view_name, sql from duckdb_views() {where}"
        ).fetchall()
    }
    tables = connection.execute(f"select schema_name, table_name from duckdb_tables() {where}")
    for schema, name in tables.fetchall():
        table = ".".join('"' + part.replace('"', '""') + '"' for part in (database, schema, name))
        totals = f"select count(*), sum(hash(*columns(*))) from {table}"
        found[schema, name] = connection.execute(totals).fetchall()
    return found


def literal(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"
