"""What the ways of paging share: limits, and telling the end of the data from a loop."""

from collections.abc import Iterator
from typing import Any

from ingest.collections.digests import digest
from ingest.collections.harvest.client import Client
from ingest.collections.harvest.documents import BadDocument, json_text, parse_json
from ingest.collections.settings import Section
from ingest.errors import IngestError

MOST_PAGES = 100_000


class Pages:
    """Refuses a harvest that would not end."""

    def __init__(self) -> None:
        self.seen: set[str] = set()

    def note(self, url: str, content: str, what: str = "an earlier page") -> None:
        if (mark := digest(content)) in self.seen:
            raise IngestError(f"{url} repeats {what}, so the harvest would never end.")
        self.seen.add(mark)
        refuse_too_many(url, len(self.seen))


def refuse_too_many(url: str, page_count: float) -> None:
    if page_count > MOST_PAGES:
        raise IngestError(f"{url} leads to over the limit of {MOST_PAGES:,} pages.")


def filled(template: str, **values: object) -> str:
    for name, value in values.items():
        template = template.replace(f"{{{name}}}", str(value))
    return template


def whole_number(values: list[Any], what: str) -> int:
    if not (values and str(values[0]).strip().isdecimal() and len(str(values[0])) < 20):
        raise BadDocument(f"has no number at the catalog's {what}")
    return int(values[0])


class ItemRanges:
    """Pages of references, by offset and limit. A page that is not full is the last."""

    def __init__(self, paging: Section) -> None:
        self.key, self.limit = paging.get("page_data", str), paging.positive("limit")
        self.url = paging.url("pages_url", "offset")

    def references(self, client: Client) -> Iterator[dict[str, Any]]:
        pages, offset = Pages(), 0
        while True:
            url = filled(self.url, offset=offset, limit=self.limit)
            references = client.get(url, self.parse)
            pages.note(url, json_text(references))
            yield from references
            if len(references) < self.limit:
                return
            offset += self.limit

    def parse(self, body: bytes) -> list[dict[str, Any]]:
        page = parse_json(body)
        references = page.get(self.key) if isinstance(page, dict) else None
        if not isinstance(references, list) or not all(
            isinstance(r, dict) and "id" in r for r in references
        ):
            raise BadDocument(f"has no list of items with ids under {self.key!r}")
        return references
