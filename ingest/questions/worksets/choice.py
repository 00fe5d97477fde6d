"""Choose volumes in the steps that a condition on hf cannot take. Both engines give the same."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import chain

import pyarrow as pa

from ingest.console import counted, warn
from ingest.engines.results import stream
from ingest.engines.scratch import work_database
from ingest.hathifiles.filters import Filters
from ingest.questions.as_of import AsOf
from ingest.questions.words.terms import Words
from ingest.questions.words.titles import Titles, open_titles
from ingest.questions.worksets.copies import COPY_COLUMNS, best_copies, with_preference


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
        found = self.candidates(tables)
        if self.one_copy:
            found = best_copies(found)
        if self.sample:
            with work_database() as work:
                work.register("volumes", found)
                # A published sample rests on this order, so it must never change.
                order = f"order by sha256('{self.seed}:' || htid)"
                found = work.sql(f"from volumes {order} limit {self.sample}").to_arrow_table()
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
        batches = chain([pa.RecordBatch.from_pylist([], rows.schema)], rows)
        found = (x.select(kept) for x in (map(self.words.keep, batches) if self.words else batches))
        return pa.Table.from_batches(map(with_preference, found) if self.one_copy else found)

    def paged_records(self, titles: Titles) -> Iterator[pa.Array]:
        for rows in titles.read(self.words, self.filters):
            yield rows["bib_num"].filter(self.words.are_in(rows["title"], rows["author"]))
