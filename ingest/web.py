"""Fetch over HTTP with time-outs, patient retries and resumable downloads."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import requests
import tenacity
from urllib3.exceptions import HTTPError, InvalidHeader
from urllib3.util import Retry

from ingest.console import progress_bar, warn
from ingest.errors import IngestError
from ingest.passwords import credentials, set_password_aside
from ingest.web_pages import is_html

ATTEMPTS = 6
FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 900
TIMEOUT_SECONDS = 60.0
LONGEST_READ_SECONDS = 900.0
# A download must bring this much in each time-out's length.
LEAST_BYTES = 1 << 20
CHUNK_BYTES = 1 << 16
TRANSIENT_STATUSES = {408, 425, 429, 500, 502, 503, 504}

FETCH_BY_HAND = (
    "Nothing from it was loaded. Check the address, or fetch the files another way and name them."
)

T = TypeVar("T")


class Unavailable(IngestError):
    """A server failed in a way that may pass, so what was fetched before is worth keeping."""


class TransientError(Exception):
    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def fetch(url: str, most_bytes: int) -> tuple[str, bytes]:
    """Return a small document that is not HTML, after the address that redirects led to."""

    def attempt() -> tuple[str, bytes]:
        with get(url, {}) as response:
            body = read_body(url, response, most_bytes)
        refuse_html(url, body)
        return set_password_aside(response.url), body

    return with_retries(url, attempt)


def read_body(url: str, response: requests.Response, most_bytes: int) -> bytes:
    body = bytearray()
    with deadline(response, LONGEST_READ_SECONDS):
        for chunk in chunks(response):
            body += chunk
            if len(body) > most_bytes:
                raise IngestError(f"{url} is over the limit of {most_bytes:,} bytes.")
    return bytes(body)


@contextmanager
def deadline(response: requests.Response, seconds: float) -> Iterator[Callable[[], None]]:
    """Hang up on a body that trickles in, which the time-out on silence would never end.

    Yields a function that starts the time again.
    """
    has_ended, is_late, started = threading.Event(), threading.Event(), [time.monotonic()]

    def watch() -> None:
        while not has_ended.wait(started[0] + seconds - time.monotonic()):
            if time.monotonic() >= started[0] + seconds:
                is_late.set()
                with suppress(OSError):  # The server may have just hung up itself.
                    connection.shutdown(socket.SHUT_RDWR)
                return

    def extend() -> None:
        started[0] = time.monotonic()

    if response.raw.isclosed():  # requests has already read it, as it does a redirect's.
        yield extend
        return
    with socket.socket(fileno=socket.dup(response.raw.fileno())) as connection:
        threading.Thread(target=watch, daemon=True).start()
        try:
            yield extend
        finally:
            has_ended.set()
            if is_late.is_set():
                raise TransientError(f"it trickled in, and took over {seconds:g} s to arrive")


def await_headers(send: Callable[[], requests.Response], seconds: float) -> requests.Response:
    """Give up on headers that trickle in. There is no socket to hang up yet, so a thread waits."""
    answer: Future[requests.Response] = Future()

    def ask() -> None:
        try:
            answer.set_result(send())
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    if wait([answer], seconds).not_done:
        raise requests.Timeout(f"its headers took over {seconds:g} s to arrive")
    return answer.result()


def chunks(response: requests.Response) -> Iterator[bytes]:
    """Stream a body, and fail if it breaks off, which the urllib3 of dbt 1.7 would overlook."""
    response.raw.enforce_content_length = True
    return response.iter_content(CHUNK_BYTES)


def download(url: str, path: Path, size: int) -> None:
    """Bring `path` up to exactly `size` bytes, going on from whatever it already holds."""
    path.touch()

    def attempt() -> None:
        # A connection that keeps breaking, but gets well further each time, uses up no attempts.
        while (before := path.stat().st_size) < size:
            enough = min(before + LEAST_BYTES, size)
            try:
                append_rest(url, path, size)
            except (requests.RequestException, HTTPError):
                if path.stat().st_size < enough:
                    raise
            if (reached := path.stat().st_size) < enough:
                raise TransientError(
                    f"it ends after {reached:,} of the {size:,} bytes that are listed"
                )

    try:
        with_retries(url, attempt)
    except BaseException:
        if not 0 < path.stat().st_size < size:
            path.unlink()
        raise


def append_rest(url: str, path: Path, size: int) -> None:
    offset = path.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={offset}-"} if offset else {})
    with get(url, headers) as response, path.open("ab") as file:
        if response.status_code == requests.codes.range_not_satisfiable:
            return
        if not response.headers.get("Content-Range", "").startswith(f"bytes {offset}-"):
            offset = file.truncate(0)
            if response.status_code == requests.codes.partial_content:
                return
        with (
            progress_bar(f"Downloading {url.rpartition('/')[2]}", size) as bar,
            deadline(response, TIMEOUT_SECONDS) as extend,
        ):
            bar.update(offset)
            # Undecoded, since some servers call a .gz file's own compression a content encoding.
            for chunk in response.raw.stream(CHUNK_BYTES, decode_content=False):
                if offset == 0:
                    refuse_html(url, chunk)
                if (offset + len(chunk)) // LEAST_BYTES > offset // LEAST_BYTES:
                    extend()
                offset += file.write(chunk)
                bar.update(len(chunk))
                if offset > size:
                    raise IngestError(
                        f"{url} is longer than the {size:,} bytes that are listed.\n"
                        "Nothing from it was loaded. Repeat this once the listing is current."
                    )


def user_agent() -> str:
    return f"hathifiles-warehouse/{version('hathifiles-warehouse')} requests/{requests.__version__}"


def get(url: str, headers: dict[str, str]) -> requests.Response:
    headers = {"User-Agent": user_agent(), **headers}
    response = await_headers(
        lambda: requests.get(
            url, headers=headers, auth=credentials(url), stream=True, timeout=TIMEOUT_SECONDS
        ),
        TIMEOUT_SECONDS,
    )
    if response.ok or response.status_code == requests.codes.range_not_satisfiable:
        return response
    response.close()
    raise_if_transient(url, response)
    raise IngestError(f"{url} answered {response.status_code} {response.reason}.\n{FETCH_BY_HAND}")


def raise_if_transient(url: str, response: requests.Response) -> None:
    """Raise for a status that is worth another try, with the pause that the server asks for."""
    if response.status_code not in TRANSIENT_STATUSES:
        return
    try:
        retry_after = Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        retry_after = 0
    if retry_after > LONGEST_PAUSE_SECONDS:
        raise Unavailable(
            f"{url} asks us to wait {retry_after:,.0f} s or more. Repeat this command then."
        )
    raise TransientError(f"it answered {response.status_code} {response.reason}", retry_after)


def refuse_html(url: str, start: bytes) -> None:
    if is_html(start):
        raise IngestError(f"{url} gave an HTML page in place of data.\n{FETCH_BY_HAND}")


def with_retries(
    url: str,
    attempt: Callable[[], T],
    sleep: Callable[[float], None] | None = None,
    attempts: int = ATTEMPTS,
) -> T:
    back_off = tenacity.wait_exponential(multiplier=FIRST_PAUSE_SECONDS)
    transient = (
        TransientError,
        HTTPError,
        requests.ConnectionError,
        requests.Timeout,
        requests.exceptions.ChunkedEncodingError,
    )

    def pause(state: tenacity.RetryCallState) -> float:
        fault = state.outcome and state.outcome.exception()
        return max(back_off(state), getattr(fault, "retry_after", 0))

    def announced_sleep(seconds: float) -> None:
        warn(f"could not fetch {url}. Trying again in {seconds:.0f} s.")
        (sleep or time.sleep)(seconds)

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(transient),
        stop=tenacity.stop_after_attempt(attempts),
        wait=pause,
        sleep=announced_sleep,
        reraise=True,
    )
    try:
        return retrying(attempt)
    except (*transient, requests.RequestException) as error:
        raise Unavailable(f"could not fetch {url}: {error}. Repeat this command later.") from error
