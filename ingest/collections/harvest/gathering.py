"""List a collection as often as it takes to know which raw records it has."""

import math
from dataclasses import dataclass, field
from datetime import date

from ingest.collections.catalog import Collection
from ingest.collections.harvest.client import Faulty, is_outage
from ingest.collections.harvest.drivers.visit import Item, Visit
from ingest.collections.harvest.evidence import Listing, Missing, Verdict
from ingest.collections.harvest.identities import Identities
from ingest.collections.harvest.records import names_of
from ingest.collections.harvest.spool import RECORD, Spool
from ingest.collections.notices import FAILED, INCOMPLETE, Notice
from ingest.console import counted, printable, progress_bar, say
from ingest.errors import IngestError

MOST_LISTINGS = 3
MOST_ASKED_FOR = 1000  # Of more missing records, a sample shows whether the list can be trusted.


@dataclass
class Gathering:
    collection: Collection
    spool: Spool
    limit: int = 0
    allow_failures: bool = False
    notices: list[Notice] = field(default_factory=list)
    kept_count: int = 0

    def run(self, visit: Visit, resumed_from: date | None) -> None:
        """Fill the spool's record items."""
        listing = None
        if resumed_from:
            listing, visit = self.finish_failed_run(visit, resumed_from)
        for _ in range(MOST_LISTINGS):
            if listing:
                self.say("listing again, to be sure of what has changed.")
                self.spool.hold_records()
            try:
                listing, is_settled = self.list_and_weigh(visit, listing)
            except IngestError as error:
                if not listing:
                    raise
                self.spool.return_to_held()
                self.note(f"it could not be listed again: {error}")
                return
            if is_settled:
                return
            visit = visit.again()
        self.note("its list kept changing while it was read.")

    def finish_failed_run(self, visit: Visit, began: date) -> tuple[Listing | None, Visit]:
        """Return that run's listing, which is out of date, and the visit that must follow it."""
        try:
            listing, _ = self.list_and_weigh(visit, None, is_final=False)
        except IngestError as error:
            if is_outage(error):
                raise
            self.say("the provider no longer goes on from where we were. Starting again.")
            return None, visit.again(visit.since)
        return listing, visit.again(None if visit.is_in_doubt else visit.since or began)

    def list_and_weigh(
        self, visit: Visit, earlier: Listing | None, *, is_final: bool = True
    ) -> tuple[Listing, bool]:
        """List once, and keep what may be live. Return also whether that settles the matter."""
        count = self.list_records(visit)
        missing = Identities(self.collection.driver, visit).missing_records()
        failures = [notice for notice in visit.notices if notice.kind == FAILED]
        if not self.allow_failures:
            refuse_large_share(failures, count + len(failures))
        self.notices, self.kept_count = visit.notices, 0
        if self.limit or (is_final and not missing and not visit.is_in_doubt):
            return Listing(visit, [], earlier), True

        listing = Listing(visit, self.listed_names(visit), earlier)
        answered = self.ask_for(visit, missing)
        verdicts = {x.number: listing.verdict(x) for x in missing if x.key not in answered}
        kept = [number for number, verdict in verdicts.items() if verdict != Verdict.WITHDRAW]
        if kept or answered:
            self.spool.keep_held(kept)
        self.kept_count = len(kept)
        is_open = Verdict.LIST_AGAIN in verdicts.values() or listing.may_have_skipped_new_records
        return listing, not is_open

    def list_records(self, visit: Visit) -> int:
        self.spool.clear(RECORD)
        count = 0
        with progress_bar(self.collection.label, self.limit or None, " records") as bar:
            for item in self.collection.driver.fetch(visit):
                self.take(item)
                count += item.body is not None
                bar.update()
                if count == self.limit > 0:
                    break
        return count

    def take(self, item: Item) -> None:
        if item.body is None:
            self.spool.forget(item.key)
        elif not (item.is_update and self.spool.update(item.key, item.body)):
            self.spool.add(RECORD, item.key, item.body)

    def listed_names(self, visit: Visit) -> list[str]:
        rows = self.spool.rows("items", "key, iif(key = '', body, '')", f"role = '{RECORD}'")
        names = [key or names_of(self.collection.driver, body)[1] for key, body in rows]
        return names + sorted(visit.failed_keys | visit.gone_keys)

    def ask_for(self, visit: Visit, missing: list[Missing]) -> set[str]:
        """Take what the provider says of each record, and return the keys that it knew."""
        tried = visit.failed_keys | visit.gone_keys
        keys, answered = [x.key for x in missing if x.key and x.key not in tried], set()
        if keys:
            sample = keys[:: math.ceil(len(keys) / MOST_ASKED_FOR)]
            for item in self.collection.driver.ask_for(visit, sample):
                self.take(item)
                answered.add(item.key)
        return answered

    def note(self, cause: str) -> None:
        self.notices.append(Notice.of(INCOMPLETE, self.collection.driver.address, cause))

    def say(self, news: str) -> None:
        say(printable(f"{self.collection.label}: {news}"))


def refuse_large_share(failures: list[Notice], item_count: int) -> None:
    """A few bad items are the items' fault. Many are the provider's, or the catalog's."""
    if len(failures) > min(item_count / 2, max(10, item_count / 4)):
        raise Faulty(
            f"{len(failures):,} of {counted(item_count, 'item')} failed, such as:"
            f" {failures[0].message} To store the rest, repeat this with --allow-failures."
        )
