"""Run a stored mapping on many records: as a UDF in DuckDB, and while landing for a server."""

import json
from functools import lru_cache, partial

import orjson

from ingest.collections.mapping.mapper import Mapper
from ingest.collections.parallel import on_every_core

CHUNK_RECORDS = 128
LARGE_BATCH = 1500

compiled = lru_cache(16)(Mapper.from_plan)


def map_records(plan: str, records: list[str]) -> list[bytes]:
    """Take each record's fields as JSON, and return its rows of the long form as JSON."""
    chunks = (records[i : i + CHUNK_RECORDS] for i in range(0, len(records), CHUNK_RECORDS))
    results = on_every_core(partial(map_chunk, plan), chunks, is_large=len(records) >= LARGE_BATCH)
    return [rows for result in results for rows in result]


def map_chunk(plan: str, records: list[str]) -> list[bytes]:
    mapper = compiled(plan)
    # orjson would refuse to read half of a surrogate pair, which a provider may send.
    # A server stores the rows faster when they come nearly in the order of its key.
    return [orjson.dumps(sorted(mapper.rows(json.loads(record)))) for record in records]
