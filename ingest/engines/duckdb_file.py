"""Get a DuckDB file for writing, even while others read it.

DuckDB's own lock lets a reader keep the writer out. So when there are readers, we work on a copy
and then put it in the file's place. They keep the old data until they connect again.
"""

import fcntl
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import duckdb

from ingest.console import say, warn
from ingest.engines.waiting import POLL_SECONDS, wait_for
from ingest.errors import IngestError

# The file that this process writes, by the path of each database that it holds.
HELD: dict[Path, Path] = {}
COPY_BYTES = 8 << 20


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def connect_or_name_holder(
    path: Path, config: dict[str, Any], *, read_only: bool
) -> duckdb.DuckDBPyConnection | str:
    try:
        return duckdb.connect(path, read_only=read_only, config=config)
    except duckdb.IOException as error:
        return holder_named_in(error)


def holder_named_in(error: duckdb.IOException) -> str:
    if "Could not set lock" not in str(error):
        raise error
    process = re.search(r"held in (.*?\(PID \d+\)(?: by user [\w-]+)?)", str(error))
    return process[1] if process else "another process"


def open_for_reading(path: Path, config: dict[str, Any]) -> duckdb.DuckDBPyConnection:
    """Wait for as long as a run of ours takes, and for anyone else as $HATHIFILES_WAIT allows."""
    opened = []

    def holder() -> str | None:
        found = connect_or_name_holder(path, config, read_only=True)
        while isinstance(found, str) and wait_out_run(path):
            found = connect_or_name_holder(path, config, read_only=True)
        if isinstance(found, str):
            return found
        opened.append(found)
        return None

    wait_for(str(path), holder)
    return opened[0]


def wait_out_run(path: Path) -> bool:
    """Wait until no run of ours holds the database. Return whether one did."""
    if not is_run_active(path):
        return False
    say(f"Waiting for the run that is writing to {path}.")
    while is_run_active(path):
        time.sleep(POLL_SECONDS)
    return True


def is_run_active(path: Path) -> bool:
    try:
        with beside(path, ".lock").open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def has_only_readers(path: Path) -> bool:
    """Whether a writer would have to copy the file, and has nothing of another run's to clear.

    Call it only while this process has no connection, whose lock it would drop.
    """
    if not (path.exists() and os.access(path, os.W_OK)) or beside(path, ".lock").exists():
        return False
    with path.open("r+b") as file:
        return try_lock(file, fcntl.LOCK_SH) and not try_lock(file, fcntl.LOCK_EX)


def try_lock(file: IO[bytes], kind: int) -> bool:
    """Take the kind of lock that DuckDB takes."""
    try:
        fcntl.lockf(file, kind | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextmanager
def open_for_writing(named: Path, config: dict[str, Any]) -> Iterator[duckdb.DuckDBPyConnection]:
    path = named.resolve()
    with sole_run(path), ExitStack() as stack:
        clear_copy(path)
        opened = []

        def holder() -> str | None:
            found = connect_or_name_holder(named, config, read_only=False)
            if not isinstance(found, str):
                HELD[path] = named
                shutil.rmtree(beside(path, ".tmp"), ignore_errors=True)  # A killed run's spill.
                opened.append(stack.enter_context(found))
                return None
            # The shared lock keeps out other programs' writers, whose work the copy would lose.
            original = stack.enter_context(path.open("rb"))
            if not try_lock(original, fcntl.LOCK_SH):
                original.close()
                return f"{found}, which has opened it for writing"
            say(f"{found} is reading {path}, so this run works on a copy.")
            HELD[path] = beside(path, ".next") / named.name
            opened.append(stack.enter_context(working_copy(original, path, HELD[path], config)))
            return None

        stack.callback(HELD.pop, path, None)
        wait_for(str(path), holder)
        yield opened[0]


@contextmanager
def sole_run(path: Path) -> Iterator[None]:
    """Keep our other runs out. The lock is a separate file, so it holds across a replacement."""
    name, held = beside(path, ".lock"), []

    def holder() -> str | None:
        while True:
            lock = os.open(name, os.O_RDONLY | os.O_CREAT, 0o644)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(lock)
                return "another run"
            if os.fstat(lock).st_nlink:  # Else the run before us has just deleted it.
                held.append(lock)
                return None
            os.close(lock)

    wait_for(str(path), holder)
    try:
        yield
    finally:
        name.unlink(missing_ok=True)
        os.close(held[0])


@contextmanager
def working_copy(
    original: IO[bytes], path: Path, copy: Path, config: dict[str, Any]
) -> Iterator[duckdb.DuckDBPyConnection]:
    try:
        try:
            copy.parent.mkdir(mode=0o700)
            with copy.open("wb") as file:
                shutil.copyfileobj(original, file, COPY_BYTES)
            if beside(path, ".wal").exists():
                shutil.copy(beside(path, ".wal"), beside(copy, ".wal"))
        except OSError as error:
            raise IngestError(
                f"{path} is being read, and could not be copied: {error.strerror}.\n"
                "Nothing was changed. Make room for a copy beside it, or have its readers close it."
            ) from error
        connection, copied_at = duckdb.connect(copy, config=config), copy.stat().st_mtime_ns
        try:
            yield connection
        finally:
            # Install the copy even after an error, to keep finished loads. If this fails, it goes.
            with connection:
                with suppress(duckdb.Error):  # The checkpoint would wait for an open transaction.
                    connection.execute("rollback")
                connection.cursor().execute("force checkpoint")
            if copy.stat().st_mtime_ns != copied_at:
                put_in_place(copy, path)
    finally:
        clear_copy(path)


def put_in_place(copy: Path, path: Path) -> None:
    owner = path.stat()
    for user, group in (-1, owner.st_gid), (owner.st_uid, -1):
        try:
            os.chown(copy, user, group)
        except PermissionError:
            warn(f"only root could give the new {path} the owner and group of the old one.")
    shutil.copystat(path, copy)
    os.utime(copy)
    with copy.open("rb") as file:
        os.fsync(file.fileno())
    # The old file's log must never be replayed into the new one.
    if beside(path, ".wal").exists():
        beside(path, ".wal").replace(copy.with_name("old log"))
    copy.replace(path)


def clear_copy(path: Path) -> None:
    """Delete a leftover copy. If it was never installed, restore the original's write-ahead log."""
    folder = beside(path, ".next")
    if (folder / "old log").exists() and len(list(folder.iterdir())) > 1:
        (folder / "old log").replace(beside(path, ".wal"))
    shutil.rmtree(folder, ignore_errors=True)
