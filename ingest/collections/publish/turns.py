"""Keep posts to a DLME site a minute apart, among all the runs that share a database.

The site saves posted records under the name of the minute, so a second post would overwrite the
first. The lock is not the database's own, which stays free while a file travels.
"""

import fcntl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ingest.collections.digests import digest
from ingest.console import say
from ingest.engines import connect
from ingest.profile import Target
from ingest.project import statements

GAP_SECONDS = 61.0
NO_NOTE, POSTING = "0 nobody", "posting"


@dataclass(frozen=True)
class Note:
    """A line of text that only the holder of a lock reads and writes."""

    text: str
    write: Callable[[str], None]
    clock: Callable[[], float]  # The same for every holder.


@dataclass
class Turn:
    writes_within: float | None = 0  # Seconds after the turn's end. None if the site saved nothing.


@contextmanager
def turn_to_post(target: Target, site: str, data_path: str) -> Iterator[Turn]:
    locked = in_file if target.settings["type"] == "duckdb" else on_server
    with locked(target, f"posts-{digest(site)[:12]}") as note:
        # A run that was killed while it posted may have ended just now.
        was_killed = note.text == POSTING
        text = f"{note.clock() + GAP_SECONDS} nobody" if was_killed else note.text or NO_NOTE
        free_at, last_poster, poster = float(text.split()[0]), text.split()[1], digest(data_path)
        # A collection may overwrite its own records, which are older.
        if last_poster != poster and (pause := free_at - note.clock()) > 0:
            say(f"Waiting {pause:.0f} s, since {site} keeps only one post of each minute.")
            time.sleep(pause)
        note.write(POSTING)
        turn = Turn()
        try:
            yield turn
        finally:
            if turn.writes_within is not None:
                text = f"{max(free_at, note.clock() + turn.writes_within + GAP_SECONDS)} {poster}"
            note.write(text)


@contextmanager
def in_file(target: Target, name: str) -> Iterator[Note]:
    from ingest.engines.duckdb import database_path
    from ingest.engines.duckdb_file import beside

    path = beside(database_path(target), f".{name}")
    with path.open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)

        def write(text: str) -> None:
            path.write_text(text)

        yield Note(path.read_text(), write, time.time)


@contextmanager
def on_server(target: Target, name: str) -> Iterator[Note]:
    with connect(target, write=False) as database:
        database.query("set session transaction read write")
        lock = statements().lock_name(database.public_name, name)
        while not database.value(f"select get_lock({lock}, 1)"):
            pass
        yield Note(
            database.state(name) or "",
            lambda text: database.set_state(name, text),
            lambda: float(database.value("select unix_timestamp(now(3))")),
        )
