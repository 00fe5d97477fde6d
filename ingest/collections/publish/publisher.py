"""Take a collection to each destination that lacks it. The database is free while files travel."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from ingest.collections.catalog import Collection
from ingest.collections.history import now
from ingest.collections.publish import packing, site_checks, site_records
from ingest.collections.publish.deliveries import Delivery, read_deliveries, record_delivery
from ingest.collections.publish.due import due_destinations
from ingest.collections.publish.parcel import Destination, Parcel
from ingest.collections.publish.secrets import redacted
from ingest.collections.publish.site import PRODUCTION, REVIEW, Site
from ingest.collections.publish.store import Store
from ingest.collections.transform.build import build, is_tested
from ingest.collections.transform.job import Job
from ingest.collections.transform.results import Result
from ingest.console import counted, printable
from ingest.engines import Database, connect
from ingest.errors import IngestError
from ingest.profile import Target


@dataclass
class Publisher:
    target: Target
    collection: Collection
    destinations: list[Destination]
    force: bool = False
    dry_run: bool = False
    report: str = ""  # Once there is one, for the mail about a failure.

    def publish(self, job: Job, *, check_links: bool) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            with connect(self.target, write=not self.dry_run) as database:
                if self.dry_run and is_tested(database, job):
                    Result.read(database, job).refuse_faults()
                due = self.due(database, job.source_digest(database))
                if not due:
                    return
                is_for_review = any(destination.step == REVIEW for destination in due)
                if is_for_review:
                    site_checks.refuse_forgotten_checkout(database, job.data_path, force=self.force)
                ndjson, report = self.checked(database, job).write_records(database, Path(scratch))
                stores = any(isinstance(destination, Store) for destination in due)
                parcel = packing.pack(database, job, ndjson, with_harvest=stores)
                if is_for_review:
                    site_checks.refuse_taken_ids(database, parcel, REVIEW)
                    site_records.keep_file(database, parcel)
            parcel.report = report.page(check_links=check_links)
            self.send(parcel, due)

    def promote(self, checksum: str) -> None:
        """Send the file that was reviewed, whatever has been harvested or mapped since."""
        with tempfile.TemporaryDirectory() as scratch:
            with connect(self.target, write=False) as database:
                review = packing.reviewed(database, self.collection, checksum)
                if not (due := self.due(database, review.source_digest)):
                    return
                parcel = packing.unpack(database, self.collection, review, Path(scratch))
                site_checks.refuse_taken_ids(database, parcel, PRODUCTION)
            self.send(parcel, due)

    def checked(self, database: Database, job: Job) -> Result:
        build(database, [job])
        result = Result.read(database, job)
        result.announce()
        if result.outcome.faults:
            with tempfile.TemporaryDirectory() as scratch:
                _, report = result.write_records(database, Path(scratch))
            self.report = report.page(check_links=False)
        result.refuse_faults()
        if not result.outcome.written_count:
            raise IngestError("the mapping excludes every record, so nothing was sent.")
        return result

    def due(self, database: Database, source_digest: str) -> list[Destination]:
        """Return where to send, and say what is passed over."""
        path, wanted = self.collection.data_path, self.destinations
        due = wanted if self.force else due_destinations(database, path, source_digest, wanted)
        for destination in wanted:
            if destination not in due:
                self.say(destination, f"{destination.label} already has it")
            elif self.dry_run:
                self.say(destination, f"would send {destination.contents(self.collection)}")
        return [] if self.dry_run else due

    def send(self, parcel: Parcel, destinations: list[Destination]) -> None:
        failures = []
        for destination in destinations:
            try:
                if isinstance(destination, Site):
                    self.say(destination, destination.send_in_turn(parcel, self.target))
                else:
                    self.say(destination, destination.send(parcel))
                cause = ""
            except (IngestError, OSError) as error:
                cause = printable(redacted(str(error)))
                failures.append(f"{destination.step} failed: {cause}")
            if isinstance(destination, Site) and parcel.withdrawn_ids and not cause:
                count = counted(len(parcel.withdrawn_ids), "withdrawn record")
                self.say(destination, f"the API cannot delete, so remove {count} by hand:")
                print(*(f"  {printable(x)}" for x in parcel.withdrawn_ids), sep="\n")
            with connect(self.target, write=True) as database:
                record(database, parcel, destination, cause)
        if failures:
            raise IngestError(f"{'; '.join(failures)}. Repeating the command retries only that.")

    def say(self, destination: Destination, news: str) -> None:
        print(printable(f"{self.collection.label}: {destination.step}: {news}"))


def record(database: Database, parcel: Parcel, destination: Destination, failure: str) -> None:
    path, step = parcel.data_path, destination.step
    if failure:
        last = read_deliveries(database, path).get(step, Delivery(path, step))
        record_delivery(database, last.failed(failure))
        return
    if isinstance(destination, Site):
        site_records.note_ids(database, parcel, step)
    record_delivery(
        database,
        Delivery(path, step, destination.label, parcel.source_digest, parcel.checksum, now()),
    )
    if step == REVIEW:
        site_records.drop_other_files(database, parcel)
