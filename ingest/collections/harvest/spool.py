"""A harvest's scratch store on disk, which keeps memory flat and the warehouse unlocked."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from typing import Any

from ingest.collections.digests import digest

# What is kept, by role: a record's raw form, a post-harvest step's finding, or a whole response.
RECORD, LOOKUP, RESPONSE = "record", "lookup", "response"
LONGEST_KEPT_RESPONSE = 4_000_000


class Spool:
    def __init__(self) -> None:
        # With no name, SQLite makes a private file that vanishes with the process.
        self.connection = sqlite3.connect("", check_same_thread=False)
        self.lock = threading.Lock()
        self.connection.executescript("""
            pragma journal_mode = off;
            create table items (number integer primary key, role, key, digest, body);
            create index by_key on items (role, key) where key <> '';
            create table records (
                number integer primary key, is_final, key, id, fields_digest, raw_digests, fields
            );
        """)

    def close(self) -> None:
        self.connection.close()

    def run(self, sql: str, *parameters: Any) -> list[Any]:
        with self.lock:
            return self.connection.execute(sql, parameters).fetchall()

    def rows(self, table: str, columns: str, condition: str) -> Iterator[Any]:
        """Stream rows in their order, while other rows may be added."""
        after = 0
        while page := self.run(
            f"select number, {columns} from {table} where number > ? and {condition}"
            " order by number limit 100",
            after,
        ):
            yield from (row[1:] for row in page)
            after = page[-1][0]

    def records(self, *, is_final: bool) -> Iterator[str]:
        return (fields for (fields,) in self.rows("records", "fields", f"is_final = {is_final}"))

    def add(self, role: str, key: str, body: str) -> None:
        self.run("insert into items values (null, ?, ?, ?, ?)", role, key, digest(body), body)

    def restore(self, items: Iterable[tuple[Any, ...]]) -> None:
        """Take back items that the warehouse kept, with their numbers."""
        self.connection.executemany("insert into items values (?, ?, ?, ?, ?)", items)

    def find(self, role: str, key: str) -> str | None:
        found = self.run(
            "select body from items where role = ? and key = ? and key <> ''", role, key
        )
        return found[0][0] if found else None

    def remove(self, role: str, key: str) -> None:
        self.run("delete from items where role = ? and key = ? and key <> ''", role, key)

    def clear(self, role: str) -> None:
        self.run("delete from items where role = ?", role)

    def response(self, url: str) -> bytes | None:
        """Return what this run, or the failed one before it, got from an address."""
        if (text := self.find(RESPONSE, url)) is None:
            return None
        return text.encode("latin-1")

    def keep_response(self, url: str, body: bytes) -> None:
        if len(body) <= LONGEST_KEPT_RESPONSE:
            self.add(RESPONSE, url, body.decode("latin-1"))  # Any bytes, as text.
