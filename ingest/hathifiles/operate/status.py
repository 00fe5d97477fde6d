"""Say how current the tables are."""

from dataclasses import dataclass
from datetime import date

from ingest.console import counted
from ingest.engines import Database
from ingest.hathifiles.land.history import Load, read_history
from ingest.hathifiles.operate.build import logged_load_id
from ingest.hathifiles.tables import VOLUME_TABLES


@dataclass(frozen=True)
class DatedFile:
    name: str
    date: date
    age_days: int

    def __str__(self) -> str:
        return f"{self.name}, {counted(self.age_days, 'day')} old"


@dataclass(frozen=True)
class Status:
    database: str
    # These three describe the tables, so they count only files that are built and tested.
    newest_full: DatedFile | None
    newest_update: DatedFile | None
    age_days: int | None
    gaps: list[str]
    taken_back: list[str]
    unbuilt_files: list[str]
    row_counts: dict[str, int]
    estimated_counts: list[str]
    rejected_lines: int

    def __str__(self) -> str:
        lines = {
            "Database": self.database,
            "Newest full file": self.newest_full or "none",
            "Newest update": self.newest_update or "none",
            "Gaps": ", ".join(self.gaps) or "none",
            "Taken back": ", ".join(self.taken_back) or "none",
            "Landed, not built": ", ".join(self.unbuilt_files) or "none",
            "Rejected lines": f"{self.rejected_lines:,}",
        }
        for table, count in self.row_counts.items():
            lines[table] = "about " * (table in self.estimated_counts) + counted(count, "row")
        return "\n".join(f"{label:<19}{value}" for label, value in lines.items())


def read_status(database: Database) -> Status:
    history, logged = read_history(database), logged_load_id(database)
    built = history.until(logged)
    full, update = dated(built.newest("full")), dated(built.newest("update"))
    present = database.relations()
    counts = {table: database.row_count(table) for table in VOLUME_TABLES if table in present}
    return Status(
        database=database.label,
        newest_full=full,
        newest_update=update,
        age_days=min((file.age_days for file in (full, update) if file), default=None),
        gaps=history.gaps(),
        taken_back=history.taken_back(),
        unbuilt_files=[
            "undo of " * (load.kind == "undo") + load.file_name for load in history.loads[logged:]
        ],
        row_counts={table: count for table, (count, _) in counts.items()},
        estimated_counts=[table for table, (_, is_estimate) in counts.items() if is_estimate],
        rejected_lines=sum(load.rejected_count for load in history.files),
    )


def dated(load: Load | None) -> DatedFile | None:
    if not (load and load.file_date):
        return None
    return DatedFile(load.file_name, load.file_date, (date.today() - load.file_date).days)
