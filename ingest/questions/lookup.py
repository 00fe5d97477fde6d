"""Find volumes by any identifier, as people type or paste it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

from ingest.engines import Database
from ingest.engines.base import Row
from ingest.questions.typed_identifiers import KINDS, repaired

SHOWN = ("htid", "title", "description", "rights_code", "open_in", "volume_url", "record_url")
COLUMNS = ("query", "matched_on", *SHOWN)
LABELLED = re.compile(
    r"(isbn|issn|lccn|oclc|record)(?:-1[03]\b)?(?: ?(?:no\b\.?|number))?[\s:#]*(.+)", re.I
)
LINKS = {
    "htid": re.compile(r"(?:hdl\.handle\.net/2027/|hathitrust\.org/cgi/.*?[?;&]id=)([^?;&#]+)"),
    "record": re.compile(r"hathitrust\.org/Record/([0-9]+)"),
    "oclc": re.compile(r"worldcat\.org/(?:.*/)?(?:oclc|title)/([0-9]+)"),
    "lccn": re.compile(r"lccn\.loc\.gov/(.+)"),
}


def readings(typed: str) -> dict[str, list[Any]]:
    """Return, for each kind that the text could be, the values to look for."""
    text = typed.strip()
    for kind, link in LINKS.items():
        if found := link.search(text):
            return {kind: values_of(kind, unquote(found[1]))}
    if labelled := LABELLED.fullmatch(text):
        kind = labelled[1].lower()
        return {
            kind: values_of(kind, repaired(kind, labelled[2]) if kind in KINDS else labelled[2])
        }
    if re.match(r"[a-zA-Z][a-zA-Z0-9]*\.", text):
        return {"htid": [text]}
    # Unlabelled digits are taken as they are, or a short number would pass for every kind.
    kinds = ["record", *KINDS] if text[:1].isdigit() else ["oclc", "lccn"]
    return {
        k: values_of(k, text if text.isdigit() or k not in KINDS else repaired(k, text))
        for k in kinds
    }


def values_of(kind: str, text: str) -> list[Any]:
    if kind == "record":
        return [int(text)] if re.fullmatch("[0-9]{1,18}", text) else []
    if kind == "htid":
        return [text]
    return KINDS[kind].values(text) + (KINDS[kind].values(text.lower()) if kind == "lccn" else [])


def rows_where(
    database: Database, table: str, columns: Sequence[str], wanted: dict[str, list[Any]]
) -> list[Row]:
    if not all(wanted.values()):
        return []
    tests, parameters = [], list[Any]()
    for key, values in wanted.items():
        marks, bound = database.any_of(values)
        tests.append(f"{key} in {marks}")
        parameters += bound
    sql = f"select {', '.join(columns)} from {table} where {' and '.join(tests)}"
    return database.query(sql, parameters)


def shown_rows(database: Database, htids: list[str]) -> list[Row]:
    """A full file is in record order, so the record numbers let DuckDB skip most of the titles."""
    records = {row[0] for row in rows_where(database, "hf", ["bib_num"], {"htid": htids})}
    return rows_where(database, "hf_access", SHOWN, {"bib_num": list(records), "htid": htids})


def look_up(database: Database, queries: Sequence[str]) -> list[Row]:
    """Return a row for each query, kind that matched and volume. All queries share each read."""
    database.use_little_memory()
    asked = {query: readings(query) for query in queries}
    htids = defaultdict(set)
    for kind in "record", *KINDS:
        table, key = ("hf", "bib_num") if kind == "record" else (f"hf_{kind}", "value")
        values = [value for kinds in asked.values() for value in kinds.get(kind, [])]
        for value, htid in rows_where(database, table, (key, "htid"), {key: values}):
            htids[kind, value].add(htid)
    for kinds in asked.values():
        htids.update({("htid", htid): {htid} for htid in kinds.get("htid", [])})

    volumes = {row[0]: row for row in shown_rows(database, list(set().union(*htids.values())))}
    return [
        (query, kind, *volumes[htid])
        for query, kinds in asked.items()
        for kind, values in kinds.items()
        for htid in sorted({htid for value in values for htid in htids[kind, value]})
        if htid in volumes
    ]
