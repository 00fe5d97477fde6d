"""MariaDB and MySQL. Named locks keep runs apart, as macros/locking/turns.sql describes."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import mysql.connector

from ingest.engines.base import Database, Row, database_failure
from ingest.engines.mysql_session import Session
from ingest.engines.waiting import wait_for
from ingest.errors import IngestError
from ingest.profile import Target
from ingest.project import statements

EXACT_COUNT_LIMIT = 200_000


class MySQL(Database):
    is_mysql = True

    def __init__(self, target: Target, *, is_helper: bool = False) -> None:
        settings = target.settings
        self.target, self.is_helper = target, is_helper
        self.public_name = settings["schema"]
        self.staging_name = os.environ.get("HATHIFILES_STAGING_DATABASE") or self.public_name
        self.public, self.staging = f"`{self.public_name}`", f"`{self.staging_name}`"
        self.label = f"{self.public_name} on {settings['server']}:{settings['port']}"

    def open(self, *, write: bool) -> Any:
        settings = self.target.settings
        # The server may ask for any file by name, so confine it to the folder that we upload from.
        uploads = {"allow_local_infile_in_path": str(self.work_folder)} if write else {}
        if not str(settings["port"]).isdecimal():
            raise IngestError(f"the port is {settings['port']!r}, which is not a number.")
        self.options = {
            "host": settings["server"],
            "port": int(settings["port"]),
            "user": settings["username"],
            "password": settings["password"],
            "database": self.public_name,
            "charset": settings["charset"],
            "collation": settings["collation"],
            "autocommit": True,
            "connection_timeout": 20,
            "client_flags": [-mysql.connector.ClientFlag.MULTI_STATEMENTS],
        }
        self.session = Session(self.options | uploads)
        self.connection = self.session.connection
        return self.connection

    @contextmanager
    def helper(self) -> Iterator["MySQL"]:
        """Open a second writing connection. Should we be killed, its lock delays the next run."""
        helper = MySQL(self.target, is_helper=True)
        with closing(helper.open(write=True)):
            helper.query(f"select get_lock({statements().lock_name(self.public_name, 0)}, 0)")
            yield helper

    def execute(self, sql: str, parameters: Sequence[Any] = (), *, raw: bool = False) -> Any:
        """Run one statement, and return the cursor from which its rows stream."""
        self.cursor = self.connection.cursor(raw=raw)
        sql = sql.replace("?", "%s") if parameters else sql
        self.session.execute(self.cursor, sql, tuple(parameters))
        return self.cursor

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> list[Row]:
        self.execute(sql, parameters)
        return self.cursor.fetchall() if self.cursor.description else []

    def column_names(self) -> list[str]:
        return list(self.cursor.column_names)

    def relations(self, *, staging: bool = False) -> dict[str, bool]:
        owners = statements().relation_owners(self.staging_name if staging else self.public_name)
        return {name: bool(is_view) for name, is_view, is_ours in self.query(owners) if is_ours}

    def foreign_relations(self) -> set[str]:
        owners = self.query(statements().relation_owners(self.public_name))
        return {name for name, _, is_ours in owners if not is_ours}

    def row_count(self, table: str) -> tuple[int, bool]:
        """InnoDB counts by reading the whole table, so take its estimate for a large one."""
        estimate = self.value(
            "select table_rows from information_schema.tables"
            " where table_schema = ? and table_name = ?",
            [self.public_name, table],
        )
        if estimate > EXACT_COUNT_LIMIT:
            return estimate, True
        return self.value(f"select count(*) from {self.public}.{table}"), False

    def dbt_variables(self) -> dict[str, str]:
        return {"HATHIFILES_HOLDS_RUN_LOCK": "1"}

    def lock(self) -> None:
        name = statements().run_lock_name(self.public_name)
        self.wait_while(f"select if(get_lock({name}, 0), null, coalesce(is_used_lock({name}), -1))")
        self.wait_while(statements().busy_connection(self.public_name))

    def prepare(self) -> None:
        super().prepare()
        # Stop any plain dbt run that was between two nodes, and let its last one end.
        self.set_state("run", "")
        self.wait_while(statements().busy_connection(self.public_name))

    def wait_while(self, holding_connection: str) -> None:
        def holder() -> str | None:
            connection_id = self.value(holding_connection)
            return connection_id and f"another run (server connection {connection_id})"

        wait_for(self.label, holder)


@contextmanager
def open_database(target: Target, *, write: bool) -> Iterator[Database]:
    database = MySQL(target)
    try:
        connection = database.open(write=write)
    except mysql.connector.Error as error:
        raise IngestError(
            f"cannot connect to {database.label}: {error.msg}. Check MARIADB_HATHIFILES_RW_*."
        ) from None
    try:
        with closing(connection):
            if write:
                database.lock()
            else:
                database.query("set session transaction read only")
            yield database
    except mysql.connector.Error as error:
        raise database_failure(database.label, error.msg, write=write) from error
