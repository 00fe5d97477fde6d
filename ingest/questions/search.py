"""Find the records that have some words, and put the best first."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ingest.engines.base import Row
from ingest.engines.results import python_rows, rows_fetched_singly
from ingest.hathifiles.filters import UNKNOWN_YEAR, Filters
from ingest.questions.as_of import AsOf
from ingest.questions.words.terms import Words
from ingest.questions.words.titles import Titles, folded, open_titles

COLUMNS = ("record", "title", "author", "year", "volumes", "open", "record_url")
# All from the start of the subtitle or the statement of responsibility. "Mr." starts neither.
AFTER_MAIN_TITLE = r"(?:[:;/=]| [(\[]|, by |([a-z]{4})\. ).*"
# A rank, of which the smallest is the best.
RANK = pa.schema(
    {
        "is_scattered": pa.bool_(),  # Some word is in neither the main title nor the author.
        "other_word_count": pa.int32(),  # The main title's words that were not asked for.
        "is_out_of_order": pa.bool_(),
        "title_length": pa.int32(),
        "bib_num": pa.int64(),
    }
)
MOST_TRIES_PER_HIT = 200
ROWS_PER_TRY = 3  # A server fetches this many rows in the time that one candidate takes.
BEST_FIRST = [(name, "ascending") for name in RANK.names]


def best_records(tables: AsOf, words: Words, filters: Filters, limit: int) -> list[Row]:
    """A page may hold an outdated title, and knows no filter, so hf must confirm each candidate."""
    titles, found = open_titles(tables), dict[int, Row]()
    candidates, size = ranked_candidates(titles, words, filters), limit
    while len(found) < limit and (tried := list(islice(candidates, size))):
        for row in confirmed(tables, words, filters, tried):
            found.setdefault(row[0], row)
        size *= 4
        is_barren = len(tried) > MOST_TRIES_PER_HIT * (len(found) + 1)
        if titles.paged_load_id and is_barren and are_narrow(tables, filters, size * ROWS_PER_TRY):
            # The filters keep so few volumes that it is quicker to start from those.
            titles, found = Titles(tables), {}
            candidates, size = ranked_candidates(titles, words, filters), limit
    numbers = list(found)[:limit]
    sql = "select bib_num, record_url from hf_access where bib_num in"
    links = tables.among(sql, ["hf_access"], pa.array(numbers, pa.int64()))
    urls = dict(row for batch in links for row in python_rows(batch))
    return [(*found[number], urls[number]) for number in numbers]


def are_narrow(tables: AsOf, filters: Filters, most_rows: int) -> bool:
    """A server follows one filter's index, which may be long though few volumes pass them all."""
    condition, parameters = filters.condition("hf")
    sql = f"select title from hf where {condition}"
    return bool(filters) and rows_fetched_singly(tables.database, sql, parameters) <= most_rows


def ranked_candidates(titles: Titles, words: Words, filters: Filters) -> Iterator[Row]:
    """Yield each rank as soon as no title that is still unread can come before it."""
    waiting = RANK.empty_table()
    for word_count, batches in titles.shortest_first(words, filters):
        is_due = ~pc.field("is_scattered") & (
            pc.field("other_word_count") < word_count - len(words.terms)
        )
        yield from in_order(waiting.filter(is_due))
        fresh = (ranks(words, batch) for batch in batches)
        waiting = pa.concat_tables([waiting.filter(~is_due), *fresh])
    yield from in_order(waiting)


def in_order(ranks: pa.Table) -> Iterator[Row]:
    for batch in ranks.sort_by(BEST_FIRST).to_batches(1000):
        yield from python_rows(batch)


def ranks(words: Words, rows: pa.RecordBatch) -> pa.Table:
    """Rank the folded rows that have the words."""
    rows = rows.filter(words.are_in(rows["title"], rows["author"]))
    titles = rows["title"]
    main = pc.utf8_rtrim(pc.replace_substring_regex(titles, AFTER_MAIN_TITLE, r"\1"), " .,")
    terms = [term for term in words.terms if "title" in term.columns]
    other_count = pc.add(pc.count_substring(main, " "), 1)
    for term in terms:
        other_count = pc.subtract(other_count, term.is_in(main).cast(pa.int32()))
    phrase = "[^a-z0-9]*".join(piece for term in terms for piece in term.pieces)
    columns = [
        pc.invert(words.are_in(main, rows["author"])),
        pc.max_element_wise(other_count, 0),
        pc.invert(pc.match_substring_regex(titles, phrase)),
        pc.utf8_length(titles),
        rows["bib_num"],
    ]
    return pa.table(columns, RANK.names).cast(RANK)


def confirmed(tables: AsOf, words: Words, filters: Filters, tried: list[Row]) -> Iterator[Row]:
    """Yield, in order, the record of each candidate that a volume within the filters bears out."""
    condition, parameters = filters.condition("hf")
    columns = "bib_num, title, author, rights_date_used, access"
    sql = f"select {columns} from hf where {condition} and bib_num in"
    numbers = pa.array({rank[-1] for rank in tried}, pa.int64())
    volumes, texts = defaultdict(list), dict[Row, Any]()
    for batch in tables.among(sql, ["hf"], numbers, parameters):
        for number, *_, year, is_open in python_rows(batch):
            volumes[number].append((year, is_open))
        kept = words.keep(batch)
        for found in ranks(words, folded(kept)).combine_chunks().to_batches():
            for rank, row in zip(python_rows(found), python_rows(kept), strict=True):
                texts[rank] = min(row[:3], texts.get(rank, row[:3]))
    for rank in filter(texts.__contains__, tried):
        years, flags = zip(*volumes[rank[-1]], strict=True)
        year = None if min(years) == UNKNOWN_YEAR else min(years)
        yield *texts[rank], year, len(years), sum(flags)
