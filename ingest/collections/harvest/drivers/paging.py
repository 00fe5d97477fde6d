"""What the ways of paging share: limits, and telling a whole list from a short or endless one."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from ingest.collections.digests import digest
from ingest.collections.harvest.documents import BadDocument
from ingest.collections.harvest.drivers.visit import Visit
from ingest.errors import IngestError

MOST_PAGES = 100_000
MARKS_KEPT = 2000  # Enough for a page, whose entries are looked at several times.
NO_RECORDS = "has no records, though the provider's total says that more follow"


class Pages:
    """The pages of one list, as they arrive.

    Entries are told apart by `name_of`, since a raw form may hold its rank or the time.
    """

    def __init__(self, visit: Visit, name_of: Callable[[str], str] = str) -> None:
        self.visit, self.first_url = visit, ""
        self.mark_of = lru_cache(MARKS_KEPT)(lambda entry: digest(name_of(entry)))
        self.entry_count = self.stated_size = self.page_count = 0
        self.page_marks: set[str] = set()
        self.entry_marks: set[str] = set()

    def page_mark(self, entries: Sequence[str]) -> str:
        return digest("".join(map(self.mark_of, entries)))

    def is_repeat(self, entries: Sequence[str]) -> bool:
        return bool(entries) and self.page_mark(entries) in self.page_marks

    def refuse_repeat(
        self, url: str, entries: Sequence[str], what: str = "an earlier page"
    ) -> None:
        mark = self.page_mark(entries)
        if entries and mark in self.page_marks:
            raise IngestError(f"{url} repeats {what}, so the harvest would never end.")
        self.page_marks.add(mark)

    def note(self, url: str, entries: Sequence[str], stated_size: int | None = None) -> None:
        self.first_url, self.page_count = self.first_url or url, self.page_count + 1
        refuse_too_many(url, self.page_count)
        marks = list(map(self.mark_of, entries))
        repeats = [mark for mark in marks if mark in self.entry_marks]
        self.visit.repeats += repeats
        self.entry_marks.update(marks)
        self.entry_count += len(marks) - len(repeats)
        self.stated_size = max(self.stated_size, stated_size or 0)

    def end(self) -> None:
        if self.entry_count < self.stated_size:
            self.visit.doubt(
                self.first_url,
                f"the list at {self.first_url} ends after {self.entry_count:,} of its stated"
                f" {self.stated_size:,} records.",
            )


def refuse_too_many(url: str, page_count: float) -> None:
    if page_count > MOST_PAGES:
        raise IngestError(f"{url} leads to over the limit of {MOST_PAGES:,} pages.")


def filled(template: str, **values: object) -> str:
    for name, value in values.items():
        template = template.replace(f"{{{name}}}", str(value))
    return template


def with_query(url: str, query: str) -> str:
    return f"{url}{'&' if '?' in url else '?'}{query}"


def first_number(values: Sequence[Any]) -> int | None:
    text = str(values[0]).strip().removesuffix(".0") if values else ""
    return int(text) if text.isdecimal() and len(text) < 20 else None


def whole_number(values: Sequence[Any], what: str) -> int:
    if (number := first_number(values)) is None:
        raise BadDocument(f"has no number at the catalog's {what}")
    return number
