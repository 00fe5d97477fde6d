"""Landing on a server. It cannot call Python, so identifiers are normalised on the way in."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import reduce

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from ingest.console import progress_bar, say
from ingest.engines.mysql import MySQL
from ingest.engines.mysql_transfer import download, upload
from ingest.engines.scratch import scratch_database
from ingest.hathifiles.fields import FIELDS
from ingest.hathifiles.identifiers.rules import RULES
from ingest.hathifiles.identifiers.stamp import rules_stamp
from ingest.hathifiles.identifiers.udfs import normalise
from ingest.hathifiles.land.comparison import count
from ingest.hathifiles.land.store import Store

BATCH_ROWS = 50_000
STORED_LISTS = [f"{field}_normalised" for field in RULES]


class MySQLStore(Store):
    database: MySQL

    def __init__(self, database: MySQL) -> None:
        self.database = database
        self.rows = f"{database.staging}.hathifiles_rows"

    def workspace(self) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
        folder = self.database.work_folder / "scratch"
        return scratch_database(folder, "Nothing from this file was loaded.")

    def fetch_versions(self, work: duckdb.DuckDBPyConnection, htids_query: str | None) -> None:
        columns = ["htid", "load_id", "fingerprint"]
        work.execute(
            "create temp table versions (htid varchar, load_id integer, fingerprint bigint)"
        )
        if not htids_query:
            fill(work, "versions", download(self.database, columns, self.rows))
            return
        with self.temporary_table("htid") as wanted:
            upload(
                self.database,
                wanted,
                sorted_batches(work, f"select distinct htid from ({htids_query})"),
            )
            pages = download(
                self.database,
                [f"landed.{column}" for column in columns],
                wanted,
                join=f"straight_join {self.rows} as landed force index (versions)"
                " on landed.htid = paged.htid",
            )
            fill(work, "versions", pages)

    def fetch_htids(
        self, work: duckdb.DuckDBPyConnection, name: str, table: str, load_id: int
    ) -> None:
        work.execute(f"create or replace temp table {name} (htid varchar)")
        source = f"{self.database.staging}.{table}"
        fill(work, name, download(self.database, ["htid"], source, f"load_id = {load_id}"))

    def append(self, work: duckdb.DuckDBPyConnection, table: str, query: str) -> None:
        upload(self.database, f"{self.database.staging}.{table}", sorted_batches(work, query))

    def append_rows(self, work: duckdb.DuckDBPyConnection, query: str, load_id: int) -> None:
        row_count = count(work, f"select count(*) from ({query})")
        # In key order, here and so in every table that is built from these rows.
        batches = work.sql(f"from ({query}) order by htid").to_arrow_reader(BATCH_ROWS)
        with (
            progress_bar(f"Sending to {self.database.label}", row_count, " rows") as bar,
            self.database.helper() as helper,
        ):

            def with_lists(batch: pa.RecordBatch) -> pa.RecordBatch:
                bar.update(batch.num_rows)
                lists = [normalise(rule, batch[field]) for field, rule in RULES.items()]
                return pa.record_batch(batch.columns + lists, batch.schema.names + STORED_LISTS)

            upload(self.database, self.rows, map(with_lists, batches), helper)

    def copy_rows(self, work: duckdb.DuckDBPyConnection, query: str) -> None:
        columns = "htid, load_id as source_load_id, load_id, previous_load_id"
        for batch in sorted_batches(work, query):
            with self.temporary_table(columns, key="htid, load_id") as copies:
                upload(self.database, copies, [batch])
                self.database.query(self.copy_statement(copies, [*FIELDS, *STORED_LISTS]))

    @contextmanager
    def temporary_table(self, columns: str, key: str = "htid") -> Iterator[str]:
        """Make an empty table with some of the raw rows' columns."""
        table = f"{self.database.staging}.hathifiles_scratch"
        self.database.query(
            f"create temporary table {table} (primary key ({key}))"
            f" row_format = dynamic select {columns} from {self.rows} limit 0"
        )
        yield table
        self.database.query(f"drop temporary table {table}")

    def recompute_identifiers(self, load_count: int) -> None:
        """Bring the stored lists under today's rules. The new stamp then makes dbt rebuild."""
        if load_count:
            say("The identifier rules have changed. Applying them to every landed row.")
        for load_id in range(-load_count, load_count + 1):
            columns = ["htid", *RULES, *STORED_LISTS]
            for page in download(self.database, columns, self.rows, f"load_id = {load_id}"):
                self.correct_lists(load_id, page.to_batches()[0])
        self.database.set_state("identifier_rules", rules_stamp())

    def correct_lists(self, load_id: int, page: pa.RecordBatch) -> None:
        lists = {
            f"{field}_normalised": normalise(rule, page[field]) for field, rule in RULES.items()
        }
        differs = reduce(pc.or_, (pc.not_equal(new, page[name]) for name, new in lists.items()))
        corrections = pa.record_batch({"htid": page["htid"], **lists}).filter(differs)
        if not corrections.num_rows:
            return
        with self.temporary_table(f"htid, {', '.join(lists)}") as table:
            upload(self.database, table, [corrections])
            self.database.query(
                f"update {table} as corrected straight_join {self.rows} as landed"
                f" on landed.load_id = {load_id} and landed.htid = corrected.htid"
                f" set {', '.join(f'landed.{name} = corrected.{name}' for name in lists)}"
            )


def sorted_batches(work: duckdb.DuckDBPyConnection, query: str) -> pa.RecordBatchReader:
    return work.sql(f"from ({query}) order by all").to_arrow_reader(BATCH_ROWS)


def fill(work: duckdb.DuckDBPyConnection, table: str, pages: Iterable[pa.Table]) -> None:
    for page in pages:
        work.from_arrow(page).insert_into(table)
