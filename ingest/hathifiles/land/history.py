"""The record of which files have been landed, seen again or skipped."""

from dataclasses import dataclass, fields
from datetime import date, datetime, timedelta

from ingest.engines import Database
from ingest.hathifiles.land.sources import Offer
from ingest.hathifiles.names import Kind, Name
from ingest.project import statements


@dataclass(frozen=True)
class Load:
    load_id: int
    file_name: str
    kind: Kind
    file_date: date | None
    file_order: int  # An undated file takes that of the newest file before it.
    checksum: str
    line_count: int
    added_count: int
    changed_count: int
    removed_count: int
    rejected_count: int
    duplicate_count: int
    loaded_at: datetime  # UTC

    @property
    def name(self) -> Name:
        return Name(self.file_name)

    @property
    def touched_count(self) -> int:
        return self.added_count + self.changed_count + self.removed_count


@dataclass(frozen=True)
class History:
    loads: list[Load]
    seen: dict[tuple[str, int, int], bool]  # Name, size and time; and whether it was skipped.

    @property
    def newest_load_id(self) -> int:
        return len(self.loads)

    @property
    def newest_order(self) -> int:
        return max((load.file_order for load in self.loads), default=0)

    @property
    def volume_count(self) -> int:
        return sum(load.added_count - load.removed_count for load in self.loads)

    def newest(self, kind: Kind) -> Load | None:
        loads = [load for load in self.loads if load.kind == kind]
        return max(loads, key=lambda load: (load.file_order, load.load_id), default=None)

    def load_of(self, name: Name) -> Load | None:
        return next((x for x in reversed(self.loads) if x.name.identity == name.identity), None)

    def has_seen(self, offer: Offer) -> bool:
        return signature(offer) in self.seen

    def was_skipped(self, offer: Offer) -> bool:
        return self.seen.get(signature(offer), False)

    def gaps(self) -> list[str]:
        """Return the files since the newest full one that were skipped, or never came."""
        full = self.newest("full")
        since = full.file_order if full else 0
        days = {x.file_date for x in self.loads if x.file_date and x.file_order >= since}
        missing = {}
        if days:
            every_day = (min(days) + timedelta(n) for n in range((max(days) - min(days)).days))
            names = (Name(f"hathi_upd_{day:%Y%m%d}.txt.gz") for day in every_day if day not in days)
            missing = {name.order: name.text for name in names}
        for (text, _, _), is_skipped in self.seen.items():
            name = Name(text)
            if is_skipped and name.order > since and not self.load_of(name):
                missing[name.order] = text
        return [missing[order] for order in sorted(missing)]


def signature(offer: Offer) -> tuple[str, int, int]:
    return offer.name.text, offer.size, offer.modified_ns


def read_history(database: Database) -> History:
    if not database.has_staging():
        return History([], {})
    columns = ", ".join(field.name for field in fields(Load))
    loads = database.query(f"select {columns} from {database.staging}.hathifiles_loads order by 1")
    seen = database.query(f"select * from {database.staging}.hathifiles_seen")
    return History([Load(*row) for row in loads], {row[:3]: bool(row[3]) for row in seen})


def record_seen(database: Database, offer: Offer, *, is_skipped: bool = False) -> None:
    upsert = statements().upsert_into(database.is_mysql)
    database.query(
        f"{upsert} {database.staging}.hathifiles_seen values (?, ?, ?, ?)",
        [*signature(offer), is_skipped],
    )


def record_load(database: Database, load: Load, offer: Offer, history: History) -> None:
    """Mark a load finished. Only now do its rows count."""
    with database.transaction():
        database.insert("hathifiles_loads", load)
        # Any earlier copy of this file is no longer what is loaded.
        for name in {
            name for name, _, _ in history.seen if Name(name).identity == offer.name.identity
        }:
            database.query(
                f"delete from {database.staging}.hathifiles_seen where file_name = ?", [name]
            )
        record_seen(database, offer)
