"""What a driver is: a way to fetch raw records, and a way to read one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar

from ingest.collections.harvest.client import Client, Gone
from ingest.collections.settings import Section
from ingest.profile import Target

T = TypeVar("T")


@dataclass(frozen=True)
class Item:
    body: str | None  # The record's raw form. None says that the record is deleted.
    key: str = ""  # The provider's own name for it, where a later harvest may replace it.


@dataclass
class Visit:
    """One run's dealings with a provider."""

    client: Client
    target: Target
    since: date | None = None
    gone: list[str] = field(default_factory=list)

    def items(self, urls: Iterable[str], body_of: Callable[[str], str]) -> Iterator[Item]:
        """Fetch one record from each address. One that is gone is noted, and blocks no other."""

        def fetch(url: str) -> Item:
            try:
                return Item(body_of(url), url)
            except Gone as error:
                return Item(None, str(error))

        for item in self.client.each(fetch, dict.fromkeys(urls)):
            if item.body is None:
                self.gone.append(item.key)
            else:
                yield item


class Driver(ABC):
    is_incremental = False
    is_preview = False

    def __init__(self, args: Section, metadata: Section) -> None:
        """Check the catalog's entry, without any request."""
        self.args = args
        self.field_settings = metadata.section("fields").sections()
        self.id_field = metadata.section("fields").section("id").get("name_in_dataframe", str, "id")
        self.wait = args.get("wait", float, 0.0)

    @abstractmethod
    def fetch(self, visit: Visit) -> Iterator[Item]:
        """Yield every record, in a stable order. To return is to say that there are no more."""

    @abstractmethod
    def read(self, body: str) -> dict[str, Any]:
        """Return the flat record that a raw form gives."""

    def key_urls(self) -> list[str]:
        """Return addresses on the only hosts that may be sent the API key."""
        paging = self.args.section("paging")
        return [
            s.url(key)
            for s, key in ((self.args, "collection_url"), (paging, "pages_url"))
            if key in s
        ]

    def required_fields(self) -> list[str]:
        return [
            name
            for name, rule in self.field_settings.items()
            if name != "id" and not rule.get("optional", bool, False)
        ]
