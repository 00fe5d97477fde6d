"""The dbt-duckdb plugin that profiles.yml names."""

import atexit
import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from duckdb.func import PythonUDFType
from duckdb.sqltypes import VARCHAR

from ingest.console import say
from ingest.engines.duckdb_file import HELD, open_for_writing, wait_out_run
from ingest.engines.duckdb_names import check_name
from ingest.errors import IngestError
from ingest.hathifiles.folding import fold_all
from ingest.hathifiles.identifiers import udfs

READING_COMMANDS = ("compile", "debug", "freshness", "generate", "show")
# Closes dbt's connection, and releases the file if dbt opened it.
held_by_dbt = ExitStack()


class Plugin(BasePlugin):  # type: ignore[misc]
    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """Let dbt wait for the file, or work on a copy beside readers, as our commands do."""
        named = Path(creds.path).absolute()
        if creds.path == ":memory:" or named in HELD.values():
            return
        if named.resolve() not in HELD:
            check_name(named)
            if get_flags().WHICH in READING_COMMANDS:
                wait_out_run(named.resolve())
            held_by_dbt.enter_context(open_for_writing(named, config))
            atexit.register(release_at_exit)
        creds.path = str(HELD[named.resolve()])

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        udfs.register(conn)
        conn.create_function("fold_words", fold_words, [VARCHAR], VARCHAR, type=PythonUDFType.ARROW)
        held_by_dbt.callback(conn.close)


def fold_words(vector: pa.ChunkedArray) -> pa.Array:
    return fold_all(vector.combine_chunks())


def release() -> None:
    environment = DuckDBConnectionManager._ENV
    DuckDBConnectionManager.close_all_connections()
    if environment:  # With a cursor open, dbt leaves this until Python is half torn down.
        environment.close()
    held_by_dbt.close()


def release_at_exit() -> None:
    try:
        release()
    except (IngestError, OSError, duckdb.Error) as error:
        say(f"error: {error}\nThe database is as it was before this run.")
        os._exit(1)  # dbt has already chosen its exit code.
