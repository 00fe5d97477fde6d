"""Wait for a database that someone else is using."""

import os
import time
from collections.abc import Callable

from ingest.console import say
from ingest.errors import IngestError

POLL_SECONDS = 0.25


def wait_for(label: str, holder: Callable[[], str | None], pause: float = POLL_SECONDS) -> None:
    """Call `holder` until it names nobody, for as long as $HATHIFILES_WAIT allows."""
    seconds = os.environ.get("HATHIFILES_WAIT") or "60"
    if not seconds.isdecimal():
        raise IngestError(f"$HATHIFILES_WAIT is {seconds!r}. Set it to a whole number of seconds.")
    deadline = time.monotonic() + int(seconds)
    if who := holder():
        say(f"{label} is in use by {who}. Waiting up to {seconds} s.")
    while who:
        if time.monotonic() >= deadline:
            raise IngestError(
                f"{label} is still in use by {who} after {seconds} s.\n"
                "It was left as it is. Try again when that has ended, or raise $HATHIFILES_WAIT."
            )
        time.sleep(pause)
        who = holder()
