"""Say when each collection was last harvested, with what faults, and when that last failed."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from ingest.collections.history import Harvest, last_complete, read_harvests
from ingest.collections.notices import Notice, read_notices, shown
from ingest.collections.publish.deliveries import Delivery, read_deliveries
from ingest.console import counted
from ingest.engines import Database


@dataclass(frozen=True)
class CollectionStatus:
    provider: str
    collection: str
    data_path: str
    record_count: int
    harvested_at: datetime | None  # Both in UTC.
    failed_at: datetime | None
    failure: str | None
    notices: list[Notice]
    deliveries: list[Delivery]

    def __str__(self) -> str:
        harvested = f"harvested {self.harvested_at} UTC" if self.harvested_at else "never harvested"
        failed = f"\n  last failed {self.failed_at} UTC: {self.failure}" if self.failure else ""
        records = counted(self.record_count, "record")
        details = "".join(f"\n  {line}" for line in (*shown(self.notices), *self.deliveries))
        return f"{self.provider} {self.collection}: {records}, {harvested}{failed}{details}"


def read_statuses(database: Database) -> list[CollectionStatus]:
    by_collection: dict[str, list[Harvest]] = defaultdict(list)
    for harvest in read_harvests(database):
        by_collection[harvest.data_path].append(harvest)
    statuses = []
    for data_path, harvests in sorted(by_collection.items()):
        complete = last_complete(harvests)
        failed = next((harvest for harvest in reversed(harvests) if harvest.failure), None)
        statuses.append(
            CollectionStatus(
                provider=harvests[-1].provider,
                collection=harvests[-1].collection,
                data_path=data_path,
                record_count=complete.record_count if complete else 0,
                harvested_at=complete.fetched_at if complete else None,
                failed_at=failed.ended_at if failed else None,
                failure=failed.failure if failed else None,
                notices=read_notices(database, complete.harvest_id) if complete else [],
                deliveries=list(read_deliveries(database, data_path).values()),
            )
        )
    return statuses
