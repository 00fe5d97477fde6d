"""Harvest one collection, and store all of the result or none of it."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ingest.collections.catalog import Collection
from ingest.collections.harvest import landing
from ingest.collections.harvest.client import Client
from ingest.collections.harvest.drivers.visit import Visit
from ingest.collections.harvest.gathering import Gathering, refuse_large_share
from ingest.collections.harvest.records import make_records
from ingest.collections.harvest.spool import RECORD, RESPONSE, Spool
from ingest.collections.history import Harvest, last_complete, now, read_harvests
from ingest.collections.notices import FAILED, REPAIRED, Notice, read_notices, shown
from ingest.console import counted, printable, say, warn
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
    allow_failures: bool = False


class Harvester:
    def __init__(self, target: Target, collection: Collection, choices: Choices) -> None:
        self.target, self.collection, self.choices = target, collection, choices
        self.limit = choices.limit or collection.record_limit
        self.is_preview = bool(self.limit) or collection.driver.is_preview
        self.label, self.spool = collection.label, Spool()
        self.notices: list[Notice] = []
        self.kept_count, started_at = 0, now()
        self.harvest = Harvest(
            0, collection.data_path, collection.provider, collection.name,
            collection.request_digest, fetched_at=started_at, ended_at=started_at,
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
                        database, self.spool, replace(self.harvest, ended_at=now()), self.notices,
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
            if self.choices.offline:
                self.restore_last_harvest()
            else:
                self.fetch(client)
            tally = make_records(
                collection, self.spool, None if self.choices.offline else client,
                keep_unfiltered=self.choices.unfiltered,
            )  # fmt: skip
        found = [*tally.failures, *client.repairs.values()]
        self.notices += sorted(found, key=lambda notice: notice.address)
        if not self.choices.allow_failures:
            refuse_large_share(tally.failures, tally.record_count)
        for problem in [*shown(self.notices), *tally.warnings()]:
            warn(printable(f"{self.label}: {problem}"))
        if not tally.found_count:
            raise IngestError("the provider gave no records.")
        self.harvest = replace(
            self.harvest,
            record_count=tally.record_count,
            found_count=tally.found_count,
            filtered_count=tally.filtered_count,
            repeated_count=tally.repeated_count,
            failed_count=self.count_of(FAILED),
        )

    def restore_last_harvest(self) -> None:
        with self.database(write=False) as database:
            last = last_complete(read_harvests(database, self.collection.data_path))
            if not last or last.request_digest != self.harvest.request_digest:
                raise IngestError(
                    "no stored harvest matches the catalog's args. Harvest it without --offline."
                )
            landing.restore(database, self.spool, last)
            self.notices = read_notices(database, last.harvest_id)
        self.harvest = replace(self.harvest, fetched_at=last.fetched_at)
        if self.limit:
            beyond = f"select number from items where role = '{RECORD}' order by 1 limit ?, -1"
            self.spool.run(f"delete from items where number in ({beyond})", self.limit)

    def fetch(self, client: Client) -> None:
        since = resumed_from = None
        if not self.is_preview:
            with self.database(write=False) as database:
                harvests = read_harvests(database, self.collection.data_path)
                since = self.hold_last_harvest(database, last_complete(harvests))
                if harvests and harvests[-1].failure and not self.choices.full:
                    resumed_from = self.resume(database, harvests[-1])
        gathering = Gathering(self.collection, self.spool, self.limit, self.choices.allow_failures)
        gathering.run(Visit(client, self.target, since), resumed_from)
        self.notices, self.kept_count = gathering.notices, gathering.kept_count

    def hold_last_harvest(self, database: Database, last: Harvest | None) -> date | None:
        """Fetch the records to fall back on. Return the day from which changes would be enough."""
        if not last:
            return None
        asks_the_same = last.request_digest == self.harvest.request_digest
        if asks_the_same or last.is_undo or not self.choices.allow_removals:
            landing.restore(database, self.spool, last, "held")
        was_whole = all(x.kind == REPAIRED for x in read_notices(database, last.harvest_id))
        is_incremental = self.collection.driver.is_incremental and not self.choices.full
        return last.fetched_at.date() if asks_the_same and was_whole and is_incremental else None

    def resume(self, database: Database, failed: Harvest) -> date | None:
        """Fetch the responses of a failed run. If it has any, return the day it began."""
        asks_the_same = failed.request_digest == self.harvest.request_digest
        if not asks_the_same or failed.fetched_at <= now() - RESUMABLE_FOR:
            return None
        landing.restore(database, self.spool, failed)
        if not self.spool.run("select 1 from items where role = ? limit 1", RESPONSE):
            return None
        say(f"{self.label}: resuming the harvest begun at {failed.fetched_at} UTC.")
        self.harvest = replace(self.harvest, fetched_at=failed.fetched_at)
        return failed.fetched_at.date()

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

    def count_of(self, kind: str) -> int:
        return sum(notice.kind == kind for notice in self.notices)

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
        unusual = {"kept as they were": self.kept_count, "repaired": self.count_of(REPAIRED)}
        counts |= {name: count for name, count in unusual.items() if count}
        return f"{self.label}: " + ", ".join(f"{count:,} {name}" for name, count in counts.items())
