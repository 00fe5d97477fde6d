"""Spread work that Python itself must do over several processes."""

import gc
import signal
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

import loky

from ingest.workers import in_order

T = TypeVar("T")
U = TypeVar("U")

MOST_PROCESSES = 4
IDLE_SECONDS = 20  # After which a worker ends, even if its parent was killed.


def on_every_core(work: Callable[[T], U], inputs: Iterable[T], *, is_large: bool) -> Iterator[U]:
    """Small work stays in this process, since others take half a second to start."""
    count = min(loky.cpu_count(), MOST_PROCESSES)
    if count == 1 or not is_large:
        return map(work, inputs)
    return in_order(processes(count), work, inputs, lead=2 * count)


@cache
def processes(count: int) -> Any:
    """Unlike the standard library's, these never import the main script, which may be a user's."""
    return loky.ProcessPoolExecutor(count, timeout=IDLE_SECONDS, initializer=prepare_worker)


def prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to report.
    gc.set_threshold(200_000)
