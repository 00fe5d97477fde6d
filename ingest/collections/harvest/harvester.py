"""Harvest one collection: whole, or not at all."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from ingest.collections.catalog import Collection
from ingest.collections.harvest import landing
from ingest.collections.harvest.client import Client
from ingest.collections.harvest.drivers.base import Visit
from ingest.collections.harvest.drivers.oai import ExpiredToken
from ingest.collections.harvest.records import make_records
from ingest.collections.harvest.spool import LOOKUP, RECORD, RESPONSE, Spool
from ingest.collections.history import Harvest, last_complete, now, read_harvests
from ingest.console import counted, printable, progress_bar, say, warn
from ingest.engines import Database, connect
from ingest.errors import IngestError
from ingest.profile import Target
from ingest.web import Unavailable

RESUMABLE_FOR = timedelta(days=2)


@dataclass(frozen=True)
class Choices:
    limit: int = 0
    offline: bool = False
    full: bool = False
    unfiltered: bool = False
    allow_removals: bool = False


class Harvester:
    def __init__(self, target: Target, collection: Collection, choices: Choices) -> None:
        self.target, self.collection, self.choices = target, collection, choices
        self.limit = choices.limit or collection.record_limit
        self.is_preview = bool(self.limit) or collection.driver.is_preview
        self.label, self.spool = collection.label, Spool()
        self.started_at = now()
        self.harvest = Harvest(
            0, collection.data_path, collection.provider, collection.name,
            collection.request_digest, fetched_at=self.started_at, ended_at=self.started_at,
        )  # fmt: skip

    def run(self, write_output: Callable[[Spool], None]) -> str:
        """Return a line that reports the result."""
        with closing(self.spool):
            try:
                self.gather()
                write_output(self.spool)
                if self.is_preview:
                    return f"{self.summary()}. This was a preview, so nothing was stored."
                with self.database(write=True) as database:
                    self.harvest = landing.land_harvest(
                        database, self.spool, replace(self.harvest, ended_at=now()),
                        allow_removals=self.choices.allow_removals,
                    )  # fmt: skip
                stored = counted(self.harvest.record_count, "record")
                return f"{self.summary()}\n  {stored} now in {database.label}"
            except (IngestError, OSError, KeyboardInterrupt) as error:
                if not (self.is_preview or self.choices.offline):
                    with suppress(IngestError):  # The database may itself be the cause.
                        self.record_failure(error)
                raise

    @contextmanager
    def database(self, *, write: bool) -> Iterator[Database]:
        with connect(self.target, write=write) as database:
            database.use_little_memory()
            yield database

    def gather(self) -> None:
        collection, driver = self.collection, self.collection.driver
        key = "" if self.choices.offline else collection.api_key()
        with closing(
            Client(self.spool, collection.named_hosts, driver.wait, key, driver.key_urls())
        ) as client:
            visit = Visit(client, self.target)
            if self.choices.offline:
                self.restore_last_harvest()
            else:
                self.fetch_or_start_again(visit)
            tally = make_records(
                collection, self.spool, None if self.choices.offline else client,
                keep_unfiltered=self.choices.unfiltered,
            )  # fmt: skip
        for problem in [*visit.gone, *tally.warnings()]:
            warn(printable(f"{self.label}: {problem}"))
        if not tally.found_count:
            raise IngestError("the provider gave no records.")
        self.harvest = replace(
            self.harvest,
            record_count=tally.record_count,
            found_count=tally.found_count,
            filtered_count=tally.filtered_count,
            repeated_count=tally.repeated_count,
            failed_count=len(visit.gone),
        )

    def restore_last_harvest(self) -> None:
        with self.database(write=False) as database:
            last = last_complete(read_harvests(database, self.collection.data_path))
            if not last or last.request_digest != self.harvest.request_digest:
                raise IngestError(
                    "no stored harvest matches the catalog's args. Harvest it without --offline."
                )
            landing.restore(database, self.spool, last)
        self.harvest = replace(self.harvest, fetched_at=last.fetched_at)
        if self.limit:
            beyond = f"select number from items where role = '{RECORD}' order by 1 limit ?, -1"
            self.spool.run(f"delete from items where number in ({beyond})", self.limit)

    def fetch_or_start_again(self, visit: Visit) -> None:
        resumed = self.recall(visit, may_resume=not self.choices.full)
        try:
            self.fetch(visit)
        except ExpiredToken:
            if not resumed:
                raise
            say(f"{self.label}: the provider has forgotten where we were. Starting again.")
            self.spool.run("delete from items")
            self.harvest = replace(self.harvest, fetched_at=self.started_at)
            self.recall(visit, may_resume=False)
            self.fetch(visit)

    def recall(self, visit: Visit, *, may_resume: bool) -> bool:
        """Restore what this run builds on. Return whether that resumes a failed run."""
        if self.is_preview:
            return False
        with self.database(write=False) as database:
            harvests = read_harvests(database, self.collection.data_path)
            last, asked = last_complete(harvests), self.harvest.request_digest
            if (
                last
                and last.request_digest == asked
                and self.collection.driver.is_incremental
                and not self.choices.full
            ):
                landing.restore(database, self.spool, last)
                self.spool.clear(LOOKUP)
                visit.since = last.fetched_at.date()
            failed = harvests[-1] if harvests and harvests[-1].failure else None
            if not (
                may_resume
                and failed
                and failed.request_digest == asked
                and failed.fetched_at > now() - RESUMABLE_FOR
            ):
                return False
            landing.restore(database, self.spool, failed)
        if not self.spool.run("select 1 from items where role = ? limit 1", RESPONSE):
            return False
        say(f"{self.label}: resuming the harvest begun at {failed.fetched_at} UTC.")
        self.harvest = replace(self.harvest, fetched_at=failed.fetched_at)
        return True

    def fetch(self, visit: Visit) -> None:
        count = 0
        with progress_bar(self.label, self.limit or None, " records") as bar:
            for item in self.collection.driver.fetch(visit):
                if visit.since or item.body is None:
                    self.spool.remove(RECORD, item.key)
                if item.body is not None:
                    self.spool.add(RECORD, item.key, item.body)
                    count += 1
                    bar.update()
                if count == self.limit > 0:
                    break

    def record_failure(self, error: BaseException) -> None:
        # Responses that were themselves the cause would only bring the same failure again.
        if not isinstance(error, Unavailable | KeyboardInterrupt):
            self.spool.clear(RESPONSE)
        failed = Harvest(
            0, self.harvest.data_path, self.harvest.provider, self.harvest.collection,
            self.harvest.request_digest, self.harvest.fetched_at, now(),
            failure=printable(str(error)) or "interrupted",
        )  # fmt: skip
        with self.database(write=True) as database:
            landing.land_failure(database, self.spool, failed)

    def summary(self) -> str:
        harvest = self.harvest
        changes = {
            "new": harvest.new_count,
            "changed": harvest.changed_count,
            "withdrawn": harvest.withdrawn_count,
        }
        counts = {
            "found": harvest.found_count,
            **({} if self.is_preview else changes),
            "filtered out": harvest.filtered_count,
            "repeated": harvest.repeated_count,
            "failed": harvest.failed_count,
        }
        return f"{self.label}: " + ", ".join(f"{count:,} {name}" for name, count in counts.items())
