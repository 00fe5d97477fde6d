"""Importing this makes dbt-mysql's adapters connect through `Session`, as our commands do.

dbt-mysql itself passes on no certificate authority and no session settings. Plain dbt imports
this module through the profile types in dbt/adapters/.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import mysql.connector
from dbt.adapters import mariadb as mariadb_adapter
from dbt.adapters import mysql as mysql_adapter
from dbt.adapters.base import AdapterPlugin
from dbt.exceptions import DbtRuntimeError, FailedToConnectError
from dbt.flags import get_flags

from ingest.engines.mysql_session import Session
from ingest.errors import IngestError
from ingest.project import forget_outdated_parse

# They change what a user's own SQL means, and ours does not depend on them.
KEPT_MODES = ("ANSI_QUOTES", "PIPES_AS_CONCAT")


class Handle:
    """A connection whose cursors send their statements through the session."""

    def __init__(self, session: Session) -> None:
        # Making a cursor pings the server, and dbt asks for one for each statement.
        self.session, self.only_cursor = session, Cursor(session)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.session.connection, name)

    def cursor(self) -> "Cursor":
        return self.only_cursor


class Cursor:
    def __init__(self, session: Session) -> None:
        self.session, self.cursor = session, session.connection.cursor()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.cursor, name)

    def execute(self, sql: str, parameters: Any = None) -> None:
        self.session.execute(self.cursor, sql, parameters)


class Connections:
    @classmethod
    def open(cls, connection: Any) -> Any:
        if connection.state == "open":
            return connection
        given = connection.credentials
        options = {
            "host": given.server,
            "unix_socket": None if given.server else given.unix_socket,
            "user": given.username,
            "database": given.schema,
            **{x: getattr(given, x) for x in ("port", "password", "charset", "collation")},
            "ssl_disabled": getattr(given, "ssl_disabled", None),  # Only `mariadb` has it.
            "buffered": True,
        }
        options = {name: value for name, value in options.items() if value}
        try:
            try:
                session = Session(options, KEPT_MODES)
            except mysql.connector.ProgrammingError:  # dbt may have yet to create the database.
                session = Session({**options, "database": None}, KEPT_MODES)
        except (mysql.connector.Error, IngestError) as error:
            connection.handle, connection.state = None, "fail"
            raise FailedToConnectError(str(error)) from error
        connection.handle, connection.state = Handle(session), "open"
        return connection

    def cancel(self: Any, connection: Any) -> None:
        """At Ctrl-C, dbt-mysql would free a connection that another thread is using, and crash."""
        with suppress(DbtRuntimeError):  # It may have just ended.
            self.add_query(f"kill {connection.handle.connection_id}", auto_begin=False)


for stock in mariadb_adapter.Plugin.adapter, mysql_adapter.Plugin.adapter:
    manager = stock.ConnectionManager
    stock.ConnectionManager = type(manager.__name__, (Connections, manager), {})


def plugin(name: str, stock: Any) -> Any:
    """Return a profile type that stands for a stock one. `target.type` is still the stock name."""
    flags = get_flags()  # This is our only chance to act before plain dbt parses the project.
    forget_outdated_parse(Path(flags.PROJECT_DIR, getattr(flags, "TARGET_PATH", None) or "target"))
    adapter = type(name, (stock.adapter,), {"type": classmethod(lambda _: name)})
    return AdapterPlugin(adapter, stock.credentials, stock.include_path, [stock.adapter.type()])
