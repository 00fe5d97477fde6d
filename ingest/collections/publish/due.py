"""Whether a collection's later steps have anything to do."""

from ingest.collections.publish.deliveries import read_deliveries
from ingest.collections.publish.parcel import Destination
from ingest.collections.transform.build import is_tested
from ingest.collections.transform.job import Job
from ingest.collections.transform.outcome import read_outcome
from ingest.engines import Database


def due_destinations(
    database: Database, data_path: str, source_digest: str, destinations: list[Destination]
) -> list[Destination]:
    done = {
        (x.step, x.destination)
        for x in read_deliveries(database, data_path).values()
        if x.source_digest == source_digest and not x.failure
    }
    return [x for x in destinations if (x.step, x.label) not in done]


def due_steps(database: Database, job: Job, destinations: list[Destination]) -> list[str]:
    has_passed = is_tested(database, job) and not read_outcome(database, job).faults
    due = due_destinations(database, job.data_path, job.source_digest(database), destinations)
    return ["transform"] * (not has_passed) + [destination.step for destination in due]
