"""Decide which raw records a harvest has, so that a provider's fault costs no live record.

A record that we held and that a listing lacks is *missing*. It goes only on good evidence: the
provider says that it is gone, or a second whole listing bears out the first. Until then it is kept.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date

from ingest.collections.catalog import Collection
from ingest.collections.harvest.client import Faulty, is_outage
from ingest.collections.harvest.drivers.visit import Item, Visit
from ingest.collections.harvest.records import identity
from ingest.collections.harvest.spool import RECORD, Spool
from ingest.collections.notices import FAILED, INCOMPLETE, Notice
from ingest.console import counted, printable, progress_bar, say
from ingest.errors import IngestError

MOST_LISTINGS = 3
MOST_ASKED_FOR = 1000  # For more missing records than this, listing again takes fewer requests.


@dataclass(frozen=True)
class Missing:
    number: int  # Among the spool's held items.
    key: str
    identity: str


@dataclass(frozen=True)
class Listing:
    visit: Visit
    names: list[str]

    def bears_out(self, earlier: "Listing") -> bool:
        """Whether the provider's list stood still while the earlier listing read it.

        Pages skip a record only if one that was already read leaves or moves down. The later
        listing then lacks that one, or the earlier has it twice.
        """
        if (earlier.names, earlier.visit.repeats) == (self.names, self.visit.repeats):
            return True
        names = set(earlier.names)
        has_repeats = earlier.visit.repeats or len(names) < len(earlier.names)
        return not has_repeats and names <= set(self.names)


@dataclass
class Gathering:
    collection: Collection
    spool: Spool
    limit: int = 0
    allow_failures: bool = False
    notices: list[Notice] = field(default_factory=list)
    kept_count: int = 0

    def run(self, visit: Visit, resumed_from: date | None) -> None:
        """Fill the spool's record items. A listing that resumes a failed run is out of date."""
        earlier, is_stale = None, resumed_from is not None
        for number in range(1, MOST_LISTINGS + 1):
            try:
                self.list_records(visit)
            except IngestError as error:
                if earlier:
                    self.fall_back(error)
                    return
                if not is_stale or is_outage(error):
                    raise
                self.say("the provider no longer goes on from where we were. Starting again.")
                visit, is_stale = visit.again(), False
                continue
            missing = self.missing_records()
            if not (earlier or missing or is_stale or visit.is_in_doubt) or self.limit:
                return
            listing = Listing(visit, self.names(visit))
            is_settled = self.settle(listing, earlier, missing, is_last=number == MOST_LISTINGS)
            if (is_settled and not is_stale) or number == MOST_LISTINGS:
                return
            self.say("listing again, to be sure of what has changed.")
            self.spool.hold_records()
            # What a whole but stale listing lacks has changed since it began.
            since = visit.since or (resumed_from if is_stale and not visit.is_in_doubt else None)
            earlier, visit, is_stale = listing, replace(visit.again(), since=since), False

    def list_records(self, visit: Visit) -> None:
        self.spool.clear(RECORD)
        count = 0
        with progress_bar(self.collection.label, self.limit or None, " records") as bar:
            for item in self.collection.driver.fetch(visit):
                self.take(item)
                count += item.body is not None
                bar.update()
                if count == self.limit > 0:
                    break
        failures = [notice for notice in visit.notices if notice.kind == FAILED]
        if not self.allow_failures:
            refuse_large_share(failures, count + len(failures))
        self.notices, self.kept_count = visit.notices, 0

    def take(self, item: Item) -> None:
        if item.body is None:
            self.spool.forget(item.key)
        elif not (item.is_update and self.spool.update(item.key, item.body)):
            self.spool.add(RECORD, item.key, item.body)

    def missing_records(self) -> list[Missing]:
        """Return the held records that the listing has under neither their key nor their id."""
        driver = self.collection.driver
        missing = [
            Missing(number, key, name)
            for number, key, body in self.spool.held_only()
            if (name := identity(driver, body))
        ]
        listed = {identity(driver, body) for body in self.spool.listed_only()} if missing else ()
        return [record for record in missing if record.identity not in listed]

    def names(self, visit: Visit) -> list[str]:
        rows = self.spool.rows("items", "key, iif(key = '', body, '')", f"role = '{RECORD}'")
        names = [key or identity(self.collection.driver, body) for key, body in rows]
        return names + sorted(visit.failed_keys | visit.gone_keys)

    def settle(
        self, listing: Listing, earlier: Listing | None, missing: list[Missing], *, is_last: bool
    ) -> bool:
        """Keep each missing record that may be live. Return whether listing again is of no use."""
        visit = listing.visit
        agrees = bool(earlier and listing.bears_out(earlier))
        is_proven = bool(agrees and earlier and earlier.visit.is_whole and visit.is_whole)
        gone_twice = visit.gone_keys & earlier.visit.gone_keys if earlier else set()

        failed = [x for x in missing if visit.may_be_failed_item(x.key, x.identity)]
        gone_once = [x for x in missing if x.key in visit.gone_keys - gone_twice]
        unlisted = [
            x
            for x in missing
            if x.key not in visit.gone_keys and not visit.may_be_failed_item(x.key, x.identity)
        ]
        answered = self.ask_for(visit, unlisted)
        doubtful = [] if is_proven else [x for x in unlisted if x.key not in answered]

        kept = {x.number for x in (*failed, *gone_once, *doubtful)}
        if kept or answered:
            self.spool.keep_held(kept)
        self.kept_count = len(kept)
        if agrees:  # A list that is short twice would be short again.
            is_settled = not gone_once and not (doubtful and visit.is_whole)
        else:
            is_settled = not (gone_once or doubtful or visit.is_in_doubt)
        if is_last and not is_settled:
            self.note("its list kept changing while it was read.")
        return is_settled

    def ask_for(self, visit: Visit, records: Iterable[Missing]) -> set[str]:
        """Take what the provider says of each record, and return the keys that it knew."""
        keys, answered = [record.key for record in records if record.key], set()
        if 0 < len(keys) <= MOST_ASKED_FOR:
            for item in self.collection.driver.ask_for(visit, keys):
                self.take(item)
                answered.add(item.key)
        return answered

    def fall_back(self, error: IngestError) -> None:
        """Make do with the listing before, in which every missing record was kept."""
        self.spool.clear(RECORD)
        self.spool.keep_held(None)
        self.note(f"it could not be listed again: {error}")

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
