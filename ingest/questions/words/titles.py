"""Read the titles and authors of hf: from int_titles__pages if it was built, else by a scan.

Each batch has `bib_num`, and a folded `title` and `author`. It may hold some that hf no longer has.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ingest.console import say
from ingest.engines import Database
from ingest.engines.results import stream
from ingest.hathifiles.filters import Filters
from ingest.hathifiles.folding import fold_all
from ingest.hathifiles.tables import TITLE_PAGES
from ingest.questions.as_of import AsOf
from ingest.questions.words.terms import Words, has_pattern

PAGES_PER_BATCH = 10_000
# The pages are read in rounds, by `opening_word_count`. Only a large round can use several cores.
ROUND_LIMITS = (1, 2, 3, 4, 6, 10, 21)
MOST_VOLUMES_TO_SCAN_QUIETLY = 1_000_000


@dataclass(frozen=True)
class Titles:
    tables: AsOf
    paged_load_id: int = 0  # The last load whose titles are on the pages. 0 for a scan.

    @property
    def database(self) -> Database:
        return self.tables.database

    def read(self, words: Words, filters: Filters) -> Iterator[pa.RecordBatch]:
        """Yield all that may have the words and pass the filters, and some others."""
        for _, batches in self.shortest_first(words, filters):
            yield from batches

    def shortest_first(
        self, words: Words, filters: Filters
    ) -> Iterator[tuple[int, Iterator[pa.RecordBatch]]]:
        """The same in rounds, each with the fewest words of any main title from there on."""
        if not self.paged_load_id:
            yield 0, self.scan("hf", words, *filters.condition("hf"))
            return
        unpaged = f"load_id > {self.paged_load_id} and not is_removed"
        yield 0, self.scan("stg_hathifiles__rows", words, unpaged, [])
        for fewest, limit in pairwise(ROUND_LIMITS):
            yield fewest, self.pages(fewest, limit - 1, words)

    def scan(
        self, table: str, words: Words, condition: str, parameters: list[Any]
    ) -> Iterator[pa.RecordBatch]:
        coarse, patterns = words.coarse_condition(self.database, table)
        sql = f"select bib_num, title, author from {table} where {condition} and {coarse}"
        for batch in stream(self.database, self.tables.query(sql, [table]), parameters + patterns):
            yield folded(without_repeats(batch))

    def pages(self, fewest: int, most: int, words: Words) -> Iterator[pa.RecordBatch]:
        database, fragments = self.database, words.fragments
        # A server compares bytes many times as fast as characters.
        text = "cast(titles as binary)" if database.is_mysql else "titles"
        tests = [f"{text} like ?", has_pattern(database, "titles")]
        condition = " and ".join(["true", *(test for test in tests for _ in fragments)])
        parameters = [f"%{x.letters}%" for x in fragments]
        parameters += [x.pattern(on_server=database.is_mysql) for x in fragments]
        sql = (
            f"select is_folded, titles from {TITLE_PAGES} where opening_word_count"
            f" between {fewest} and {most} and (not is_folded or {condition})"
        )
        for pages in stream(database, sql, parameters, PAGES_PER_BATCH):
            is_folded = pages["is_folded"].cast(pa.bool_())
            lines = pc.split_pattern(pages["titles"].filter(is_folded), "\n").flatten()
            others = pc.split_pattern(pages["titles"].filter(pc.invert(is_folded)), "\n").flatten()
            lines = pa.concat_arrays([lines, fold_all(others)])
            for fragment in fragments:
                lines = lines.filter(pc.match_substring_regex(lines, fragment.pattern()))
            # A server leaves punctuation as it is.
            fields = pc.split_pattern(fold_all(lines), "\t")
            number, title, author = (pc.list_element(fields, place) for place in range(3))
            yield pa.record_batch(
                {"bib_num": number.cast("int64"), "title": title, "author": author}
            )


def open_titles(tables: AsOf) -> Titles:
    database = tables.database
    if tables.day:  # It may have titles that were never in force, and so are on no page.
        return Titles(tables)
    if TITLE_PAGES in database.relations() and not database.was_restored():
        load_id = database.value(
            f"select load_id from {database.staging}.hathifiles_progress"
            f" where model = '{TITLE_PAGES}' and identifier_rules not in ('', 'restored')"
        )
        return Titles(tables, load_id or 0)
    if database.row_count("hf")[0] > MOST_VOLUMES_TO_SCAN_QUIETLY:
        say("Reading every title. Run `hathifiles index` once to make this quick.")
    return Titles(tables)


def folded(rows: pa.RecordBatch) -> pa.RecordBatch:
    texts = {name: fold_all(rows[name]) for name in ("title", "author")}
    return pa.record_batch({"bib_num": rows["bib_num"], **texts})


def without_repeats(rows: pa.RecordBatch) -> pa.RecordBatch:
    """The volumes of a record mostly lie side by side."""
    is_same = reduce(pc.and_, (pc.equal(column[1:], column[:-1]) for column in rows.columns))
    return pa.concat_batches([rows[:1], rows[1:].filter(pc.invert(is_same))])
