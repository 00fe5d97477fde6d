"""Make a collection's records from its raw items: read, drop repeats, filter, post-harvest step."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ingest.collections.catalog import Collection
from ingest.collections.digests import digest
from ingest.collections.harvest.client import Client
from ingest.collections.harvest.documents import BadDocument, as_list, json_text
from ingest.collections.harvest.drivers.base import Driver
from ingest.collections.harvest.post_harvest import STEPS, Record, Tools
from ingest.collections.harvest.spool import RECORD, Spool
from ingest.collections.notices import Notice
from ingest.console import counted

EXAMPLES = 3


@dataclass
class Tally:
    found_count: int = 0
    repeated_count: int = 0
    filtered_count: int = 0
    record_count: int = 0
    failures: list[Notice] = field(default_factory=list)
    problems: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def note(self, problem: str, record_id: str) -> None:
        self.problems[problem] += 1
        if record_id and len(self.examples[problem]) < EXAMPLES:
            self.examples[problem].append(repr(record_id))

    def warnings(self) -> Iterator[str]:
        for problem, count in self.problems.items():
            such_as = (
                f", such as {', '.join(self.examples[problem])}" if self.examples[problem] else ""
            )
            yield f"{counted(count, 'record')} with {problem}{such_as}"


def make_records(
    collection: Collection, spool: Spool, client: Client | None, *, keep_unfiltered: bool
) -> Tally:
    """Fill the spool's records. With `keep_unfiltered`, also keep each as it was first read."""
    tally = Tally()

    def kept(records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            if keep_unfiltered:
                spool_record(spool, record, is_final=False)
            if all(rule.keeps(record.fields) for rule in collection.filters):
                yield record
            else:
                tally.filtered_count += 1

    records = kept(first_of_each(read_items(collection, spool, tally), tally))
    if collection.post_harvest:
        step = STEPS[collection.post_harvest]
        tools = Tools(spool, client, tally.note, tally.failures)
        records = first_of_each(step(records, tools), tally)
    for record in records:
        spool_record(spool, record, is_final=True)
        tally.record_count += 1
    return tally


def read_items(collection: Collection, spool: Spool, tally: Tally) -> Iterator[Record]:
    driver, required = collection.driver, collection.driver.required_fields()
    for raw_digest, body in spool.rows("items", "digest, body", f"role = '{RECORD}'"):
        tally.found_count += 1
        record_id, fields = read_item(driver, body)
        if not record_id:
            tally.note(f"no id in {driver.id_field!r}, kept; see fields.id.name_in_dataframe", "")
        for name in required:
            if name not in fields:
                tally.note(f"no {name!r}", record_id)
        yield Record(record_id, fields, (raw_digest,), body)


def read_item(driver: Driver, body: str) -> tuple[str, dict[str, Any]]:
    fields = driver.read(body)
    if not (ids := as_list(fields.get(driver.id_field))):
        return "", fields
    if driver.id_field == "id":
        fields["id"] = ids[0]
    return str(ids[0]).strip().encode(errors="backslashreplace").decode(), fields


def identity(driver: Driver, body: str) -> str:
    """Return what tells a raw record from others, or nothing if another driver fetched it."""
    try:
        record_id, fields = read_item(driver, body)
    except (BadDocument, LookupError, TypeError, ValueError):
        return ""
    return record_id or digest(json_text(fields))


def first_of_each(records: Iterable[Record], tally: Tally) -> Iterator[Record]:
    seen = set()
    for record in records:
        if (key := record_key(record)) in seen:
            tally.repeated_count += 1
            tally.note("an id that came before", record.id)
        else:
            seen.add(key)
            yield record


def record_key(record: Record) -> str:
    return digest(record.id or record.raw_digests[0])


def spool_record(spool: Spool, record: Record, *, is_final: bool) -> None:
    # In the order of the keys, so that the order of the catalog's fields changes nothing.
    fields = json_text(dict(sorted(record.fields.items())))
    spool.run(
        "insert into records values (null, ?, ?, ?, ?, ?, ?)",
        *(
            is_final,
            record_key(record),
            record.id,
            digest(fields),
            ",".join(record.raw_digests),
            fields,
        ),
    )
