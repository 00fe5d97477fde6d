"""What every engine offers, and the parts that are the same on all of them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ingest.errors import IngestError
from ingest.profile import Target
from ingest.project import statements, work_folder

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Row = tuple[Any, ...]


class Database(ABC):
    target: Target
    label: str  # Names the database to the user.
    is_mysql: bool
    public_name: str  # The two schemas.
    staging_name: str
    public: str  # The same, as SQL.
    staging: str

    @abstractmethod
    def query(self, sql: str, parameters: Sequence[Any] = ()) -> list[Row]:
        """Run one statement, with `?` for each parameter, and return its rows."""

    @abstractmethod
    def column_names(self) -> list[str]:
        """Return the column names of the last query."""

    @abstractmethod
    def relations(self, *, staging: bool = False) -> dict[str, bool]:
        """Return the names of our tables and views in a schema, and whether each is a view."""

    def foreign_relations(self) -> set[str]:
        """Return the public tables and views that others made. Only a server has any."""
        return set()

    @abstractmethod
    def row_count(self, table: str) -> tuple[int, bool]:
        """Return a public table's size at once, and whether that is only an estimate."""

    @abstractmethod
    def dbt_variables(self) -> dict[str, str]:
        """Return the environment in which dbt shares our hold on the database."""

    @cached_property
    def work_folder(self) -> Path:
        return work_folder(self.label)

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        rows = self.query(sql, parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit at the end. A failure ends the run, and closing the connection rolls back."""
        self.query("begin")
        yield
        self.query("commit")

    def insert(
        self, staging_table: str, record: "DataclassInstance", *, replacing: bool = False
    ) -> None:
        values = asdict(record)
        columns, marks = ", ".join(values), ", ".join("?" * len(values))
        verb = statements().upsert_into(self.is_mysql) if replacing else "insert into"
        self.query(
            f"{verb} {self.staging}.{staging_table} ({columns}) values ({marks})",
            [*values.values()],
        )

    def use_little_memory(self, megabytes: int = 400) -> None:  # noqa: B027  (A server minds its own.)
        """For work that reads or writes each row once, where a large cache only costs time."""

    def any_of(self, values: Sequence[Any]) -> tuple[str, Sequence[Any]]:
        """Return the SQL that follows `in`, and its parameters."""
        return f"({', '.join('?' * len(values))})", values

    def drop(self, built: Collection[str], staged: Collection[str]) -> None:
        """Drop what is ours among dbt's relations, with any half-built copies, and staging's."""
        found = {
            f"{self.public}.{name}": is_view
            for name, is_view in self.relations().items()
            if re.sub("__dbt_(tmp|backup)$", "", name) in built
        } | {f"{self.staging}.{x}": False for x in self.relations(staging=True) if x in staged}
        with self.transaction():
            # Tables first: an open transaction that blocks a view blocks its tables too.
            for kind in "table", "view":
                names = [name for name, is_view in found.items() if is_view == (kind == "view")]
                # A server commits at each drop, so there one statement must take all.
                for listed in [", ".join(names)] if self.is_mysql and names else names:
                    self.query(f"drop {kind} {listed}")

    def has_table(self, schema: str, name: str) -> bool:
        found = "from information_schema.tables where table_schema = ? and table_name = ?"
        return bool(self.value(f"select count(*) {found}", [schema, name]))

    def state(self, name: str) -> str | None:
        if not self.has_table(self.staging_name, "hathifiles_state"):
            return None
        value: str | None = self.value(
            f"select value from {self.staging}.hathifiles_state where name = ?", [name]
        )
        return value

    def set_state(self, name: str, value: str) -> None:
        self.query(statements().set_state(self.staging, self.is_mysql, name, value))

    def was_restored(self) -> bool:
        """Whether staging is from before the last dbt run, as notice_restore.sql describes."""
        if not self.has_table(self.public_name, "int_runs__last"):
            return False
        last_run = self.value(f"select run_id from {self.public}.int_runs__last")
        return last_run not in (None, self.state("last_run"))

    def check_format(self) -> None:
        found = self.state("format_version")
        if found and int(found) > int(statements().format_version()):
            raise IngestError(f"{self.label}: {statements().newer_format_message(found)}")

    def has_staging(self) -> bool:
        return self.state("format_version") is not None

    def prepare(self) -> None:
        """Make the staging tables, or bring them up to today's format."""
        if self.state("format_version") == statements().format_version():
            return
        if self.staging != self.public:
            self.query(f"create schema if not exists {self.staging}")
        for statement in statements().staging_ddl(self.staging, self.is_mysql).split(";"):
            self.query(statement)


def database_failure(label: str, message: str, *, write: bool) -> IngestError:
    advice = "\nFinished loads are safe. Remove the cause and repeat this command." if write else ""
    return IngestError(f"{label}: {message.strip()}{advice}")
