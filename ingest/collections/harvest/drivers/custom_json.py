"""A JSON API: one response, pages by offset or number, or a list of ids to fetch one by one."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import quote

from ingest.collections.harvest.client import Faulty
from ingest.collections.harvest.documents import BadDocument, as_list, json_text, parse_json
from ingest.collections.harvest.drivers.base import Driver
from ingest.collections.harvest.drivers.offsets import ItemRanges, Offsets, Page
from ingest.collections.harvest.drivers.paging import (
    NO_RECORDS,
    Pages,
    first_number,
    refuse_too_many,
    whole_number,
    with_query,
)
from ingest.collections.harvest.drivers.visit import Item, Visit
from ingest.collections.harvest.paths import json_fields, json_path
from ingest.collections.settings import Section


class CustomJson(Driver):
    def __init__(self, args: Section, metadata: Section) -> None:
        super().__init__(args, metadata)
        self.url, self.selector = args.url("collection_url"), json_path(args, "record_selector")
        self.paths = {name: json_path(rule) for name, rule in self.field_settings.items()}
        paging = args.section("paging")
        self.ranges = ItemRanges(paging) if "pages_url" in paging else None
        self.is_counted = bool(paging.values) and not self.ranges
        if self.is_counted:
            self.total, self.parameter = (
                json_path(paging, "result_count"),
                paging.get("query_param", str),
            )
            self.step, self.counts_pages = (
                paging.positive("increment"),
                paging.get("skip_first", bool, False),
            )

    def fetch(self, visit: Visit) -> Iterator[Item]:
        if self.ranges:
            return self.one_by_one(visit, list(self.ranges.references(visit)))
        if not self.is_counted:
            bodies = iter(visit.page(self.url, self.bodies))
        elif self.counts_pages:
            bodies = self.numbered_pages(visit)
        else:
            bodies = Offsets(visit, partial(self.page_at, visit), self.step).entries()
        return self.items(visit, bodies)

    def items(self, visit: Visit, bodies: Iterator[str]) -> Iterator[Item]:
        for body in bodies:
            if body == "null":
                visit.doubt(self.url, f"{self.url} lists null in place of a record.")
            else:
                yield Item(body)

    def one_by_one(self, visit: Visit, ids: list[str]) -> Iterator[Item]:
        def bodies_at(url: str) -> str:
            return json_text(visit.client.get(url, self.item_bodies))

        for item in visit.items(map(self.item_url, ids), bodies_at):
            yield from (Item(body, item.key) for body in json.loads(item.body or ""))

    def numbered_pages(self, visit: Visit) -> Iterator[str]:
        """The total counts pages, and may change while they are read."""
        pages, last, numbers = Pages(visit), 1, range(1, 2)
        while numbers:
            # The first page has the plain URL.
            found = visit.client.each(lambda n: self.page_at(visit, n * (n > 1)), numbers)
            for number, page in zip(numbers, found, strict=True):
                last = last if page.stated_size is None else page.stated_size
                refuse_too_many(self.url, last / self.step)
                if number <= last and not page.entries:
                    raise Faulty(f"{page.url} {NO_RECORDS}.")
                pages.refuse_repeat(page.url, page.entries)
                yield from pages.note(page.url, page.entries)
            numbers = range(
                numbers[-1] + (self.step if pages.page_count > 1 else 1), last + 1, self.step
            )

    def page_at(self, visit: Visit, place: int) -> Page:
        url = with_query(self.url, f"{self.parameter}={place}") if place else self.url

        def parse(body: bytes) -> Page:
            document = parse_json(body)
            totals = self.total(document)
            total = first_number(totals) if place else whole_number(totals, "result_count")
            may_lack = bool(place) and total is not None  # It may lie past the end.
            return Page(url, self.selected(document, may_lack=may_lack), total, total)

        return visit.page(url, parse)

    def item_url(self, item_id: str) -> str:
        return (
            item_id
            if item_id.startswith(("http://", "https://"))
            else self.url + quote(item_id, safe="/:")
        )

    def bodies(self, body: bytes) -> list[str]:
        return self.selected(parse_json(body), may_lack=False)

    def item_bodies(self, body: bytes) -> list[str]:
        if not (bodies := [x for x in self.bodies(body) if x not in ("null", "{}")]):
            raise BadDocument("has no record at the catalog's record_selector")
        return bodies

    def selected(self, document: Any, *, may_lack: bool) -> list[str]:
        matches = [match for match in self.selector(document) if isinstance(match, dict | list)]
        if not (matches or may_lack):
            raise BadDocument("has nothing at the catalog's record_selector")
        return [json_text(record) for match in matches for record in as_list(match)]

    def read(self, body: str) -> dict[str, Any]:
        return json_fields(self.paths, json.loads(body))
