"""Landing on DuckDB, where the workspace is the database itself."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from ingest.engines.duckdb import DuckDB
from ingest.hathifiles.fields import FIELDS
from ingest.hathifiles.land.store import Store


class DuckDBStore(Store):
    database: DuckDB

    def __init__(self, database: DuckDB) -> None:
        self.database, self.staging = database, database.staging

    @contextmanager
    def workspace(self) -> Iterator[duckdb.DuckDBPyConnection]:
        drop_incoming = f"drop table if exists {self.incoming_table(1)}"
        self.database.query(drop_incoming)
        try:
            with self.database.connection.cursor() as work:
                work.execute("set enable_progress_bar = false")
                yield work
        finally:
            self.database.query(drop_incoming)

    def incoming_table(self, load_id: int) -> str:
        """The first load is parsed straight onto disk and then renamed, to write it only once."""
        if load_id == 1:
            return f"{self.staging}.hathifiles_incoming"
        return super().incoming_table(load_id)

    def fetch_versions(self, work: duckdb.DuckDBPyConnection, htids_query: str | None) -> None:
        versions = f"select htid, load_id, fingerprint from {self.staging}.hathifiles_rows"
        if htids_query:
            work.execute(f"create temp table versions as {versions} where htid in ({htids_query})")
        else:
            work.execute(f"create temp view versions as {versions}")

    def fetch_htids(
        self, work: duckdb.DuckDBPyConnection, name: str, table: str, load_id: int
    ) -> None:
        work.execute(
            f"create or replace temp table {name} as"
            f" select htid from {self.staging}.{table} where load_id = {load_id}"
        )

    def append(self, work: duckdb.DuckDBPyConnection, table: str, query: str) -> None:
        work.execute(f"insert into {self.staging}.{table} {query}")

    def append_rows(self, work: duckdb.DuckDBPyConnection, query: str, load_id: int) -> None:
        if load_id > 1:
            self.append(work, "hathifiles_rows", query)
            return
        work.execute(f"""
            begin;
            drop table {self.staging}.hathifiles_rows;
            alter table {self.incoming_table(1)} rename to hathifiles_rows;
            commit;
        """)

    def copy_rows(self, work: duckdb.DuckDBPyConnection, query: str) -> None:
        work.execute(self.copy_statement(f"({query})", list(FIELDS)))
