"""What landing needs from an engine. DuckDB always does the comparing, in a workspace."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager

import duckdb

from ingest.engines import Database


class Store(ABC):
    database: Database

    @abstractmethod
    def workspace(self) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
        """Open a connection whose temporary tables last for one file."""

    def incoming_table(self, load_id: int) -> str:
        """Return the name of the table that is to hold the file's parsed lines."""
        return "temp.incoming"

    @abstractmethod
    def fetch_versions(self, work: duckdb.DuckDBPyConnection, htids_query: str | None) -> None:
        """Make `versions` (htid, load_id, fingerprint), of a query's volumes or of all."""

    @abstractmethod
    def fetch_htids(
        self, work: duckdb.DuckDBPyConnection, name: str, table: str, load_id: int
    ) -> None:
        """Make `name` (htid), of one load's rows in a staging table."""

    @abstractmethod
    def append(self, work: duckdb.DuckDBPyConnection, table: str, query: str) -> None:
        """Append the result of a query in the workspace to a staging table."""

    @abstractmethod
    def append_rows(self, work: duckdb.DuckDBPyConnection, query: str, load_id: int) -> None:
        """Append raw rows for a load."""

    @abstractmethod
    def copy_rows(self, work: duckdb.DuckDBPyConnection, query: str) -> None:
        """Copy stored raw rows. The query gives htid, source_load_id, load_id, previous_load_id."""

    def copy_statement(self, copies: str, columns: list[str]) -> str:
        rows = f"{self.database.staging}.hathifiles_rows"
        join = "straight_join" if self.database.is_mysql else "join"
        return (
            f"insert into {rows} select copies.load_id, line_number, fingerprint,"
            f" copies.previous_load_id, {', '.join(f'landed.{name}' for name in columns)}"
            f" from {copies} as copies {join} {rows} as landed"
            " on landed.load_id = copies.source_load_id and landed.htid = copies.htid"
        )
