"""Land each collection's mapping, and have dbt map and test what has changed."""

import tempfile
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

import orjson

from ingest import dbt_runner
from ingest.collections.history import now
from ingest.collections.mapping.batches import map_records
from ingest.collections.stored import BATCH_ROWS, stored_records
from ingest.collections.tables import ALL_RELATIONS
from ingest.collections.transform.job import Job
from ingest.engines import Database
from ingest.engines.bulk import append_rows

MEMORY_MEGABYTES = 700
KEYS_PER_DELETE = 1000


@dataclass(frozen=True)
class StoredMapping:
    data_path: str
    mapping_digest: str
    terms_digest: str
    plan: str
    landed_at: datetime
    tested_digest: str = ""  # The source digest for which the models last passed their tests.


def build(database: Database, jobs: list[Job]) -> None:
    if not jobs:
        return
    database.use_little_memory(MEMORY_MEGABYTES)
    database.prepare()
    mappings = f"{database.staging}.collections_mappings"
    mark = f"update {mappings} set tested_digest = ? where data_path = ?"
    if not database.relations().keys() >= ALL_RELATIONS:
        database.query(f"update {mappings} set tested_digest = ''")
    due = [job for job in jobs if not is_tested(database, job)]
    if not due:
        return
    with dbt_runner.importing_dbt():
        for job in due:
            database.query(mark, ["", job.data_path])
            land_mapping(database, job)
            if database.is_mysql:
                land_rule_values(database, job)
    paths = " ".join(job.data_path for job in due)
    dbt_runner.build(database, ["--selector", "collections"], {"HATHIFILES_DATA_PATHS": paths})
    for job in due:
        database.query(mark, [job.source_digest(database), job.data_path])


def is_tested(database: Database, job: Job) -> bool:
    wanted = job.source_digest(database)
    tested = database.value(
        f"select tested_digest from {database.staging}.collections_mappings where data_path = ?",
        [job.data_path],
    )
    has_tables = database.relations().keys() >= ALL_RELATIONS
    return bool(tested == wanted and has_tables and not database.was_restored())


def land_mapping(database: Database, job: Job) -> None:
    staging, path = database.staging, [job.data_path]
    mappings, terms = f"{staging}.collections_mappings", f"{staging}.collections_terms"
    landed = database.query(f"select mapping_digest, terms_digest from {mappings}")
    if job.mapping_digest in [row[0] for row in landed]:
        return
    # Terms count once a mapping names them, so a killed run's are cleared here.
    database.query(
        f"delete from {terms} where terms_digest not in (select terms_digest from {mappings})"
    )
    if job.terms_digest not in [row[1] for row in landed]:
        append_rows(database, terms, ((job.terms_digest, *term) for term in job.terms))
    with database.transaction():
        database.query(f"delete from {staging}.collections_mapped where data_path = ?", path)
        database.insert(
            "collections_mappings",
            StoredMapping(
                job.data_path, job.mapping_digest, job.terms_digest, job.mapper.plan(), now()
            ),
            replacing=True,
        )


def land_rule_values(database: Database, job: Job) -> None:
    """Do for a server what the UDF map_record does in DuckDB."""
    table, path = f"{database.staging}.collections_mapped", job.data_path
    landed = database.query(
        f"select record_key, harvest_id from {table} where data_path = ?", [path]
    )
    outdated = set(landed)

    def is_new(record: tuple[str, str, int, str]) -> bool:
        count = len(outdated)
        outdated.discard((record[0], record[2]))
        return len(outdated) == count

    pending, plan = filter(is_new, stored_records(database, path, by_id=False)), job.mapper.plan()
    # The connection cannot write while it streams, so the results wait in a file.
    with tempfile.TemporaryFile() as waiting:
        while batch := list(islice(pending, BATCH_ROWS)):
            results = map_records(plan, [fields for *_, fields in batch])
            for (*names, _), rows in zip(batch, results, strict=True):
                waiting.write(orjson.dumps([path, *names, rows.decode()]) + b"\n")
        keys = [key for key, _ in outdated]
        for start in range(0, len(keys), KEYS_PER_DELETE):
            marks, chunk = database.any_of(keys[start : start + KEYS_PER_DELETE])
            database.query(
                f"delete from {table} where data_path = ? and record_key in {marks}", [path, *chunk]
            )
        waiting.seek(0)
        append_rows(database, table, map(orjson.loads, waiting))
