"""Keep posts to a DLME site a minute apart, among all the runs that share a database.

The site saves posted records under the name of the minute, so a second post would overwrite the
first. The lock is not the database's own, which stays free while a file travels.
"""

import fcntl
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, replace

from ingest.collections.digests import digest
from ingest.console import say
from ingest.engines import connect
from ingest.profile import Target
from ingest.project import statements

GAP_SECONDS = 61.0


@dataclass(frozen=True)
class Note:
    """A line of text that only the holder of a lock reads and writes."""

    text: str
    write: Callable[[str], None]
    clock: Callable[[], float]  # The same for every holder.


@dataclass
class Turn:
    has_saved: bool = True  # Or may have.
    saves_within: float = 0  # Seconds after the turn's end.


@dataclass(frozen=True)
class LastPost:
    free_at: float = 0
    poster: str = ""
    is_under_way: bool = False

    def __str__(self) -> str:
        return json.dumps(astuple(self))


@contextmanager
def turn_to_post(target: Target, site: str, data_path: str) -> Iterator[Turn]:
    locked = in_file if target.settings["type"] == "duckdb" else on_server
    with locked(target, f"posts-{digest(site)[:12]}") as note:
        last, poster = LastPost(*json.loads(note.text or "[]")), digest(data_path)
        if last.is_under_way:  # Its run was killed, perhaps just now.
            last = LastPost(max(last.free_at, note.clock() + GAP_SECONDS))
        # A collection may overwrite its own records, which are older.
        if last.poster != poster and (pause := last.free_at - note.clock()) > 0:
            say(f"Waiting {pause:.0f} s, since {site} keeps only one post of each minute.")
            time.sleep(pause)
        note.write(str(replace(last, is_under_way=True)))
        turn = Turn()
        try:
            yield turn
        finally:
            free_at = max(last.free_at, note.clock() + turn.saves_within + GAP_SECONDS)
            note.write(str(LastPost(free_at, poster) if turn.has_saved else last))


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
