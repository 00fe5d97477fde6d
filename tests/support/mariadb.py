"""A throwaway MariaDB server on loopback, with an account that has rights on one database."""

import getpass
import os
import shutil
import socket
import subprocess
import time

DATABASE, USERNAME, PASSWORD = "ht", "ht_rw", "p@ss/w#rd"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert path, f"{name} is missing: install Debian's mariadb-server"
    return path


class Server:
    def __init__(self, folder, *settings):
        self.folder, self.port, self.settings = folder, free_port(), settings
        self.options = [
            "--no-defaults",
            f"--user={getpass.getuser()}",
            f"--datadir={folder / 'data'}",
            f"--tmpdir={folder}",  # A server that starts deletes others' files in a shared one.
            "--innodb-log-file-size=32M",
        ]
        install = [program("mariadb-install-db"), *self.options, "--skip-test-db"]
        subprocess.run(
            [*install, "--auth-root-authentication-method=normal"], check=True, capture_output=True
        )
        self.start()
        self.admin(f"create user {USERNAME}@'127.0.0.1' identified by '{PASSWORD}'")
        self.admin(f"grant all on {DATABASE}.* to {USERNAME}@'127.0.0.1'")

    @property
    def variables(self):
        values = {"HOST": "127.0.0.1", "PORT": str(self.port), "DATABASE": DATABASE}
        values |= {"USERNAME": USERNAME, "PASSWORD": PASSWORD}
        return {f"MARIADB_HATHIFILES_RW_{name}": value for name, value in values.items()}

    def start(self):
        import mysql.connector

        self.process = subprocess.Popen(
            [
                program("mariadbd"),
                *self.options,
                *("--bind-address=127.0.0.1", f"--port={self.port}", "--skip-name-resolve"),
                *(f"--socket={self.folder / 'socket'}", f"--log-error={self.folder / 'log'}"),
                # Not strict, and not utf8mb4: the project must not lean on a server's defaults.
                *("--sql-mode=", "--character-set-server=latin1"),
                *self.settings,
            ],
            stderr=subprocess.DEVNULL,
        )
        while True:
            assert self.process.poll() is None, (self.folder / "log").read_text()
            try:
                return self.admin("select count(*) from mysql.user")
            except mysql.connector.Error:
                time.sleep(0.1)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def connect(self):
        import mysql.connector

        return mysql.connector.connect(
            host="127.0.0.1", port=self.port, user="root", autocommit=True
        )

    def admin(self, *statements):
        with self.connect() as connection, connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
                rows = cursor.fetchall() if cursor.description else []
            return rows

    def empty(self):
        self.admin(
            *(f"drop database if exists {name}" for name in (DATABASE, "ht_staging")),
            f"create database {DATABASE}",
            "set global local_infile = on",
        )
