"""Say, field by field, how one NDJSON file of DLME records differs from another."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson

from ingest.collections.harvest.documents import MOST_DEPTH, BadDocument, parse_json
from ingest.collections.transform.ndjson import STAMPS
from ingest.console import counted, printable
from ingest.errors import IngestError

LONGEST_SHOWN = 150


@dataclass
class FieldChanges:
    counts: Counter[str] = field(default_factory=Counter)
    examples: list[tuple[str, Any, Any]] = field(default_factory=list)


@dataclass
class Comparison:
    example_count: int
    counts: Counter[str] = field(default_factory=Counter)
    added_ids: list[str] = field(default_factory=list)
    removed_ids: list[str] = field(default_factory=list)
    fields: dict[str, FieldChanges] = field(default_factory=lambda: defaultdict(FieldChanges))

    def note(self, record_id: str, old: dict[str, Any], new: dict[str, Any]) -> None:
        names = [x for x in old.keys() | new.keys() if x not in STAMPS and old.get(x) != new.get(x)]
        self.counts["changed" if names else "same"] += 1
        for name in names:
            changes = self.fields[name]
            kind = "gained" if name not in old else "lost" if name not in new else "changed"
            changes.counts[kind] += 1
            if len(changes.examples) < self.example_count:
                changes.examples.append((record_id, old.get(name), new.get(name)))

    def lines(self) -> Iterator[str]:
        yield (
            f"{counted(self.counts['same'], 'record')} the same,"
            f" {self.counts['changed']:,} changed,"
            f" {len(self.added_ids):,} added, {len(self.removed_ids):,} removed"
        )
        for label, ids in ("added", self.added_ids), ("removed", self.removed_ids):
            if ids:
                more = ", …" if len(ids) > self.example_count else ""
                yield printable(f"{label}: {', '.join(ids[: self.example_count])}{more}")
        for name, changes in sorted(self.fields.items()):
            counts = ", ".join(f"{kind} in {n:,}" for kind, n in sorted(changes.counts.items()))
            yield ""
            yield printable(f"{name}: {counts}")
            for record_id, old, new in changes.examples:
                yield from map(printable, [f"  {record_id}", *differing_parts(old, new)])


def compare_files(old_path: Path, new_path: Path, example_count: int) -> Comparison:
    # Lines take a fifth of the memory of parsed records.
    old_lines = {record["id"]: line for record, line in read_records(old_path)}
    comparison = Comparison(example_count)
    for record, _ in read_records(new_path):
        if line := old_lines.pop(record["id"], None):
            comparison.note(record["id"], parsed(line), record)
        else:
            comparison.added_ids.append(record["id"])
    comparison.removed_ids = list(old_lines)
    return comparison


def read_records(path: Path) -> Iterator[tuple[dict[str, Any], bytes]]:
    first_lines: dict[str, int] = {}
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not line.strip():  # dlme-transform leaves a blank line for each record it refuses.
                continue
            try:
                record = parsed(line)
                if not (isinstance(record, dict) and isinstance(record.get("id"), str)):
                    raise BadDocument("is not a record with an id")
                if (first := first_lines.setdefault(record["id"], number)) != number:
                    raise BadDocument(f"repeats the id of line {first:,}")
            except BadDocument as error:
                raise IngestError(
                    f"{path}: line {number:,} {error}. Give plain UTF-8, with one record a line."
                ) from error
            yield record, line


def parsed(line: bytes) -> Any:
    """orjson is many times as fast, but takes only strict JSON, and allows deeper nesting."""
    if line.count(b"[") + line.count(b"{") <= MOST_DEPTH:
        with suppress(orjson.JSONDecodeError):
            return orjson.loads(line)
    return parse_json(line)


def differing_parts(old: Any, new: Any) -> list[str]:
    """Show both values from a little before the first character in which they differ."""
    before, after = (json.dumps(value, ensure_ascii=False, sort_keys=True) for value in (old, new))
    same = next((i for i, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), 0)
    start = same - 30 if same > LONGEST_SHOWN / 2 else 0
    end = start + LONGEST_SHOWN
    return [
        f"    {sign} {'…' if start else ''}{text[start:end]}{'…' if text[end:] else ''}"
        for sign, text, value in (("-", before, old), ("+", after, new))
        if value is not None
    ]
