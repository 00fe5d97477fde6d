"""What stands between each collection of a catalog and its publication."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import permutations

from ingest.collections.catalog import Catalog, Collection
from ingest.collections.history import Harvest, last_complete, read_harvests
from ingest.collections.mapping.checkout import Checkout
from ingest.collections.mapping.files import shared_files
from ingest.collections.mapping.shorthands import COLLECTION, collection_id, name_in_maps
from ingest.collections.transform.build import is_tested
from ingest.collections.transform.job import Job
from ingest.collections.transform.outcome import Outcome, read_outcome
from ingest.console import counted, printable
from ingest.engines import Database
from ingest.errors import IngestError

SHOWN_REASONS = 3


@dataclass
class Readiness:
    provider: str
    collection: str = ""  # Empty if the provider's file cannot be read.
    data_path: str = ""
    record_count: int = 0
    lacks: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # These stop nothing.

    def lines(self) -> Iterator[str]:
        state = "not ready" if self.lacks else f"ready, {counted(self.record_count, 'record')}"
        yield printable(f"{f'{self.provider} {self.collection}'.strip()}: {state}")
        yield from (printable(f"  lacks {lack}") for lack in self.lacks)
        yield from (printable(f"  note: {note}") for note in self.notes)


def check_providers(database: Database, catalog: Catalog, names: Iterable[str]) -> list[Readiness]:
    found = [x for name in names for x in check_provider(database, catalog, name)]
    if mapped := [x for x in found if x.record_count]:
        shared = shared_id_counts(database)
        for readiness in mapped:
            readiness.notes += [
                f"it shares {counted(count, 'id')} with {other}."
                " `publish` refuses an id that would stand for two different items."
                for other, count in sorted(shared[readiness.data_path].items())
            ]
    return found


def shared_id_counts(database: Database) -> dict[str, Counter[str]]:
    """For each data path, count the ids that it has in common with each other one."""
    holders = defaultdict(list)
    for record_id, data_path in database.query(
        "select id, data_path from (select id, data_path, count(*) over (partition by id) as uses"
        f" from {database.public}.dlme_records) as ids where uses > 1"
    ):
        holders[record_id].append(data_path)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for paths in holders.values():
        for one, other in permutations(paths, 2):
            counts[one][other] += 1
    return counts


def check_provider(database: Database, catalog: Catalog, name: str) -> Iterator[Readiness]:
    try:
        provider = catalog.provider(name)
    except IngestError as error:
        yield Readiness(name, lacks=[f"a sound catalog file: {error}"])
        return
    for collection_name in provider.collection_names():
        found = Readiness(name, collection_name)
        try:
            collection = provider.collection(collection_name)
        except IngestError as error:
            found.lacks.append(f"a sound catalog entry: {error}")
        else:
            check_collection(database, catalog, collection, found)
        yield found


def check_collection(
    database: Database, catalog: Catalog, collection: Collection, found: Readiness
) -> None:
    found.data_path = collection.data_path
    harvests = read_harvests(database, collection.data_path)
    if not (is_harvested := bool(last_complete(harvests))):
        found.lacks.append(f"a harvest: {harvest_advice(collection, harvests)}")
    elif harvests[-1].failure:
        found.notes.append(f"an older harvest is in force. The last failed: {harvests[-1].failure}")
    try:
        job = Job.read(catalog, collection)
    except IngestError as error:
        found.lacks.append(f"a sound mapping: {error}")
        return
    if checkout := shared_files(catalog).checkout:
        found.notes += absent_names(checkout, job)
    if is_harvested and not is_tested(database, job):
        found.lacks.append(
            f"a transform of its present records and rules: run `hathifiles transform {job.label}`."
        )
    elif is_harvested:
        outcome = read_outcome(database, job)
        found.record_count = outcome.written_count
        found.lacks += record_lacks(outcome)


def absent_names(checkout: Checkout, job: Job) -> Iterator[str]:
    """Either the collection is new to the site, or the site knows it by another path or id."""
    mapper, names = job.mapper, checkout.names(job.data_path)
    if not names:
        yield f"the checkout has no provider for the path {job.data_path}, so the mapping names it."
    key = collection_id(mapper.layers, mapper.reader)
    if COLLECTION not in names and not name_in_maps(key, mapper.maps.files):
        yield f"the checkout has no collection with the id {key}, so the mapping names it."


def harvest_advice(collection: Collection, harvests: list[Harvest]) -> str:
    if harvests:
        return f"the last one failed: {harvests[-1].failure}"
    return f"run `hathifiles harvest {collection.label}`."


def record_lacks(outcome: Outcome) -> list[str]:
    if outcome.faults:
        # What follows a colon is one record's own value.
        reasons = Counter(f"{x.field} {x.reason.partition(': ')[0]}" for x in outcome.faults)
        shown = "; ".join(f"{reason} ({n:,})" for reason, n in reasons.most_common(SHOWN_REASONS))
        return [f"{counted(outcome.left_out_count, 'record')}, left out because {shown}."]
    return [] if outcome.written_count else ["records: the mapping excludes them all."]
