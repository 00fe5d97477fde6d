"""Decide which records, if any, a row's title, author and year stand for."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import fuzz

from ingest.engines.results import python_rows
from ingest.hathifiles.filters import UNKNOWN_YEAR
from ingest.hathifiles.folding import fold, fold_all
from ingest.questions.as_of import AsOf
from ingest.questions.holdings.titles.candidates import candidates
from ingest.questions.holdings.titles.likeness import (
    Agreement,
    Likeness,
    author_agreement,
    have_one_title,
    is_same_author,
    title_likeness,
)
from ingest.questions.holdings.titles.reading import (
    ARTICLE,
    Name,
    Title,
    marked_titles,
    named_years,
    possible_years,
    read_name,
    read_title,
)

LEAST_SIMILARITY = 85  # In percent, between two records of one book.


class Entry(NamedTuple):
    """A record's number, with a marked title and a folded author that it has."""

    number: int
    title: str
    author: str


@dataclass
class Edition:
    years: set[int] = field(default_factory=set)  # Those of its volumes, and in its imprint.
    imprint: str = ""

    def year_agreement(self, years: set[int]) -> Agreement:
        """A year within a run, or that of the copyright, neither confirms nor rules out."""
        if years & self.years:
            return Agreement.YES
        is_possible = not (years and self.years) or years & possible_years(self.imprint)
        return Agreement.UNKNOWN if is_possible else Agreement.NO


class Book(NamedTuple):
    """What a row asks for."""

    title: Title
    name: Name
    years: set[int]


class Verdict(NamedTuple):
    status: str  # `found`, `ambiguous` or `not_found`.
    records: list[int]  # Unless they are found, those that a person might look at.


def title_verdicts(
    tables: AsOf, titles: pa.Array, authors: pa.Array, years: pa.Array
) -> Iterator[Verdict]:
    """Yield one for each row. No text may hold a line break."""
    unsorted = pc.replace_substring_regex(fold_all(titles), f", {ARTICLE}[ .]*$", "")
    marked = marked_titles(unsorted).to_pylist()
    names = [read_name(author) for author in fold_all(authors).to_pylist()]
    surnames = pa.array(([x for x in name.words if x[1:]] for name in names), pa.list_(pa.string()))
    asked = pa.table({"index": pa.arange(0, len(names)), "marked": marked, "names": surnames})

    alike: dict[int, dict[Entry, tuple[Likeness, Agreement]]] = defaultdict(dict)
    with candidates(tables, asked.filter(pc.field("marked") != "")) as found:
        crowded = found.crowded_rows()
        for index, number, title, author in found.pairs():
            if likeness := title_likeness(read_title(marked[index]), read_title(title)):
                agreement = author_agreement(names[index], read_name(author), read_title(title))
                if agreement != Agreement.NO:
                    alike[index][Entry(number, title, author)] = likeness, agreement

    editions = read_editions(tables, {x.number for entries in alike.values() for x in entries})
    for index, year in enumerate(years.to_pylist()):
        current = {x: scores for x, scores in alike.get(index, {}).items() if x in editions}
        book = Book(read_title(marked[index]), names[index], named_years(year))
        verdict = decide(book, current, editions)
        if index in crowded and not (verdict.status == "found" and names[index].words):
            verdict = Verdict("ambiguous", verdict.records)
        yield verdict


def read_editions(tables: AsOf, numbers: Collection[int]) -> dict[Entry, Edition]:
    """Return what hf has now of these records. The pages may have given an outdated title."""
    sql = "select bib_num, title, author, imprint, rights_date_used from hf where bib_num in"
    editions: dict[Entry, Edition] = defaultdict(Edition)
    for batch in tables.among(sql, ["hf"], pa.array(sorted(numbers), pa.int64())):
        rows = pa.table(batch).group_by(batch.schema.names[:4])
        for part in rows.aggregate([("rights_date_used", "distinct")]).to_batches():
            part = part.set_column(1, "title", marked_titles(fold_all(part["title"])))
            for number, title, author, imprint, years in python_rows(part):
                edition = editions[Entry(number, title, fold(author))]
                edition.years |= named_years(imprint) | {*years} - {UNKNOWN_YEAR}
                edition.imprint = max(edition.imprint, fold(imprint))
    return editions


def decide(
    book: Book, alike: dict[Entry, tuple[Likeness, Agreement]], editions: dict[Entry, Edition]
) -> Verdict:
    scores = {}
    for entry, (likeness, author) in alike.items():
        if (year := editions[entry].year_agreement(book.years)) != Agreement.NO:
            scores[entry] = author, likeness, year
    if not scores:
        return Verdict("not_found", sorted({entry.number for entry in alike}))
    top = max(scores.values())
    best = sorted(entry for entry in scores if scores[entry] == top)
    is_one_book = all(is_same_book(best[0], other, editions) for other in best[1:])
    is_found = is_one_book and is_sure(book, best[0], *top)
    return Verdict("found" if is_found else "ambiguous", sorted({x.number for x in best}))


def is_sure(
    book: Book, entry: Entry, author: Agreement, likeness: Likeness, year: Agreement
) -> bool:
    """Without the author it takes two of three: a telling title, the very same one, the year."""
    if author == Agreement.YES:
        return True
    if likeness == Likeness.PARTLY or (book.years and year != Agreement.YES):
        return False
    if (book.name.words or entry.author) and not book.title.is_telling:  # Only one names an author.
        return False
    return book.title.is_telling + (likeness == Likeness.SAME) + (year == Agreement.YES) >= 2


def is_same_book(one: Entry, other: Entry, editions: dict[Entry, Edition]) -> bool:
    """Several libraries often catalogue one book, each in a record of its own."""
    if one.number == other.number:
        return True
    first, second = editions[one], editions[other]
    if first.year_agreement(second.years) == second.year_agreement(first.years) == Agreement.NO:
        return False
    titles = read_title(one.title), read_title(other.title)
    names = read_name(one.author), read_name(other.author)
    if not have_one_title(*titles, names[0].surname + names[1].surname):
        return False
    if names[0].words and names[1].words:
        return is_same_author(*names)
    if fuzz.partial_ratio(titles[0].letters, titles[1].letters) < LEAST_SIMILARITY:
        return False
    return (
        all(title.is_telling for title in titles)
        or fuzz.partial_ratio(first.imprint, second.imprint) >= LEAST_SIMILARITY
    )
