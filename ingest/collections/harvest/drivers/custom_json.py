"""A JSON API: one response, pages by offset or number, or a list of ids to fetch one by one."""

import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from ingest.collections.harvest.documents import BadDocument, json_text, parse_json
from ingest.collections.harvest.drivers.base import Driver, Item, Visit
from ingest.collections.harvest.drivers.paging import (
    ItemRanges,
    Pages,
    refuse_too_many,
    whole_number,
)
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
        client, pages = visit.client, Pages()
        if self.ranges:
            urls = [self.item_url(str(item["id"])) for item in self.ranges.references(client)]
            for item in visit.items(urls, lambda url: json_text(client.get(url, self.records))):
                yield from (
                    Item(json_text(record), item.key) for record in json.loads(item.body or "")
                )
            return
        urls, total = [self.url], 0
        if self.is_counted:
            total = client.get(
                self.url, lambda body: whole_number(self.total(parse_json(body)), "result_count")
            )
            refuse_too_many(self.url, total / self.step)
            later = (
                range(2, total + 1, self.step)
                if self.counts_pages
                else range(self.step, total, self.step)
            )
            urls += [
                f"{self.url}{'&' if '?' in self.url else '?'}{self.parameter}={n}" for n in later
            ]

        def page(url: str) -> list[Any]:
            return client.get(url, self.full_page if total else self.records)

        for url, records in zip(urls, client.each(page, urls), strict=True):
            bodies = list(map(json_text, records))
            pages.note(url, "".join(bodies))
            yield from map(Item, bodies)

    def item_url(self, item_id: str) -> str:
        return (
            item_id
            if item_id.startswith(("http://", "https://"))
            else self.url + quote(item_id, safe="/:")
        )

    def records(self, body: bytes) -> list[Any]:
        matches = [
            match for match in self.selector(parse_json(body)) if isinstance(match, dict | list)
        ]
        if not matches:
            raise BadDocument("has nothing at the catalog's record_selector")
        return [
            record
            for match in matches
            for record in (match if isinstance(match, list) else [match])
        ]

    def full_page(self, body: bytes) -> list[Any]:
        if not (records := self.records(body)):
            raise BadDocument("has no records, though the provider's total says that more follow")
        return records

    def read(self, body: str) -> dict[str, Any]:
        return json_fields(self.paths, json.loads(body))
