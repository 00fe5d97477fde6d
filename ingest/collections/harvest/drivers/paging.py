"""What the ways of paging share: limits, and telling a whole list from a short or endless one."""

from collections.abc import Sequence
from typing import Any

from ingest.collections.digests import digest
from ingest.collections.harvest.documents import BadDocument
from ingest.collections.harvest.drivers.visit import Visit
from ingest.errors import IngestError

MOST_PAGES = 100_000
NO_RECORDS = "has no records, though the provider's total says that more follow"


class Pages:
    """The pages of one list, as they arrive."""

    def __init__(self, visit: Visit) -> None:
        self.visit, self.first_url = visit, ""
        self.entry_count = self.stated_size = self.page_count = 0
        self.page_marks: set[str] = set()
        self.entry_marks: set[str] = set()

    def is_repeat(self, content: Sequence[str]) -> bool:
        return digest("".join(content)) in self.page_marks

    def refuse_repeat(
        self, url: str, content: Sequence[str], what: str = "an earlier page"
    ) -> None:
        if content and self.is_repeat(content):
            raise IngestError(f"{url} repeats {what}, so the harvest would never end.")
        self.page_marks.add(digest("".join(content)))

    def note(self, url: str, entries: Sequence[str], stated_size: int | None = None) -> list[str]:
        """Count a page's entries, and return those that no earlier page had."""
        self.first_url, self.page_count = self.first_url or url, self.page_count + 1
        refuse_too_many(url, self.page_count)
        marks = list(map(digest, entries))
        new = [x for x, mark in zip(entries, marks, strict=True) if mark not in self.entry_marks]
        self.visit.repeats += [mark for mark in marks if mark in self.entry_marks]
        self.entry_marks.update(marks)
        self.entry_count += len(new)
        self.stated_size = max(self.stated_size, stated_size or 0)
        return new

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
    text = str(values[0]).strip() if values else ""
    return int(text) if text.isdecimal() and len(text) < 20 else None


def whole_number(values: Sequence[Any], what: str) -> int:
    if (number := first_number(values)) is None:
        raise BadDocument(f"has no number at the catalog's {what}")
    return number
