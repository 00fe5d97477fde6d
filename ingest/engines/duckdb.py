"""The embedded engine."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from ingest.engines.base import Database, Row, database_failure
from ingest.engines.duckdb_file import open_for_reading, open_for_writing
from ingest.engines.duckdb_names import check_name, quoted
from ingest.profile import Target


class DuckDB(Database):
    is_mysql = False
    public_name, staging_name = "main", "staging"

    def __init__(self, target: Target, path: Path, connection: duckdb.DuckDBPyConnection) -> None:
        self.target, self.label, self.connection = target, str(path), connection
        connection.execute("set enable_progress_bar = false")
        catalog = quoted(self.value("select current_database()"))
        self.public, self.staging = f"{catalog}.main", f"{catalog}.staging"

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> list[Row]:
        return self.connection.execute(sql, parameters).fetchall()

    def column_names(self) -> list[str]:
        return [column[0] for column in self.connection.description]

    def relations(self, *, staging: bool = False) -> dict[str, bool]:
        return dict(
            self.query(
                "select table_name, table_type = 'VIEW' from information_schema.tables where"
                " table_catalog = current_database()"
                f" and table_schema = '{self.staging_name if staging else self.public_name}'"
            )
        )

    def row_count(self, table: str) -> tuple[int, bool]:
        return self.value(f"select count(*) from {self.public}.{table}"), False

    def use_little_memory(self, megabytes: int = 400) -> None:
        self.query(f"set memory_limit = '{megabytes}MB'")

    def any_of(self, values: Sequence[Any]) -> tuple[str, Sequence[Any]]:
        """As a join, which reads the other columns only where it matches. A list would read all."""
        return "(select unnest(?))", [list(values)]

    def dbt_variables(self) -> dict[str, str]:
        return {}  # Connections within one process share the file and its lock.


@contextmanager
def open_database(target: Target, *, write: bool) -> Iterator[Database]:
    path = database_path(target)
    config = target.settings.get("config_options", {})
    try:
        if write:
            check_name(path)
            connection: Any = open_for_writing(path, config)
        else:  # Reading must not leave a file behind.
            connection = open_for_reading(path, config) if path.exists() else duckdb.connect()
        with connection as opened:
            database = DuckDB(target, path, opened)
            if path.exists() and not os.access(path.parent, os.W_OK):
                # A large sort would spill beside the file, where an analyst may only read.
                database.query("set temp_directory = ?", [str(database.work_folder / "spill")])
            yield database
    except duckdb.Error as error:
        # A reader's SQL may be the user's own. In a writer, only the machine's faults are expected.
        if write and not isinstance(error, duckdb.OperationalError | duckdb.FatalException):
            raise
        raise database_failure(str(path), str(error), write=write) from error


def database_path(target: Target) -> Path:
    return Path(target.settings["path"]).resolve()
