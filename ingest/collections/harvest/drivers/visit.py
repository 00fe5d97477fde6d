"""What a driver works with while it lists a collection, and where it reports what went wrong."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import TypeVar

from ingest.collections.digests import digest
from ingest.collections.harvest.client import MOST_BYTES, Client, Gone
from ingest.collections.harvest.spool import RECORD, WAITING
from ingest.collections.notices import FAILED, INCOMPLETE, Notice
from ingest.errors import IngestError
from ingest.profile import Target
from ingest.web import Unavailable

T = TypeVar("T")

ITEMS_AHEAD = 5000  # They wait on disk, so that even the longest retry holds up no other.


@dataclass(frozen=True)
class Item:
    body: str | None  # The record's raw form. None says that the record is deleted.
    key: str = ""  # The provider's own name for it, such as its address.
    is_update: bool = False  # It replaces the item with this key that came before.


@dataclass
class Visit:
    """One listing of a collection. A harvest makes another when one leaves doubt."""

    client: Client
    target: Target
    since: date | None = None
    is_repeat: bool = False
    notices: list[Notice] = field(default_factory=list)
    repeats: list[str] = field(default_factory=list)  # Entries that were on an earlier page too.
    failed_keys: set[str] = field(default_factory=set)
    failed_ids: set[str] = field(default_factory=set)
    gone_keys: set[str] = field(default_factory=set)

    def again(self, since: date | None = None) -> "Visit":
        return Visit(self.client, self.target, since, is_repeat=True)

    @property
    def is_whole(self) -> bool:
        return all(notice.kind != INCOMPLETE for notice in self.notices)

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.repeats) or not self.is_whole

    def page(
        self,
        url: str,
        parse: Callable[[bytes], T],
        most_bytes: int = MOST_BYTES,
        statuses: Collection[int] = (),
    ) -> T:
        """Fetch a part of the list. A repeated listing asks the provider for it again."""
        return self.client.get(url, parse, most_bytes, statuses, afresh=self.is_repeat)

    def items(self, urls: Iterable[str], body_of: Callable[[str], str]) -> Iterator[Item]:
        """Fetch one record from each address. One that fails is noted, and blocks no other."""
        spool, distinct = self.client.spool, list(dict.fromkeys(urls))

        def fetch(url: str) -> IngestError | None:
            return self.client.outcome(lambda: spool.add(WAITING, url, body_of(url)))

        outcomes = self.client.each(fetch, distinct, ITEMS_AHEAD)
        for url, error in zip(distinct, outcomes, strict=True):
            if isinstance(error, Gone):
                self.fail(url, error)
                self.gone_keys.add(url)
            elif error:
                self.fail_item(url, error)
                if not isinstance(error, Unavailable) and not self.held(url):
                    self.doubt(
                        url, f"{url} is listed, and may be a garbled form of another address."
                    )
            else:
                yield Item(spool.find(WAITING, url), url)
                spool.remove(WAITING, url)

    def held(self, key: str) -> str | None:
        """Return the raw form that we had of a record before this listing."""
        return self.client.spool.find(RECORD, key, "held")

    def holds(self, body: str) -> bool:
        return digest(body) in self.held_digests

    @cached_property
    def held_digests(self) -> set[str]:
        return {x for (x,) in self.client.spool.rows("held", "digest", f"role = '{RECORD}'")}

    def held_items(self) -> Iterator[Item]:
        rows = self.client.spool.rows("held", "body, key", f"role = '{RECORD}'")
        return (Item(*row) for row in rows)

    def any_listed_key(self) -> str:
        keys = self.client.spool.rows("items", "key", f"role = '{RECORD}'")
        return next((key for (key,) in keys if key), "")

    def fail(self, address: str, cause: object) -> None:
        self.notices.append(Notice.of(FAILED, address, cause))

    def fail_item(self, key: str, cause: object) -> None:
        """The item keeps its last good form."""
        self.fail(key, cause)
        self.failed_keys.add(key)

    def doubt(self, address: str, cause: object) -> None:
        """Say that the list may lack live records, so that a record's absence proves nothing."""
        self.notices.append(Notice.of(INCOMPLETE, address, cause))

    def may_be_failed_item(self, key: str, record_id: str) -> bool:
        """Release 0.1.0 kept no key for a record that an undo brings back. It may be any item."""
        if key:
            return key in self.failed_keys
        return bool(self.failed_keys) or record_id in self.failed_ids
