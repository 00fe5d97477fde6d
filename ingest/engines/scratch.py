"""A DuckDB on this machine, in which to work on rows from either engine."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import duckdb

from ingest.errors import IngestError


def work_database(**settings: Any) -> duckdb.DuckDBPyConnection:
    """Return a DuckDB in memory."""
    work = duckdb.connect(config=settings)
    work.execute("set enable_progress_bar = false")
    return work


@contextmanager
def scratch_database(folder: Path, outcome: str) -> Iterator[duckdb.DuckDBPyConnection]:
    """It spills to `folder`, which is then deleted. `outcome` says what a full disk leaves."""
    shutil.rmtree(folder, ignore_errors=True)
    try:
        with work_database(
            temp_directory=str(folder),
            memory_limit=os.environ.get("HATHIFILES_MEMORY") or "2GB",
            preserve_insertion_order=False,
        ) as work:
            yield work
    except duckdb.OperationalError as error:
        raise IngestError(
            f"{folder}: {str(error).splitlines()[0]}\n"
            f"{outcome} Remove the cause and repeat this command."
        ) from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def free_folder(parent: Path) -> Iterator[Path]:
    """Name a folder that no other command is using. Names recur, so a killed one's is cleared."""
    for number in count():
        with (parent / f"sort-{number}.lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            yield parent / f"sort-{number}"
            return
