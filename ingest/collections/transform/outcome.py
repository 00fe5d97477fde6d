"""What became of a collection's records."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ingest.collections.stored import whole_harvests
from ingest.collections.transform.job import Job
from ingest.console import counted
from ingest.engines import Database
from ingest.engines.base import Row
from ingest.errors import IngestError

SHOWN_TERMS = 5


@dataclass(frozen=True)
class Problem:
    record_id: str
    field: str
    reason: str
    is_on_purpose: bool
    position: int  # Among its record's problems.

    def __str__(self) -> str:
        return f"record {self.record_id!r}: {self.field} {self.reason}"


@dataclass(frozen=True)
class UnknownTerm:
    field: str
    vocabulary: str
    term: str
    record_count: int


@dataclass(frozen=True)
class Outcome:
    harvested_count: int
    written_count: int
    problems: list[Problem]
    unknown_terms: list[UnknownTerm]

    @property
    def faults(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.is_on_purpose]

    @property
    def left_out_count(self) -> int:
        return sum(fault.position == 1 for fault in self.faults)

    @property
    def excluded_count(self) -> int:
        return len(self.problems) - len(self.faults)

    def __str__(self) -> str:
        return (
            f"{self.harvested_count:,} harvested, {self.written_count:,} mapped,"
            f" {self.left_out_count:,} left out, {self.excluded_count:,} excluded on purpose"
        )

    def warnings(self) -> Iterator[str]:
        groups: dict[tuple[str, str], list[UnknownTerm]] = defaultdict(list)
        for unknown in self.unknown_terms:
            groups[unknown.field, unknown.vocabulary].append(unknown)
        for (field, vocabulary), terms in groups.items():
            shown = ", ".join(f"{x.term[:60]!r} ({x.record_count:,})" for x in terms[:SHOWN_TERMS])
            more = ", …" if len(terms) > SHOWN_TERMS else ""
            yield f"{field} has {counted(len(terms), f'unknown {vocabulary} term')}: {shown}{more}"


def read_outcome(database: Database, job: Job) -> Outcome:
    def select(columns: str, table: str, order: str) -> list[Row]:
        return database.query(
            f"select {columns} from {database.public}.{table} where data_path = ? order by {order}",
            [job.data_path],
        )

    problems = select(
        "record_id, field, reason, is_on_purpose, position",
        "dlme_problems",
        "is_on_purpose, record_id, version_key, position",
    )
    unknown = select("field, vocabulary, term, record_count", "dlme_unknown_terms", "1, 4 desc, 3")
    outcome = Outcome(
        harvested_count=whole_harvests(database, job.data_path)[-1].record_count,
        written_count=select("count(*)", "dlme_records", "1")[0][0],
        problems=[Problem(*row) for row in problems],
        unknown_terms=[UnknownTerm(*row) for row in unknown],
    )
    if outcome.harvested_count != (
        outcome.written_count + outcome.left_out_count + outcome.excluded_count
    ):
        raise IngestError(
            f"the counts do not add up ({outcome}), so nothing was written."
            " `hathifiles dbt build --selector collections --full-refresh` rebuilds the tables."
        )
    return outcome
