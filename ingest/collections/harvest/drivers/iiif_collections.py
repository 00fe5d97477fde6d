"""Find the manifests of a IIIF collection, through its pages and the collections nested in it."""

import json
from collections import defaultdict
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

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
        self.read_collection(url, ())
        if self.failed:
            self.add_held_manifests()

    def read_collection(self, url: str, above: tuple[str, ...]) -> None:
        if len(above) > MOST_NESTING:
            raise IngestError(f"{url} is in collections nested over {MOST_NESTING} deep.")
        pages = Pages(self.visit)
        while url and url not in self.visited:
            self.visited.add(url)
            refuse_too_many(url, len(self.visited))
            page = self.visit.page(url, parse_collection)
            members = [
                (resolved(url, member), name == "collections" or is_a("Collection", member), member)
                for name in MEMBER_LISTS
                for member in as_list(page.get(name))
            ]
            pages.note(url, [x[0] for x in members], first_number([page.get("total")]))
            for member_url, is_collection, member in members:
                if not member_url:
                    self.visit.doubt(url, f"{url} lists a member without an id.")
                elif is_collection:
                    self.read_nested(member_url, above)
                    pages.stated_size = 0  # The total may count the manifests below it too.
                else:
                    self.manifests[member_url] = details(member)
                    self.within[member_url].update(above)
            url = resolved(url, page.get("next") or page.get("first"))
        pages.end()

    def read_nested(self, url: str, above: tuple[str, ...]) -> None:
        self.nested.add(url)
        if error := self.visit.client.outcome(lambda: self.read_collection(url, (*above, url))):
            self.visit.fail(url, error)
            self.visit.failed_keys.add(url)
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


def resolved(base_url: str, resource: Any) -> str:
    """An address that cannot be parsed stays as it is, and fails as an item."""
    try:
        return (url := address(resource)) and urljoin(base_url, url)
    except ValueError:
        return url


def parse_collection(body: bytes) -> dict[str, Any]:
    document = parse_json(body)
    if not (is_a("Collection", document) or details(document).keys() & MEMBER_LISTS):
        raise BadDocument("is not a IIIF collection")
    return details(document)


def is_a(kind: str, resource: Any) -> bool:
    return kind in str(details(resource).get("@type") or details(resource).get("type"))
