"""Find volumes by any identifier, as people type or paste it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

from ingest.console import say
from ingest.engines.base import Row
from ingest.questions.as_of import AsOf, require
from ingest.questions.typed_identifiers import OWN_COLUMN, READERS, marked_oclc_numbers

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
        if linked := link.search(text):
            return {kind: values_of(kind, unquote(linked[1]))}
    if labelled := LABELLED.fullmatch(text):
        kind = labelled[1].lower()
        is_record = kind == "record"
        return {
            kind: values_of(kind, labelled[2])
            if is_record
            else OWN_COLUMN[kind].values(labelled[2])
        }
    if re.match(r"[a-zA-Z][a-zA-Z0-9]*\..", text):
        return {"htid": [text]}
    if marked := marked_oclc_numbers(text):
        return {"oclc": marked}
    # Unlabelled digits get no lost zeros back, or a short number would pass for every kind.
    found = {kind: values_of(kind, text) for kind in ("record", *READERS)}
    if " " in text and (found["isbn"] or found["issn"] or found["lccn"]):
        del found["oclc"]  # The blanks are inside one number, not between several.
    return found


def values_of(kind: str, text: str) -> list[Any]:
    if kind == "record":
        return [int(text)] if re.fullmatch("[0-9]{1,18}", text) else []
    return [text] if kind == "htid" else READERS[kind](text)


def rows_where(
    tables: AsOf, table: str, columns: Sequence[str], wanted: dict[str, list[Any]]
) -> list[Row]:
    if not all(wanted.values()):
        return []
    tests, parameters = [], list[Any]()
    for key, values in wanted.items():
        marks, bound = tables.database.any_of(values)
        tests.append(f"{key} in {marks}")
        parameters += bound
    sql = f"select {', '.join(columns)} from {table} where {' and '.join(tests)}"
    return tables.database.query(tables.query(sql, [table]), parameters)


def shown_rows(tables: AsOf, htids: list[str]) -> list[Row]:
    """A full file is in record order, so the record numbers let DuckDB skip most of the titles."""
    records = {row[0] for row in rows_where(tables, "hf", ["bib_num"], {"htid": htids})}
    return rows_where(tables, "hf_access", SHOWN, {"bib_num": list(records), "htid": htids})


def follow_redirects(tables: AsOf, asked: list[dict[str, list[Any]]]) -> None:
    """Where a query names a record that was merged, look for the one that took its volumes."""
    numbers = {n for kinds in asked if kinds.keys() == {"record"} for n in kinds["record"]}
    numbers -= {row[0] for row in rows_where(tables, "hf", ["bib_num"], {"bib_num": [*numbers]})}
    if not numbers:
        return
    require(tables.database, "hf_redirects")
    columns = "old_bib_num", "new_bib_num"
    for old, new in sorted(rows_where(tables, "hf_redirects", columns, {columns[0]: [*numbers]})):
        say(f"Record {old} was merged into record {new}.")
        for kinds in asked:
            if kinds == {"record": [old]}:
                kinds["record"] = [new]


def look_up(tables: AsOf, queries: Sequence[str]) -> list[Row]:
    """Return a row for each query, kind that matched and volume. All queries share each read."""
    if not tables.day:
        tables.database.use_little_memory()
    asked = {query: readings(query) for query in queries}
    follow_redirects(tables, list(asked.values()))
    htids = defaultdict(set)
    for kind in "record", *READERS:
        table, key = ("hf", "bib_num") if kind == "record" else (f"hf_{kind}", "value")
        values = [value for kinds in asked.values() for value in kinds.get(kind, [])]
        for value, htid in rows_where(tables, table, (key, "htid"), {key: values}):
            htids[kind, value].add(htid)
    for kinds in asked.values():
        htids.update({("htid", htid): {htid} for htid in kinds.get("htid", [])})

    volumes = {row[0]: row for row in shown_rows(tables, list(set().union(*htids.values())))}
    return [
        (query, kind, *volumes[htid])
        for query, kinds in asked.items()
        for kind, values in kinds.items()
        for htid in sorted({htid for value in values for htid in htids[kind, value]})
        if htid in volumes
    ]
