"""The dbt-duckdb plugin that profiles.yml names."""

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin

from ingest.hathifiles import udfs


class Plugin(BasePlugin):  # type: ignore[misc]
    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        udfs.register(conn)
