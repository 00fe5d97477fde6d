"""Page through a list by offset, going by what arrives and not by the catalog's page size."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from ingest.collections.harvest.client import Faulty
from ingest.collections.harvest.documents import BadDocument, parse_json
from ingest.collections.harvest.drivers.paging import (
    NO_RECORDS,
    Pages,
    filled,
    first_number,
    refuse_too_many,
)
from ingest.collections.harvest.drivers.visit import Visit
from ingest.collections.settings import Section
from ingest.web import Unavailable

PAST_THE_END_STATUSES = (400, 404, 410, 416)


@dataclass(frozen=True)
class Page:
    url: str
    entries: list[str]
    stated_size: int | None = None  # Of the whole list.
    reachable: int | None = None  # How many entries paging can reach, where the page says so.


class Offsets:
    """Pages that the list's size foretells are fetched side by side, and any others one by one."""

    def __init__(
        self, pages: Pages, page_at: Callable[[int], Page], step: int, start: int = 0
    ) -> None:
        self.pages, self.page_at, self.step, self.start = pages, page_at, step, start
        self.position = start  # Of the first entry that has not arrived.
        self.reachable: int | None = None  # As the latest page gave it.
        self.was_full = False  # The latest page was.
        self.has_ended = False  # Asking at the position has given nothing.

    def entries(self) -> Iterator[str]:
        first = self.page_at(self.start)
        self.step = max(self.step, len(first.entries))
        refuse_too_many(first.url, (first.reachable or 0) / self.step)
        yield from self.take(self.start, first)
        foretold = range(self.start + self.step, self.start + (self.reachable or 0), self.step)
        pages = self.pages.visit.client.each(self.page_at, foretold)
        for offset, page in zip(foretold, pages, strict=True):
            yield from self.go_on(until=offset)
            yield from self.take(offset, page)
        yield from self.go_on(until=math.inf)
        self.pages.end()

    def take(self, offset: int, page: Page) -> list[str]:
        self.reachable = self.reachable if page.reachable is None else page.reachable
        if page.entries:
            self.position, self.has_ended = max(self.position, offset + len(page.entries)), False
        elif offset - self.start + self.step <= (self.reachable or 0) and not self.has_ended:
            raise Faulty(f"{page.url} {NO_RECORDS}.")
        self.was_full = len(page.entries) >= self.step
        self.pages.refuse_repeat(page.url, page.entries)
        self.pages.note(page.url, page.entries, page.stated_size)
        return page.entries

    def go_on(self, until: float) -> Iterator[str]:
        """Fill the gap after a short page, or read on to an end that the size did not foretell."""
        while self.position < until and not self.has_ended:
            has_all = self.pages.entry_count == self.reachable and not self.was_full
            if not has_all and (page := self.next_page()):
                yield from self.take(self.position, page)
            else:
                self.has_ended = True

    def next_page(self) -> Page | None:
        """Past its end, a list may give nothing, an error, or its last page again."""
        has_no_size = self.reachable is None
        try:
            page = self.page_at(self.position)
        except Unavailable as error:
            if has_no_size and self.was_full:
                raise
            is_past_end = isinstance(error, Faulty) and error.status in PAST_THE_END_STATUSES
            if has_no_size and not is_past_end:
                self.pages.visit.doubt(self.pages.first_url, error)
            return None
        if has_no_size and not page.entries and self.has_more_after_gap():
            raise Faulty(f"{page.url} has no records, though the next page has.")
        is_repeat = self.pages.is_repeat(page.entries) and not (has_no_size and self.was_full)
        return page if page.entries and not is_repeat else None

    def has_more_after_gap(self) -> bool:
        try:
            entries = self.page_at(self.position + self.step).entries
        except Faulty:
            return False
        return bool(entries) and not self.pages.is_repeat(entries)


class ItemRanges:
    """Pages of references to items, by offset and limit."""

    def __init__(self, paging: Section) -> None:
        self.key, self.limit = paging.get("page_data", str), paging.positive("limit")
        self.url = paging.url("pages_url", "offset")

    def references(self, visit: Visit) -> dict[str, dict[str, Any]]:
        """Return what the list says of each item, by its id."""
        references: dict[str, dict[str, Any]] = {}

        def page_at(offset: int) -> Page:
            url = filled(self.url, offset=offset, limit=self.limit)
            page = visit.page(url, partial(parse_ranges, self.key))
            ids = list(map(address, page[self.key]))
            references.update(zip(ids, map(details, page[self.key]), strict=True))
            if not all(ids):
                visit.doubt(url, f"{url} lists an item without an id.")
            return Page(url, ids, first_number([page.get("total", page.get("totalItems"))]))

        return {x: references[x] for x in Offsets(Pages(visit), page_at, self.limit).entries() if x}


def parse_ranges(key: str, body: bytes) -> dict[str, Any]:
    page = parse_json(body)
    if not (isinstance(page, dict) and isinstance(page.get(key), list)):
        raise BadDocument(f"has no list of items under {key!r}")
    return page


def address(resource: Any) -> str:
    """Return the id of a reference, which may be only that id."""
    found = resource.get("@id") or resource.get("id") if isinstance(resource, dict) else resource
    return "" if found is None else str(found).strip()


def details(resource: Any) -> dict[str, Any]:
    return resource if isinstance(resource, dict) else {}
