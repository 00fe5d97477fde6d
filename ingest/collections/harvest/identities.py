"""Compare a listing's ids with those of the held records.

A record whose id is garbled would look withdrawn, and might replace another. So its new raw form
is set aside, and it counts as missing, which keeps the held one.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ingest.collections.digests import digest
from ingest.collections.harvest.drivers.base import Driver
from ingest.collections.harvest.drivers.visit import Visit
from ingest.collections.harvest.evidence import Missing
from ingest.collections.harvest.records import names_of
from ingest.collections.harvest.spool import RECORD
from ingest.console import counted


@dataclass(frozen=True)
class Arrival:
    """A listed item that is new, or has changed."""

    number: int
    key: str
    raw_digest: str
    record_id: str
    name: str


class Identities:
    def __init__(self, driver: Driver, visit: Visit) -> None:
        self.driver, self.visit, self.spool = driver, visit, visit.client.spool

    def missing_records(self) -> list[Missing]:
        """Return the held records that the listing has under neither their key nor their id."""
        arrivals = [
            Arrival(number, key, digest(body), *names_of(self.driver, body))
            for number, key, body in self.spool.listed_only()
        ]
        arrivals = [x for x in arrivals if not (x.key and self.fails_for_its_id(x))]
        missing = self.missing_beside(arrivals)
        if any(record.record_id for record in missing):
            # Without a key, nothing says which record an arrival was. It may be a missing one.
            keyless = [x for x in arrivals if not x.key]
            if doubtful := self.set_aside_doubtful(keyless):
                return self.missing_beside([x for x in arrivals if x not in doubtful])
        return missing

    def fails_for_its_id(self, arrival: Arrival) -> bool:
        if arrival.record_id == arrival.key:
            return False
        held = self.visit.held(arrival.key)
        former_id = names_of(self.driver, held)[0] if held else ""
        if arrival.record_id == former_id:
            return False
        if not arrival.record_id:
            fault = "no longer has an id"
        elif self.is_newly_shared(arrival.record_id) and (former_id or self.would_replace(arrival)):
            fault = f"has the id of another record, {arrival.record_id!r}"
        else:
            return False
        self.visit.fail_item(arrival.key, f"{arrival.key} {fault}.")
        self.spool.drop([arrival.number])
        return True

    def would_replace(self, new: Arrival) -> bool:
        """A second address for the very same raw form is only a repeat."""
        return new.record_id in self.held_counts and new.raw_digest not in self.visit.held_digests

    def set_aside_doubtful(self, arrivals: list[Arrival]) -> set[Arrival]:
        address = self.driver.address
        if nameless := [x for x in arrivals if not x.record_id]:
            what = counted(len(nameless), "new record")
            self.visit.doubt(address, f"{address} lists {what} without an id.")
        if sharing := [x for x in arrivals if x.record_id and self.is_newly_shared(x.record_id)]:
            what = f"the id {sharing[0].record_id!r} for two records"
            self.visit.doubt(address, f"{address} now gives {what}.")
        self.spool.drop(x.number for x in nameless + sharing)
        return {*nameless, *sharing}

    def missing_beside(self, arrivals: list[Arrival]) -> list[Missing]:
        listed, missing = {x.name for x in arrivals}, []
        for number, key, body in self.spool.held_only():
            record_id, name = names_of(self.driver, body)
            if name and name not in listed:
                missing.append(Missing(number, key, record_id))
        return missing

    def is_newly_shared(self, record_id: str) -> bool:
        count = self.listed_counts[record_id]
        return count > 1 and count > self.held_counts[record_id]

    @cached_property
    def listed_counts(self) -> Counter[str]:
        return self.id_counts("items")

    @cached_property
    def held_counts(self) -> Counter[str]:
        return self.id_counts("held")

    def id_counts(self, table: str) -> Counter[str]:
        """Pages that overlap give one record twice, which counts once."""
        rows = self.spool.rows(table, "key, digest, body", f"role = '{RECORD}'")
        distinct = {(names_of(self.driver, body)[0], key or raw) for key, raw, body in rows}
        return Counter(record_id for record_id, _ in distinct)
