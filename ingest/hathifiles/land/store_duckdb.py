"""Landing on DuckDB, where the workspace is the database itself."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import duckdb

from ingest.engines.duckdb import DuckDB
from ingest.hathifiles.land.store import Store


class DuckDBStore(Store):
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

    def fetch_versions(self, work: duckdb.DuckDBPyConnection, mentioned_by: int | None) -> None:
        versions = f"select htid, load_id, fingerprint from {self.staging}.hathifiles_rows"
        if mentioned_by is None:
            work.execute(f"create temp view versions as {versions}")
        else:
            work.execute(f"""
                create temp table versions as {versions} where htid in (
                    select htid from {self.staging}.hathifiles_mentions
                    where load_id = {mentioned_by}
                )
            """)

    def fetch_mentions(self, work: duckdb.DuckDBPyConnection, load_ids: Sequence[int]) -> None:
        work.execute(
            "create temp table later_mentions as"
            f" select htid from {self.staging}.hathifiles_mentions"
            f" where load_id in ({', '.join(map(str, [0, *load_ids]))})"
        )

    def append(self, work: duckdb.DuckDBPyConnection, table: str, query: str) -> None:
        work.execute(f"insert into {self.staging}.{table} {query}")

    def append_changes(self, work: duckdb.DuckDBPyConnection, load_id: int, row_count: int) -> None:
        if load_id > 1:
            self.append(work, "hathifiles_rows", "from changes")
            return
        work.execute(f"""
            begin;
            drop table {self.staging}.hathifiles_rows;
            alter table {self.incoming_table(1)} rename to hathifiles_rows;
            commit;
        """)
