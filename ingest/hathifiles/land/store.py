"""What landing needs from an engine. DuckDB always does the comparing, in a workspace."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager

import duckdb


class Store(ABC):
    @abstractmethod
    def workspace(self) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
        """Open a connection whose temporary tables last for one file."""

    def incoming_table(self, load_id: int) -> str:
        """Return the name of the table that is to hold the file's parsed lines."""
        return "temp.incoming"

    @abstractmethod
    def fetch_versions(self, work: duckdb.DuckDBPyConnection, mentioned_by: int | None) -> None:
        """Make `versions` (htid, load_id, fingerprint), of all volumes or those in one load."""

    @abstractmethod
    def fetch_mentions(self, work: duckdb.DuckDBPyConnection, load_ids: Sequence[int]) -> None:
        """Make `later_mentions` (htid), of the volumes that these loads named."""

    @abstractmethod
    def append(self, work: duckdb.DuckDBPyConnection, table: str, query: str) -> None:
        """Append the result of a query in the workspace to a staging table."""

    @abstractmethod
    def append_changes(self, work: duckdb.DuckDBPyConnection, load_id: int, row_count: int) -> None:
        """Append the view `changes` to the raw rows."""
