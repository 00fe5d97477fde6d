"""What a driver is: a way to fetch raw records, and a way to read one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any

from ingest.collections.harvest.drivers.visit import Item, Visit
from ingest.collections.settings import Section


class Driver(ABC):
    is_incremental = False
    is_preview = False

    def __init__(self, args: Section, metadata: Section) -> None:
        """Check the catalog's entry, without any request."""
        self.args = args
        self.address = args.get("collection_url", str, "")
        rules = metadata.section("fields").sections()
        self.field_settings = {name: rule for name, rule in rules.items() if rule.values}
        self.id_field = metadata.section("fields").section("id").get("name_in_dataframe", str, "id")
        self.wait = args.get("wait", float, 0.0)

    @abstractmethod
    def fetch(self, visit: Visit) -> Iterator[Item]:
        """Yield every record, in a stable order. To return is to say that there are no more."""

    def ask_for(self, visit: Visit, keys: list[str]) -> Iterator[Item]:
        """Yield what the provider says of records that a listing lacks, if it can be asked."""
        return iter(())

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


def with_found_fields(named: dict[str, Any], found: Mapping[str, Any]) -> dict[str, Any]:
    """What a record calls its fields wins over the catalog's names, but never replaces the id."""
    has_id = bool(named.get("id"))
    return named | {"metadata_id" if k == "id" and has_id else k: v for k, v in found.items()}
