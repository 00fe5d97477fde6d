"""A harvest's scratch store on disk, which keeps memory flat and the warehouse unlocked."""

import sqlite3
import threading
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from ingest.collections.digests import digest

# What is kept, by role: a record's raw form, a finding for later harvests, or a whole response.
RECORD, LOOKUP, RESPONSE = "record", "lookup", "response"
FORMER = "former"  # The key of a raw form that has been replaced, which an undo would need.
WAITING = "waiting"  # A raw form that has arrived before its turn.
LONGEST_KEPT_RESPONSE = 4_000_000


class Spool:
    """`items` are this run's, and `held` are those of the harvest or listing before it."""

    def __init__(self) -> None:
        # With no name, SQLite makes a private file that vanishes with the process.
        self.connection = sqlite3.connect("", check_same_thread=False)
        self.lock = threading.Lock()
        self.connection.executescript("""
            pragma journal_mode = off;
            create table items (number integer primary key, role, key, digest, body);
            create index by_key on items (role, key) where key <> '';
            create table held (number integer primary key, role, key, digest, body);
            create index held_by_key on held (role, key) where key <> '';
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

    def update(self, key: str, body: str) -> bool:
        """Replace a record's raw form where it stands. Return whether there was one."""
        where = "where role = ? and key = ? and key <> '' returning 1"
        sql = f"update items set digest = ?, body = ? {where}"
        return bool(self.run(sql, digest(body), body, RECORD, key))

    def restore(self, table: str, items: Iterable[tuple[Any, ...]]) -> None:
        """Take back items that the warehouse kept, with their numbers."""
        self.connection.executemany(f"insert into {table} values (?, ?, ?, ?, ?)", items)

    def find(self, role: str, key: str, table: str = "items") -> str | None:
        found = self.run(
            f"select body from {table} where role = ? and key = ? and key <> ''", role, key
        )
        return found[0][0] if found else None

    def remove(self, role: str, key: str, table: str = "items") -> None:
        self.run(f"delete from {table} where role = ? and key = ? and key <> ''", role, key)

    def forget(self, key: str) -> None:
        for table in "items", "held":
            self.remove(RECORD, key, table)

    def clear(self, role: str) -> None:
        self.run("delete from items where role = ?", role)

    def held_only(self) -> Iterator[tuple[int, str, str]]:
        """Yield the number, key and raw form of each held record that this run lacks."""
        listed = f"from items where role = '{RECORD}'"
        numbers = self.run(
            f"select number from held where role = '{RECORD}'"
            f" and digest not in (select digest {listed})"
            f" and (key = '' or key not in (select key {listed}))"
        )
        return self.one_by_one("held", numbers)

    def listed_only(self) -> Iterator[tuple[int, str, str]]:
        """Yield the same for each of this run's records that is not held, if any are."""
        numbers = self.run(
            "select number from items where role = ? and exists (select 1 from held)"
            " and key || digest not in (select key || digest from held)",
            RECORD,
        )
        return self.one_by_one("items", numbers)

    def one_by_one(self, table: str, numbers: list[Any]) -> Iterator[tuple[int, str, str]]:
        for (number,) in numbers:
            yield self.run(f"select number, key, body from {table} where number = ?", number)[0]

    def drop(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self.run("delete from items where number = ?", number)

    def hold_records(self) -> None:
        """Make this run's records the held ones, for another listing to be compared with."""
        self.run("delete from held where role = ?", RECORD)
        self.run(f"insert into held {copies('items')} order by number")

    def return_to_held(self) -> None:
        self.clear(RECORD)
        self.run(f"insert into items {copies('held')} order by number")

    def keep_held(self, numbers: Collection[int]) -> None:
        """Add held records to this run's.

        Records then get their earlier order back, since the first of a merged pair gives its id.
        """
        for number in sorted(numbers):
            self.run(f"insert into items {copies('held')} and number = ?", number)
        [(last,)] = self.run("select max(number) from items")
        self.run(
            f"insert into items {copies('items')} order by (select min(held.number) from held"
            " where held.role = items.role and held.key = items.key and held.key <> '')"
            " nulls last, number"
        )
        self.run("delete from items where role = ? and number <= ?", RECORD, last)

    def response(self, url: str) -> bytes | None:
        """Return what this run, or the failed one before it, got from an address."""
        if (text := self.find(RESPONSE, url)) is None:
            return None
        return text.encode("latin-1")

    def keep_response(self, url: str, body: bytes) -> None:
        self.remove(RESPONSE, url)
        if len(body) <= LONGEST_KEPT_RESPONSE:
            self.add(RESPONSE, url, body.decode("latin-1"))  # Any bytes, as text.


def copies(table: str) -> str:
    return f"select null, role, key, digest, body from {table} where role = '{RECORD}'"
