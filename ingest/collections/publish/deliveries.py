"""The record of what each step last delivered. Reading it needs none of the feed's libraries."""

from dataclasses import dataclass, replace
from datetime import datetime

from ingest.collections.history import has_tables, now
from ingest.engines import Database


@dataclass(frozen=True)
class Delivery:
    """A step's last success, and any failure since. Times are in UTC."""

    data_path: str
    step: str
    destination: str = ""
    source_digest: str = ""
    checksum: str = ""  # The SHA-256 of the NDJSON.
    delivered_at: datetime | None = None
    failure: str = ""
    failed_at: datetime | None = None

    def failed(self, cause: str) -> "Delivery":
        return replace(self, failure=cause, failed_at=now())

    def __str__(self) -> str:
        sent = f"sent {self.checksum[:12]} to {self.destination} at {self.delivered_at} UTC"
        failed = f"; failed at {self.failed_at} UTC: {self.failure}" if self.failure else ""
        return f"{self.step}: {sent if self.delivered_at else 'never sent'}{failed}"


def read_deliveries(database: Database, data_path: str) -> dict[str, Delivery]:
    if not has_tables(database):
        return {}
    rows = database.query(
        f"select * from {database.staging}.collections_deliveries"
        " where data_path = ? order by step",
        [data_path],
    )
    return {row[1]: Delivery(*row) for row in rows}


def record_delivery(database: Database, delivery: Delivery) -> None:
    database.insert("collections_deliveries", delivery, replacing=True)
