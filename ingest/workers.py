"""Hand work to threads or processes, and take its results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")


def in_order(
    workers: Executor, work: Callable[[T], U], inputs: Iterable[T], lead: int
) -> Iterator[U]:
    """Work only a little way ahead, which keeps memory flat."""
    ahead: deque[Future[U]] = deque()
    try:
        for item in inputs:
            ahead.append(workers.submit(work, item))
            if len(ahead) > lead:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        for future in ahead:
            future.cancel()
