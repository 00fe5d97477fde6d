"""A transformed collection, and the two files that come of it."""

from dataclasses import dataclass
from pathlib import Path

from ingest.collections.transform import links
from ingest.collections.transform.job import Job
from ingest.collections.transform.ndjson import write_ndjson
from ingest.collections.transform.outcome import Outcome, read_outcome
from ingest.collections.transform.report import Findings, read_findings, report_page
from ingest.console import counted, printable, say, warn
from ingest.destination import destination
from ingest.engines import Database
from ingest.errors import IngestError

SHOWN_FAULTS = 50


@dataclass(frozen=True)
class Result:
    job: Job
    outcome: Outcome
    findings: Findings
    label: str  # The database's.

    @classmethod
    def read(cls, database: Database, job: Job) -> "Result":
        return cls(job, read_outcome(database, job), read_findings(database, job), database.label)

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

    def write_records(self, database: Database, folder: Path) -> Path:
        path = folder / self.job.collection.file_name("output", "ndjson")
        folder.mkdir(parents=True, exist_ok=True)
        with destination(str(path), force=True) as file:
            write_ndjson(database, self.job, file)
        return path

    def page(self, *, check_links: bool) -> str:
        check = links.check_links(self.job.collection, self.findings.links) if check_links else None
        if check and check.failures:
            warn(
                f"{self.job.label}: {counted(len(check.failures), 'link')} failed; see the report."
            )
        return report_page(self.job, self.outcome, self.findings, check)

    def write_report(self, folder: Path, *, check_links: bool) -> Path:
        path = folder / self.job.collection.file_name("report", "html")
        with destination(str(path), force=True) as file:
            file.write(self.page(check_links=check_links).encode())
        return path
