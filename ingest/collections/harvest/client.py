"""Ask a provider politely: a few requests at a time, with pauses, retries and limits."""

import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar
from urllib.parse import urljoin

import requests
from urllib3.util import parse_url

from ingest import web
from ingest.collections.harvest.addresses import GuardedAdapter
from ingest.collections.harvest.documents import BadDocument
from ingest.collections.harvest.spool import RESPONSE, Spool
from ingest.collections.parallel import in_order
from ingest.errors import IngestError
from ingest.passwords import credentials

CONNECTIONS = 6
MOST_BYTES = 64_000_000
MOST_REDIRECTS = 10

T = TypeVar("T")
U = TypeVar("U")


class Gone(web.Unavailable):
    """The provider says that there is no such thing."""


class NoRedirects(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Else requests would read a redirect's body, however long. Client follows them itself."""


class Client:
    def __init__(
        self,
        spool: Spool,
        named_hosts: Collection[str],
        wait: float,
        api_key: str,
        key_urls: Iterable[str],
    ) -> None:
        self.spool, self.wait, self.api_key = spool, wait, api_key
        self.key_origins = {origin(url) for url in key_urls}
        self.session = NoRedirects()
        self.session.headers["User-Agent"] = web.user_agent()
        for scheme in "http://", "https://":
            self.session.mount(scheme, GuardedAdapter(named_hosts, CONNECTIONS))
        self.turns, self.next_turn = threading.Lock(), 0.0
        self.closed = threading.Event()
        self.workers = ThreadPoolExecutor(CONNECTIONS)
        self.slots = threading.Semaphore(CONNECTIONS)

    def close(self) -> None:
        self.closed.set()
        self.workers.shutdown(cancel_futures=True)
        self.session.close()

    def get(
        self,
        url: str,
        parse: Callable[[bytes], T],
        most_bytes: int = MOST_BYTES,
        statuses: Collection[int] = (),
    ) -> T:
        """Return a parsed response, which has status 200 or one of `statuses`.

        One that parses is kept, for a failed harvest to resume.
        """
        saved = self.spool.response(url)
        body = saved or web.with_retries(
            url, lambda: self.fetch(url, most_bytes, statuses), self.sleep
        )
        try:
            document = parse(body)
        except BadDocument as error:
            self.spool.remove(RESPONSE, url)
            raise web.Unavailable(f"{url} {error}.") from error
        if not saved:
            self.spool.keep_response(url, body)
        return document

    def each(self, work: Callable[[T], U], inputs: Iterable[T]) -> Iterator[U]:
        """Yield results in the order of the inputs, working a little way ahead."""
        return in_order(self.workers, work, inputs, lead=3 * CONNECTIONS)

    def sleep(self, seconds: float) -> None:
        if self.closed.wait(seconds):
            raise IngestError("the harvest has ended.")

    def fetch(
        self, first_url: str, most_bytes: int, statuses: Collection[int], method: str = "GET"
    ) -> bytes:
        """Make one attempt. A limit of 0 bytes asks only whether the address answers."""
        url = first_url
        for _ in range(MOST_REDIRECTS):
            with self.slots, self.send(method, url, first_url) as response:
                if response.is_redirect:
                    url = urljoin(url, response.headers["Location"])
                    continue
                if response.status_code not in statuses:
                    self.check_status(first_url, response)
                return web.read_body(first_url, response, most_bytes) if most_bytes else b""
        raise web.Unavailable(f"{first_url} redirects over {MOST_REDIRECTS} times.")

    def send(self, method: str, url: str, first_url: str) -> requests.Response:
        while True:  # A 429 may move the turn while we wait for it.
            with self.turns:
                if (pause := self.next_turn - time.monotonic()) <= 0:
                    self.next_turn = time.monotonic() + self.wait
                    break
            self.sleep(pause)
        try:
            if not url.lower().startswith(("http://", "https://")):
                raise IngestError("only http and https are followed")
            headers = (
                {"api_key": self.api_key}
                if self.api_key and origin(url) in self.key_origins
                else {}
            )
            request = partial(
                self.session.request, method, url, headers=headers, auth=credentials(url),
                stream=True, timeout=web.TIMEOUT_SECONDS,
            )  # fmt: skip
            return web.await_headers(request, web.TIMEOUT_SECONDS)
        except (IngestError, ValueError) as error:
            route = url if url == first_url else f"{first_url}, which leads to {url}"
            raise IngestError(f"refused to fetch {route}: {error}.") from error

    def check_status(self, url: str, response: requests.Response) -> None:
        try:
            web.raise_if_transient(url, response)
        except web.TransientError as fault:
            with self.turns:  # What one request is told holds for them all.
                pause = fault.retry_after or web.FIRST_PAUSE_SECONDS * (response.status_code == 429)
                self.next_turn = max(self.next_turn, time.monotonic() + pause)
            raise
        if response.status_code != requests.codes.ok:
            kind = Gone if response.status_code in (404, 410) else web.Unavailable
            raise kind(f"{url} answered {response.status_code} {response.reason}.")


def origin(url: str) -> tuple[str | None, str | None, int | None]:
    parts = parse_url(url)
    return parts.scheme, parts.host, parts.port
