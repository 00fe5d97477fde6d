"""The dbt-duckdb plugin that profiles.yml names."""

from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin

from ingest.engines.duckdb import connect_when_free
from ingest.hathifiles.identifiers import udfs


class Plugin(BasePlugin):  # type: ignore[misc]
    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """Let plain dbt wait for the file, and name who holds it, as our own commands do."""
        connect_when_free(creds.path, config).close()

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        udfs.register(conn)
