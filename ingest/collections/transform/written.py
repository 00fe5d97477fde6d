"""Write a collection's NDJSON file, unless it already holds what would be written."""

import hashlib
import pickle
from pathlib import Path

from ingest.collections.digests import digest
from ingest.collections.transform.findings import Findings
from ingest.collections.transform.job import Job, contents
from ingest.collections.transform.ndjson import write_ndjson
from ingest.destination import destination
from ingest.engines import Database


def update_ndjson(database: Database, job: Job, path: Path) -> Findings:
    """A note in our private folder keeps the findings, under the stamp of the last file written."""
    note = database.work_folder / f"findings-{digest(job.data_path)}.pickle"
    if note.exists():
        with note.open("rb") as kept:
            if kept.readline() == stamp(database, job, path):
                findings: Findings = pickle.load(kept)
                return findings
    with destination(str(path), force=True) as file:
        findings = write_ndjson(database, job, file)
    if path.is_file():
        with destination(str(note), force=True) as file:
            file.write(stamp(database, job, path))
            pickle.dump(findings, file)
    return findings


def stamp(database: Database, job: Job, path: Path) -> bytes:
    """Stands for a file's bytes, the tables as the last dbt run left them, and this code."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    code = digest("".join(contents(Path(__file__).parent.glob("*.py"))))
    return f"{checksum} {database.state('last_run')} {job.mapping_digest} {code}\n".encode()
