"""A transformed collection, and the two files that come of it."""

from dataclasses import dataclass
from pathlib import Path

from ingest.collections.notices import read_notices
from ingest.collections.stored import whole_harvests
from ingest.collections.transform.job import Job
from ingest.collections.transform.outcome import Outcome, read_outcome
from ingest.collections.transform.report import Report
from ingest.collections.transform.written import update_ndjson
from ingest.console import counted, printable, say, warn
from ingest.engines import Database
from ingest.errors import IngestError

SHOWN_FAULTS = 50


@dataclass(frozen=True)
class Result:
    job: Job
    outcome: Outcome
    label: str  # The database's.

    @classmethod
    def read(cls, database: Database, job: Job) -> "Result":
        return cls(job, read_outcome(database, job), database.label)

    def announce(self) -> None:
        for warning in self.outcome.warnings():
            warn(printable(f"{self.job.label}: {warning}"))
        for fault in self.outcome.faults[:SHOWN_FAULTS]:
            say(printable(f"{self.job.label}: left out {fault}"))
        print(f"{self.job.label}: {self.outcome}\n  in {self.label}")

    def refuse_faults(self) -> None:
        if self.outcome.faults:
            raise IngestError(
                f"{counted(self.outcome.left_out_count, 'record')} left out, such as"
                f" {self.outcome.faults[0]}. The report and the table dlme_problems list them all."
            )

    def write_records(self, database: Database, folder: Path) -> tuple[Path, Report]:
        path = folder / self.job.collection.file_name("output", "ndjson")
        folder.mkdir(parents=True, exist_ok=True)
        findings = update_ndjson(database, self.job, path)
        harvest = whole_harvests(database, self.job.data_path)[-1]
        notices = read_notices(database, harvest.harvest_id)
        return path, Report(self.job, self.outcome, findings, notices)
