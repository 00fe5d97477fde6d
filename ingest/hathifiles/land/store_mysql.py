"""Landing on a server. It cannot call Python, so identifiers are normalised on the way in."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from ingest.console import progress_bar, say
from ingest.engines.mysql import MySQL
from ingest.engines.mysql_transfer import download, upload
from ingest.errors import IngestError
from ingest.hathifiles.identifiers.rules import RULES
from ingest.hathifiles.identifiers.stamp import rules_stamp
from ingest.hathifiles.identifiers.udfs import normalise
from ingest.hathifiles.land.store import Store

BATCH_ROWS = 50_000
STORED_LISTS = [f"{field}_normalised" for field in RULES]


class MySQLStore(Store):
    def __init__(self, database: MySQL) -> None:
        self.database = database
        self.rows = f"{database.staging}.hathifiles_rows"
        self.mentions = f"{database.staging}.hathifiles_mentions"

    @contextmanager
    def workspace(self) -> Iterator[duckdb.DuckDBPyConnection]:
        scratch = self.database.work_folder / "scratch"
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            with duckdb.connect(
                config={
                    "temp_directory": str(scratch),
                    "memory_limit": os.environ.get("HATHIFILES_MEMORY") or "2GB",
                    "preserve_insertion_order": False,
                }
            ) as work:
                work.execute("set enable_progress_bar = false")
                yield work
        except duckdb.OperationalError as error:
            raise IngestError(
                f"{scratch}: {str(error).splitlines()[0]}\n"
                "Nothing from this file was loaded. Remove the cause and repeat this command."
            ) from error
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def fetch_versions(self, work: duckdb.DuckDBPyConnection, mentioned_by: int | None) -> None:
        columns = ["htid", "load_id", "fingerprint"]
        if mentioned_by is None:
            pages = download(self.database, columns, self.rows)
        else:
            pages = download(
                self.database,
                [f"landed.{column}" for column in columns],
                self.mentions,
                condition=f"paged.load_id = {mentioned_by}",
                join=f"straight_join {self.rows} as landed force index (versions)"
                " on landed.htid = paged.htid",
            )
        work.execute(
            "create temp table versions (htid varchar, load_id integer, fingerprint bigint)"
        )
        fill(work, "versions", pages)

    def fetch_mentions(self, work: duckdb.DuckDBPyConnection, load_ids: Sequence[int]) -> None:
        work.execute("create temp table later_mentions (htid varchar)")
        for load_id in load_ids:
            pages = download(self.database, ["htid"], self.mentions, f"load_id = {load_id}")
            fill(work, "later_mentions", pages)

    def append(self, work: duckdb.DuckDBPyConnection, table: str, query: str) -> None:
        batches = work.sql(f"from ({query}) order by all").to_arrow_reader(BATCH_ROWS)
        upload(self.database, f"{self.database.staging}.{table}", batches)

    def append_changes(self, work: duckdb.DuckDBPyConnection, load_id: int, row_count: int) -> None:
        # In key order, here and so in every table that is built from these rows.
        batches = work.sql("from changes order by htid").to_arrow_reader(BATCH_ROWS)
        with (
            progress_bar(f"Sending to {self.database.label}", row_count, " rows") as bar,
            self.database.helper() as helper,
        ):

            def with_lists(batch: pa.RecordBatch) -> pa.RecordBatch:
                bar.update(batch.num_rows)
                lists = [normalise(rule, batch[field]) for field, rule in RULES.items()]
                return pa.record_batch(batch.columns + lists, batch.schema.names + STORED_LISTS)

            upload(self.database, self.rows, map(with_lists, batches), helper)

    def recompute_identifiers(self, load_count: int) -> None:
        """Bring the stored lists under today's rules. The new stamp then makes dbt rebuild."""
        if load_count:
            say("The identifier rules have changed. Applying them to every landed row.")
        for load_id in range(1, load_count + 1):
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
        table = f"{self.database.staging}.hathifiles_corrections"
        self.database.query(
            f"create temporary table {table} (primary key (htid))"
            f" select htid, {', '.join(lists)} from {self.rows} limit 0"
        )
        upload(self.database, table, [corrections])
        self.database.query(
            f"update {table} as corrected straight_join {self.rows} as landed"
            f" on landed.load_id = {load_id} and landed.htid = corrected.htid"
            f" set {', '.join(f'landed.{name} = corrected.{name}' for name in lists)}"
        )
        self.database.query(f"drop temporary table {table}")


def fill(work: duckdb.DuckDBPyConnection, table: str, pages: Iterable[pa.Table]) -> None:
    for page in pages:
        work.from_arrow(page).insert_into(table)
