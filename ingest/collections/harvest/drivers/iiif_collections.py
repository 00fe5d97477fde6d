"""Find the manifests of a IIIF collection, through its pages and the collections nested in it."""

import json
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import Any

from ingest.collections.harvest.client import resolved
from ingest.collections.harvest.documents import BadDocument, as_list, parse_json
from ingest.collections.harvest.drivers.offsets import address, details
from ingest.collections.harvest.drivers.paging import Pages, first_number, refuse_too_many
from ingest.collections.harvest.drivers.visit import Visit
from ingest.errors import IngestError

MOST_NESTING = 10
MEMBER_LISTS = ("manifests", "items", "members", "collections")


class Tree:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.manifests: dict[str, dict[str, Any]] = {}  # What its collection says of each.
        self.within: dict[str, set[str]] = defaultdict(set)  # The nested collections above each.
        self.nested: set[str] = set()
        self.failed: set[str] = set()
        self.visited: set[str] = set()

    def walk(self, url: str) -> None:
        self.read_collection(url, self.page_at(url), ())
        if self.failed:
            self.add_held_manifests()

    def page_at(self, url: str) -> dict[str, Any]:
        return self.visit.page(url, parse_collection)

    def read_collection(self, url: str, page: dict[str, Any], above: tuple[str, ...]) -> None:
        if len(above) > MOST_NESTING:
            raise IngestError(f"{url} is in collections nested over {MOST_NESTING} deep.")
        pages, nested = Pages(self.visit), []
        while True:
            self.visited.add(url)
            refuse_too_many(url, len(self.visited))
            members = [
                (link(url, member), name == "collections" or is_a("Collection", member), member)
                for name in MEMBER_LISTS
                for member in as_list(page.get(name))
            ]
            pages.note(url, [x[0] for x in members], first_number([page.get("total")]))
            for member_url, is_collection, member in members:
                if not member_url:
                    self.visit.doubt(url, f"{url} lists a member without an id.")
                elif is_collection:
                    nested.append(member_url)
                else:
                    self.manifests[member_url] = details(member)
                    self.within[member_url].update(above)
            url = link(url, page.get("next") or page.get("first"))
            if not url or url in self.visited:
                break
            page = self.page_at(url)
        if nested:
            self.read_nested(nested, above)
        else:  # Otherwise the total may count the manifests below it too.
            pages.end()

    def read_nested(self, urls: list[str], above: tuple[str, ...]) -> None:
        client, urls = self.visit.client, [x for x in dict.fromkeys(urls) if x not in self.visited]
        self.nested.update(urls)
        self.visited.update(urls)
        first_pages = client.each(lambda url: client.outcome(partial(self.page_at, url)), urls)
        for url, page in zip(urls, first_pages, strict=True):
            if isinstance(page, IngestError):
                error: IngestError | None = page
            else:
                error = client.outcome(partial(self.read_collection, url, page, (*above, url)))
            if error:
                self.visit.fail_item(url, error)
                self.failed.add(url)

    def add_held_manifests(self) -> None:
        """In place of a collection that failed, go by what it had before."""
        for item in self.visit.held_items():
            with suppress(ValueError, LookupError, TypeError):  # Another driver fetched it.
                raw = json.loads(item.body or "")
                within = set(raw.get("within", self.failed))
                if item.key and item.key not in self.manifests and within & self.failed:
                    self.manifests[item.key] = {"thumbnail": raw["thumbnail"]}
                    self.within[item.key] = within

    def place_of(self, url: str) -> dict[str, list[str]]:
        """Return what a manifest's raw form must keep for that."""
        return {"within": sorted(self.within[url])} if self.nested else {}


def link(base_url: str, resource: Any) -> str:
    return (url := address(resource)) and resolved(base_url, url)


def parse_collection(body: bytes) -> dict[str, Any]:
    document = parse_json(body)
    if not (is_a("Collection", document) or details(document).keys() & MEMBER_LISTS):
        raise BadDocument("is not a IIIF collection")
    lists = [document[name] for name in MEMBER_LISTS if name in document]
    if lists and all(members is None for members in lists):
        raise BadDocument("has null in place of its members")
    return details(document)


def is_a(kind: str, resource: Any) -> bool:
    return kind in str(details(resource).get("@type") or details(resource).get("type"))
