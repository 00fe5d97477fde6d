"""Choose volumes in the steps that a condition on hf cannot take. Both engines give the same."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

import duckdb
import pyarrow as pa

from ingest.console import counted, warn
from ingest.engines.results import stream, work_database
from ingest.hathifiles.filters import Filters
from ingest.questions.as_of import AsOf
from ingest.questions.words.terms import Words
from ingest.questions.words.titles import Titles, open_titles
from ingest.questions.worksets.copies import volume_numbers

COPY_COLUMNS = ("description", "access", "access_profile_code", "rights_code")
BEST_COPIES = """
    select bib_num, arg_min(
        htid, (not access, access_profile_code <> 'open', rights_code = 'pdus', htid)
    ) as htid
    from volumes left join numbered using (bib_num, description)
    group by bib_num, volume_number
"""


@dataclass(frozen=True)
class Choice:
    """The steps, in the order in which they are taken."""

    filters: Filters = field(default_factory=Filters)
    words: Words = field(default_factory=Words)
    htids: Collection[str] | None = None
    one_copy: bool = False
    sample: int | None = None
    seed: int = 0

    @property
    def is_only_filters(self) -> bool:
        return not (self.words or self.htids is not None or self.one_copy or self.sample)

    def volumes(self, tables: AsOf) -> pa.Table:
        """Return each one's `htid` and `bib_num`."""
        with work_database() as work:
            work.register("volumes", self.candidates(tables))
            chosen = "volumes"
            if self.one_copy:
                work.register("numbered", number_volumes(work))
                chosen = f"({BEST_COPIES})"
            # A published sample rests on this order, so it must never change.
            drawn = f"order by sha256('{self.seed}:' || htid) limit {self.sample}"
            sql = f"select htid, bib_num from {chosen} {drawn if self.sample else ''}"
            found = work.sql(sql).to_arrow_table()
        if self.sample and len(found) < self.sample:
            warn(f"there are only {counted(len(found), 'volume')} to draw from, so all are taken.")
        return found

    def candidates(self, tables: AsOf) -> pa.Table:
        kept = ["htid", "bib_num", *(COPY_COLUMNS if self.one_copy else ())]
        columns = ", ".join([*kept, *(("title", "author") if self.words else ())])
        condition, parameters = self.filters.condition("hf")
        sql = f"select {columns} from hf where {condition} and"
        if self.htids is not None:
            htids = pa.array(sorted(self.htids), pa.string())
            rows = tables.among(f"{sql} htid in", ["hf"], htids, parameters)
        elif self.words and (titles := open_titles(tables)).paged_load_id:
            numbers = pa.chunked_array(self.paged_records(titles), pa.int64()).unique().sort()
            rows = tables.among(f"{sql} bib_num in", ["hf"], numbers, parameters)
        else:
            coarse, patterns = self.words.coarse_condition(tables.database, "hf")
            sql = tables.query(f"{sql} {coarse}", ["hf"])
            rows = stream(tables.database, sql, parameters + patterns)
        batches = (x.select(kept) for x in (map(self.words.keep, rows) if self.words else rows))
        return pa.Table.from_batches(batches, pa.schema(map(rows.schema.field, kept)))

    def paged_records(self, titles: Titles) -> Iterator[pa.Array]:
        for rows in titles.read(self.words, self.filters):
            yield rows["bib_num"].filter(self.words.are_in(rows["title"], rows["author"]))


def number_volumes(work: duckdb.DuckDBPyConnection) -> pa.Table:
    """Give each description its `volume_number`, in the records that have several."""
    sets = work.sql("""
        with records as (
            select bib_num, list_sort(list(description)) as descriptions
            from (select distinct bib_num, description from volumes)
            group by bib_num having count(*) > 1
        )
        -- Many small sets have the same descriptions, and need be read only once.
        select descriptions, list(bib_num) as records from records group by descriptions
    """).to_arrow_table()
    numbers = (volume_numbers(x) for batch in sets.to_batches(1000) for x in batch[0].to_pylist())
    work.register("sets", sets.append_column("numbers", pa.array(numbers, pa.list_(pa.int32()))))
    return work.sql("""
        select bib_num, unnest(descriptions) as description, unnest(numbers) as volume_number
        from (select unnest(records) as bib_num, descriptions, numbers from sets)
    """).to_arrow_table()
