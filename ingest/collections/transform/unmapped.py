"""Compare the keys that a collection's records have with those that its mapping reads."""

import json
from dataclasses import dataclass
from fnmatch import fnmatchcase

from ingest.collections.mapping.keys import matching_keys
from ingest.collections.mapping.text import texts
from ingest.collections.stored import stored_records
from ingest.collections.transform.job import Job
from ingest.engines import Database


@dataclass(frozen=True)
class KeyCheck:
    unread: list[str]
    absent: list[str]
    ignored: list[str]


def check_keys(database: Database, job: Job) -> KeyCheck:
    filled: set[str] = set()
    for *_, fields in stored_records(database, job.data_path, by_id=False):
        record = json.loads(fields)
        filled.update(key for key in record.keys() - filled if texts(record[key]))
    wanted_keys = job.mapper.keys()
    found = {wanted: matching_keys(wanted, filled) for wanted in wanted_keys}
    read, patterns = set().union(*found.values()), job.mapper.ignored_keys()
    absent = [wanted for wanted, keys in found.items() if not keys]
    ignored = {
        key
        for key in filled - read
        if key in patterns or any(fnmatchcase(key, pattern) for pattern in patterns)
    }
    return KeyCheck(sorted(filled - read - ignored), sorted(absent), sorted(ignored))
