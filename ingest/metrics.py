"""Tell a Prometheus Pushgateway how a run went, in the metrics that the Ruby loader pushes."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPException

from ingest.console import warn


@dataclass
class Run:
    started: float = field(default_factory=time.monotonic)
    records_processed: int = 0
    has_push_failed: bool = False

    def count(self, records: int) -> None:
        """Report progress, as the Ruby loader does."""
        self.records_processed += records
        if not self.has_push_failed:
            self.report(succeeded=False)

    def report(self, *, succeeded: bool) -> None:
        if gateway := os.environ.get("PUSHGATEWAY"):
            try:
                push(gateway, self, time.monotonic() - self.started, succeeded)
            except (OSError, HTTPException, ValueError) as error:
                if not self.has_push_failed:
                    warn(f"metrics did not reach $PUSHGATEWAY ({type(error).__name__}).")
                self.has_push_failed = True


@contextmanager
def reported_run() -> Iterator[Run]:
    run, succeeded = Run(), False
    run.count(0)
    try:
        yield run
        succeeded = True
    finally:
        run.report(succeeded=succeeded)


def push(gateway: str, run: Run, seconds: float, succeeded: bool) -> None:
    from prometheus_client import CollectorRegistry, Gauge, pushadd_to_gateway

    registry = CollectorRegistry()

    def gauge(name: str, meaning: str, value: float) -> None:
        Gauge(name, meaning, registry=registry).set(value)

    gauge("job_duration_seconds", "How long the last run took", seconds)
    gauge("job_records_processed", "Volumes added, changed or removed", run.records_processed)
    if succeeded:
        gauge("job_last_success", "When a run last succeeded, in Unix time", time.time())
    interval = os.environ.get("JOB_SUCCESS_INTERVAL", "")
    if interval.isdecimal():
        gauge("job_expected_success_interval", "Most seconds between successes", int(interval))
    elif interval:
        warn(f"$JOB_SUCCESS_INTERVAL is {interval!r}, not a whole number of seconds.")
    job = os.environ.get("HATHIFILES_DATABASE_JOB_NAME") or "hathifiles_database"
    group = {"instance": name} if (name := os.environ.get("JOB_NAMESPACE")) else {}
    # "Add" replaces only the metrics that are sent, so a failure leaves the last success in place.
    pushadd_to_gateway(gateway, job=job, registry=registry, grouping_key=group, timeout=10)
