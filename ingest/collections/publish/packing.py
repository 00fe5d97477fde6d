"""Make a parcel from the database: of today's records, or of the file that went for review."""

from pathlib import Path

from ingest.collections.catalog import Collection
from ingest.collections.harvest.output import write_records
from ingest.collections.publish import site_records
from ingest.collections.publish.deliveries import Delivery, read_deliveries
from ingest.collections.publish.parcel import Parcel
from ingest.collections.publish.site import PRODUCTION, REVIEW
from ingest.collections.publish.store import HARVEST_FORMATS
from ingest.collections.stored import stored_records
from ingest.collections.transform.job import Job
from ingest.engines import Database
from ingest.errors import IngestError


def pack(database: Database, job: Job, ndjson: Path, *, with_harvest: bool) -> Parcel:
    parcel = Parcel(job.data_path, ndjson, job.source_digest(database))
    for form in HARVEST_FORMATS if with_harvest else ():
        with parcel.harvest(form).open("wb") as file:
            write_records(
                lambda: (x[-1] for x in stored_records(database, job.data_path)), form, file
            )
    note_withdrawn(database, parcel, REVIEW)
    return parcel


def reviewed(database: Database, collection: Collection, checksum: str) -> Delivery:
    review = read_deliveries(database, collection.data_path).get(REVIEW)
    if not (review and review.delivered_at):
        raise IngestError(
            "nothing has been sent for review. Publish it without --production first."
        )
    if not review.checksum.startswith(checksum.lower()):
        raise IngestError(f"the review site now has {review.checksum[:12]}, not {checksum}.")
    return review


def unpack(database: Database, collection: Collection, review: Delivery, folder: Path) -> Parcel:
    path = folder / collection.file_name("output", "ndjson")
    site_records.restore_file(database, collection.data_path, review.checksum, path)
    parcel = Parcel(collection.data_path, path, review.source_digest)
    if parcel.checksum != review.checksum:
        raise IngestError(
            "the kept file is not the one that was reviewed, so nothing was sent."
            " Send it for review again, with --force."
        )
    note_withdrawn(database, parcel, PRODUCTION)
    return parcel


def note_withdrawn(database: Database, parcel: Parcel, step: str) -> None:
    """A record that has moved to another collection is not withdrawn."""
    earlier = site_records.sent_ids(database, parcel.data_path, step)
    if earlier and (left := earlier - parcel.ids):
        moved = site_records.sent_by_others(database, parcel.data_path, step, left)
        parcel.withdrawn_ids = sorted(left.difference(*moved.values()))
