"""Pair each row with the few of hf's titles that share a key with it, in one pass over them all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import duckdb
import pyarrow as pa

from ingest.engines.base import Row
from ingest.engines.results import python_rows
from ingest.engines.scratch import work_database
from ingest.hathifiles.filters import Filters
from ingest.questions.as_of import AsOf
from ingest.questions.holdings.titles.reading import marked_titles
from ingest.questions.words.terms import Words
from ingest.questions.words.titles import open_titles

ROWS_PER_JOIN = 500_000
# A key that more titles share tells too little. A main key may find a classic's editions.
MOST_FOR_MAIN_KEY, MOST_FOR_OTHER_KEY = 500, 25

# Each key survives something else: a lost subtitle, a cut, or a slip in one part.
KEYS = """
    select * exclude (parts, letters, first, surname), if(surname = '',
        hash(concat(first, parts[2], parts[3])), hash(surname, left(first, 24))
    ) as main_key, unnest([
        hash(first),
        hash(concat(first, parts[2])),
        hash(concat(first, parts[2], parts[3])),
        hash(left(letters, 24)),
        hash(left(letters, 60)),
        hash(right(first, 12)),
        hash(left(first, 5), right(first, 5)),
        hash(surname, left(first, 24)),
        if(surname <> '', hash(surname, left(letters, 4)), null),
        if(surname <> '', hash(surname, right(first, 5)), null)
    ]) as key
    from (
        select
            *,
            replace(replace(marked, ' ', ''), '||', '|') as packed,
            string_split(packed, '|') as parts,
            replace(packed, '|', '') as letters,
            parts[1] as first
        from ({})
    )
"""
# A catalogue puts the surname first. In a row, any word of the author may be it.
HELD = "select *, regexp_extract(replace(author, '''', ''), '[^ -`{-~]+') as surname from held"
ASKED = "select index, marked, unnest(if(names = [], [''], names[:8])) as surname from asked"


@dataclass
class Candidates:
    work: duckdb.DuckDBPyConnection

    def pairs(self) -> Iterator[Row]:
        """Yield a row's index, and a record's number with its marked title and folded author."""
        found = self.work.sql("""
            select distinct index, bib_num, marked, author
            from sized_keys join found using (key) where not is_crowded
        """)
        for batch in found.to_arrow_reader():
            yield from python_rows(batch)

    def crowded_rows(self) -> set[int]:
        """Return the rows whose main key too many titles share."""
        found = self.work.sql("select index from sized_keys where is_crowded and is_main")
        return {index for (index,) in found.fetchall()}


@contextmanager
def candidates(tables: AsOf, asked: pa.Table) -> Iterator[Candidates]:
    """`asked` has each row's `index`, its `marked` title, and the `names` in its author."""
    with work_database() as work:
        work.register("asked", asked)
        work.execute(f"""
            create table keys as
            select index, key, bool_or(key = main_key) as is_main from ({KEYS.format(ASKED)})
            where key is not null group by all;
            create table found (key ubigint, bib_num bigint, marked text, author text)
        """)
        for held in marked_tables(open_titles(tables).read(Words(), Filters())):
            work.register("held", held)
            work.execute(f"""
                insert into found select distinct key, bib_num, marked, author
                from ({KEYS.format(HELD)}) semi join keys using (key)
            """)
        work.execute(f"""
            create table sized_keys as
            select *, size > if(is_main, {MOST_FOR_MAIN_KEY}, {MOST_FOR_OTHER_KEY}) as is_crowded
            from keys join (select key, count(distinct bib_num) as size from found group by key)
            using (key)
        """)
        yield Candidates(work)


def marked_tables(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Each join reads all the rows' keys again, so it should take many titles."""
    gathered: list[pa.RecordBatch] = []
    for batch in batches:
        marked = marked_titles(batch["title"])
        gathered.append(batch.drop_columns("title").append_column("marked", marked))
        if sum(map(len, gathered)) >= ROWS_PER_JOIN:
            yield pa.Table.from_batches(gathered)
            gathered = []
    if gathered:
        yield pa.Table.from_batches(gathered)
