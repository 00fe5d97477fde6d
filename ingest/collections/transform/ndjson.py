"""Fold a collection's long form into the file that the DLME site loads."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import IO, Any

import orjson
import pyarrow as pa

from ingest.collections.mapping.profile import profile_fields, years_of
from ingest.collections.parallel import on_every_core
from ingest.collections.transform.findings import Findings, findings_in
from ingest.collections.transform.job import Job
from ingest.collections.transform.values import read_values
from ingest.engines import Database
from ingest.engines.base import Row
from ingest.engines.results import python_rows

STAMPS = ("dlme_source_file", "transform_timestamp", "transform_version")
LARGE_COLLECTION = 10_000


def write_ndjson(database: Database, job: Job, file: IO[bytes]) -> Findings:
    """The same records and mapping always give the same bytes.

    Return what the report needs, which spares a server reading every value again.
    """
    records = database.query(
        f"select id, changed_at from {database.public}.dlme_records where data_path = ?"
        " order by line_number",
        [job.data_path],
    )

    def chunks() -> Iterator[tuple[pa.Table, list[Row]]]:
        for rows in read_values(database, job.data_path, len(records)):
            first, last = (rows["line_number"][i].as_py() for i in (0, -1))
            yield rows, records[first - 1 : last]

    write = partial(lines_of, f"/{job.data_path}/data.json", job.mapping_digest[:7])
    findings = Findings()
    for lines, found in on_every_core(write, chunks(), is_large=len(records) > LARGE_COLLECTION):
        file.write(lines)
        findings.add(found)
    return findings


def lines_of(
    source_file: str, version: str, chunk: tuple[pa.Table, list[Row]]
) -> tuple[bytes, Findings]:
    table, records = chunk
    shapes = {name: field.shape for name, field in profile_fields().items()}
    lines, ids = [], {}
    for (record_id, changed_at), (line_number, rows) in zip(
        records, groupby(python_rows(table), itemgetter(0)), strict=True
    ):
        stamps = zip(STAMPS, (source_file, f"{changed_at} +0000", version), strict=True)
        record = {"id": record_id, **folded(rows, shapes), **dict(stamps)}
        lines.append(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
        ids[line_number] = record_id
    return b"".join(lines), findings_in(table, ids)


def folded(rows: Iterator[Row], shapes: dict[str, str]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for _, field, language, value, details in rows:
        if language:
            record.setdefault(field, {}).setdefault(language, []).append(value)
        elif (shape := shapes[field]) == "string":
            record[field] = value
        elif shape == "strings":
            record.setdefault(field, []).append(value)
        elif shape == "years":
            record.setdefault(field, []).extend(years_of(value))
        elif shape == "resource":
            record[field] = resource(value, details)
        else:
            record.setdefault(field, []).append(resource(value, details))
    return record


def resource(address: str, details: str) -> dict[str, Any]:
    return {"wr_id": address, **orjson.loads(details or "{}")}
