"""The record of which files have been landed, taken back, seen again or skipped."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import date, datetime, timedelta
from typing import Literal

from ingest.engines import Database
from ingest.hathifiles.land.sources import Offer
from ingest.hathifiles.names import Kind, Name
from ingest.project import statements

Position = tuple[int, bool, int]


@dataclass(frozen=True)
class Load:
    load_id: int
    file_name: str
    kind: Kind | Literal["undo"]
    file_date: date | None
    file_order: int  # An undated file takes that of the newest file before it.
    loaded_at: datetime  # UTC
    checksum: str = ""
    line_count: int = 0
    added_count: int = 0
    changed_count: int = 0
    removed_count: int = 0
    rejected_count: int = 0
    duplicate_count: int = 0

    @property
    def name(self) -> Name:
        return Name(self.file_name)

    @property
    def touched_count(self) -> int:
        return self.added_count + self.changed_count + self.removed_count

    @property
    def position(self) -> Position:
        """Sorts files in the order in which they take effect, as int_loads__standing does."""
        return self.file_order, self.kind == "undated", self.load_id


@dataclass(frozen=True)
class History:
    loads: list[Load] = field(default_factory=list)
    # Name, size and time; and whether that copy is to be passed over unless it is named.
    seen: dict[tuple[str, int, int], bool] = field(default_factory=dict)
    withdrawn_by: dict[int, int] = field(default_factory=dict)
    last_format_1_load: int = 0

    @property
    def files(self) -> list[Load]:
        """The loads of the files that stand: neither taken back nor replaced by a correction."""
        files = [x for x in self.loads if x.kind != "undo" and x.load_id not in self.withdrawn_by]
        return sorted(files, key=lambda load: load.position)

    @property
    def newest_load_id(self) -> int:
        return len(self.loads)

    @property
    def newest_order(self) -> int:
        return max((load.file_order for load in self.files), default=0)

    @property
    def volume_count(self) -> int:
        return sum(load.added_count - load.removed_count for load in self.loads)

    def until(self, load_id: int) -> "History":
        withdrawn_by = {old: new for old, new in self.withdrawn_by.items() if new <= load_id}
        return replace(self, loads=self.loads[:load_id], withdrawn_by=withdrawn_by)

    def newest(self, kind: Kind) -> Load | None:
        return next((load for load in reversed(self.files) if load.kind == kind), None)

    def loads_of(self, name: Name) -> list[Load]:
        """Return a file's standing load. Format 1 could keep several, one for each correction."""
        return [load for load in self.files if load.name.identity == name.identity]

    def withdrawn_loads_of(self, name: Name) -> list[Load]:
        withdrawn = (self.loads[load_id - 1] for load_id in self.withdrawn_by)
        return [load for load in withdrawn if load.name.identity == name.identity]

    def taken_back(self) -> list[str]:
        """Return the files that were taken back, and have not been loaded again."""
        undone = [x for x in self.loads if x.kind == "undo" and not self.loads_of(x.name)]
        return list(dict.fromkeys(load.file_name for load in undone))

    def has_seen(self, offer: Offer) -> bool:
        return signature(offer) in self.seen

    def was_skipped(self, offer: Offer) -> bool:
        return self.seen.get(signature(offer), False)

    def gaps(self) -> list[str]:
        """Return the files since the newest full one that were skipped, or never came."""
        full = self.newest("full")
        since = full.file_order if full else 0
        recent = [x for x in self.files if x.file_order >= since and not x.name.is_in_future]
        days = {load.file_date for load in recent if load.file_date}
        missing = {}
        if days:
            every_day = (min(days) + timedelta(n) for n in range((max(days) - min(days)).days))
            names = (Name(f"hathi_upd_{day:%Y%m%d}.txt.gz") for day in every_day if day not in days)
            missing = {name.order: name.text for name in names}
        for (text, _, _), is_skipped in self.seen.items():
            name = Name(text)
            was_loaded = any(load.name.identity == name.identity for load in self.loads)
            if is_skipped and name.order > since and not (was_loaded or name.is_in_future):
                missing[name.order] = text
        return [missing[order] for order in sorted(missing)]


def signature(offer: Offer) -> tuple[str, int, int]:
    return offer.name.text, offer.size, offer.modified_ns


def read_history(database: Database) -> History:
    if not database.has_staging():
        return History()
    staging, columns = database.staging, ", ".join(field.name for field in fields(Load))
    rows = database.query(f"select {columns} from {staging}.hathifiles_loads order by 1")
    loads = [Load(*row) for row in rows]
    seen = {r[:3]: bool(r[3]) for r in database.query(f"select * from {staging}.hathifiles_seen")}
    last_format_1_load = database.state("last_format_1_load")
    if last_format_1_load is None:  # A command that only reads does not upgrade.
        return History(loads, seen, last_format_1_load=len(loads))
    withdrawals = database.query(
        f"select * from {staging}.hathifiles_withdrawals where load_id <= {len(loads)}"
    )
    return History(loads, seen, dict(withdrawals), int(last_format_1_load))


def record_seen(database: Database, offer: Offer, *, is_skipped: bool = False) -> None:
    upsert = statements().upsert_into(database.is_mysql)
    database.query(
        f"{upsert} {database.staging}.hathifiles_seen values (?, ?, ?, ?)",
        [*signature(offer), is_skipped],
    )


def seen_names(history: History, name: Name) -> set[str]:
    return {text for text, _, _ in history.seen if Name(text).identity == name.identity}


def forget_copies(database: Database, history: History, name: Name) -> None:
    """Make the next run look inside this file again."""
    for text in seen_names(history, name):
        database.query(
            f"delete from {database.staging}.hathifiles_seen"
            " where file_name = ? and not is_skipped",
            [text],
        )


def record_load(
    database: Database, history: History, load: Load, withdrawn: Sequence[Load]
) -> None:
    """Mark a load finished. Its rows count once the caller's transaction commits."""
    staging = database.staging
    database.insert("hathifiles_loads", load)
    for old in withdrawn:
        database.query(
            f"insert into {staging}.hathifiles_withdrawals values (?, ?)",
            [old.load_id, load.load_id],
        )
    # Mark the file's earlier copies as skipped, so that `update` passes them over.
    for text in seen_names(history, load.name):
        database.query(
            f"update {staging}.hathifiles_seen set is_skipped = true where file_name = ?", [text]
        )
