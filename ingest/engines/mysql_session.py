"""Connect to a server with the settings that we rely on. dbt's connections come from here too."""

import os
import re
import threading
import time
import weakref
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import mysql.connector
from mysql.connector import errorcode

from ingest.engines.waiting import wait_for
from ingest.errors import IngestError
from ingest.profile import CA_VARIABLE

NO_LIMIT, A_DAY = 2**64 - 1, 86400
# Each server has only some of these.
SETTINGS: dict[str, int | str] = {
    "sql_safe_updates": 0,
    "sql_auto_is_null": 0,
    "sql_select_limit": NO_LIMIT,
    "max_join_size": NO_LIMIT,
    "max_error_count": 64,  # Warnings are how we learn that a value was cut short.
    "group_concat_max_len": 1 << 30,
    "completion_type": "'NO_CHAIN'",
    "default_storage_engine": "InnoDB",
    "default_tmp_storage_engine": "InnoDB",
    "wait_timeout": A_DAY,  # A connection that holds our lock is idle while dbt runs.
    "net_read_timeout": 3600,
    "net_write_timeout": 3600,
    "max_statement_time": 0,
    "max_execution_time": 0,
    "idle_transaction_timeout": 0,
    "idle_readonly_transaction_timeout": 0,
    "idle_write_transaction_timeout": 0,
    "lock_wait_timeout": A_DAY,
}
LARGEST_FRAGMENT_BYTES = 16 << 20
SCHEMA_CHANGE = re.compile(
    r"(?:\s|--[^\n]*\n|/\*.*?\*/)*+(alter|create|drop|rename|truncate)\b", re.I | re.DOTALL
)
# New queries queue behind a schema change that waits, so it waits this long and then lets them in.
LOCK_SECONDS = 1

sessions: "weakref.WeakSet[Session]" = weakref.WeakSet()
# By server, since dbt connects again for each model and test.
variables: dict[tuple[str, int], dict[str, str]] = {}
retrying = threading.Lock()


class Session:
    def __init__(self, options: Mapping[str, Any], kept_modes: Collection[str] = ()) -> None:
        """`options` are the connector's. `kept_modes` are those SQL modes of the server to keep."""
        self.connection = mysql.connector.connect(**{**options, **tls_options()})
        self.id, self.label = self.connection.connection_id, f"a table on {options.get('host')}"
        self.own_cursor = self.connection.cursor(buffered=True)
        sessions.add(self)
        server = self.connection.server_host, self.connection.server_port
        found = variables[server] = variables.get(server) or self.read_variables()
        self.packet_bytes = int(found["max_allowed_packet"])

        modes = ["STRICT_ALL_TABLES", *(x for x in kept_modes if x in (found["sql_mode"] or ""))]
        settings = {name: value for name, value in SETTINGS.items() if name in found}
        settings["sql_mode"] = f"'{','.join(modes)}'"
        # Galera limits the size of what it replicates at once, so it gets a transaction in parts.
        self.fragment_bytes = 0
        if found.get("wsrep_on") == "ON":
            self.fragment_bytes = min(int(found["wsrep_max_ws_size"]) // 8, LARGEST_FRAGMENT_BYTES)
            settings["wsrep_trx_fragment_size"] = self.fragment_bytes
        listed = ", ".join(f"{name} = {value}" for name, value in settings.items())
        self.run(f"set {listed}, @is_hathifiles_session = true")
        self.run("set session transaction isolation level repeatable read")

    def read_variables(self) -> dict[str, str]:
        self.run(f"set sql_select_limit = {NO_LIMIT}, max_join_size = {NO_LIMIT}")
        wanted = (*SETTINGS, "sql_mode", "max_allowed_packet", "wsrep_on", "wsrep_max_ws_size")
        return dict(self.run(f"show variables where variable_name in {wanted}"))

    def run(self, sql: str) -> list[Any]:
        self.own_cursor.execute(sql)
        return self.own_cursor.fetchall() if self.own_cursor.description else []

    def execute(self, cursor: Any, sql: str, parameters: Sequence[Any] | None) -> None:
        if not SCHEMA_CHANGE.match(sql):
            cursor.execute(sql, parameters)
            return
        # Galera cannot replicate `create table ... select` in parts.
        in_parts = ", wsrep_trx_fragment_size = {}" if self.fragment_bytes else ""
        self.run(f"set lock_wait_timeout = {LOCK_SECONDS}{in_parts.format(0)}")
        try:
            self.change_schema(cursor, sql, parameters)
        finally:
            with suppress(mysql.connector.Error):  # The first error is the one to report.
                self.run(f"set lock_wait_timeout = {A_DAY}{in_parts.format(self.fragment_bytes)}")

    def change_schema(self, cursor: Any, sql: str, parameters: Sequence[Any] | None) -> None:
        def holder() -> str | None:
            try:
                cursor.execute(sql, parameters)
            except mysql.connector.Error as error:
                if error.errno != errorcode.ER_LOCK_WAIT_TIMEOUT:
                    raise
                return self.open_transactions()
            return None

        def holder_in_turn() -> str | None:
            """Retry one thread at a time, so that a query that joins two tables waits only once."""
            with retrying:
                time.sleep(LOCK_SECONDS)
                return holder()

        attempts = iter([holder])
        wait_for(self.label, lambda: next(attempts, holder_in_turn)(), pause=0)

    def open_transactions(self) -> str:
        """Name the connections that may hold the lock, oldest first."""
        connections = "select id, user, host from information_schema.processlist"
        try:
            found = self.run(
                f"{connections} join information_schema.innodb_trx on trx_mysql_thread_id = id"
                " order by trx_started"
            )
            advice = ""
        except mysql.connector.Error:
            found = self.run(f"{connections} order by time desc")
            advice = " (with the PROCESS privilege, other accounts' connections would be named too)"
        ours = {session.id for session in sessions}
        named = [f"connection {n} of {user}@{host}" for n, user, host in found if n not in ours]
        return (" or ".join(named[:5]) or "another connection") + advice


def tls_options() -> dict[str, Any]:
    """The connector verifies only when it is given all three. Otherwise it may not even encrypt."""
    if not (authority := os.environ.get(CA_VARIABLE)):
        return {}
    if not Path(authority).is_file():
        raise IngestError(f"${CA_VARIABLE} is {authority}, and there is no such file.")
    checks = {"ssl_verify_cert": True, "ssl_verify_identity": True, "ssl_disabled": False}
    return {"ssl_ca": authority, **checks}
