"""Ask a provider politely: a few requests at a time, with pauses, retries and limits."""

import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from email.message import Message
from functools import partial
from typing import NamedTuple, TypeVar
from urllib.parse import urljoin

import requests
from urllib3.util import parse_url

from ingest import web
from ingest.collections.harvest.addresses import GuardedAdapter
from ingest.collections.harvest.documents import BadDocument, IllFormed
from ingest.collections.harvest.spool import RESPONSE, Spool
from ingest.collections.harvest.xml_repair import recoded, repaired
from ingest.collections.notices import REPAIRED, Notice
from ingest.errors import IngestError
from ingest.passwords import credentials
from ingest.workers import in_order

CONNECTIONS = 6
# More than the connections, so that a request that waits for its retry leaves them to others.
THREADS = 32
LEAD = 100  # Results that may wait in memory behind a slow one.
MOST_OUTAGES_IN_A_ROW = 50
MOST_BYTES = 64_000_000
MOST_REDIRECTS = 10

T = TypeVar("T")
U = TypeVar("U")


class Faulty(web.Unavailable):
    """The provider has answered, but with a refusal or with something that we cannot read."""

    def __init__(self, message: str, status: int = 200) -> None:
        super().__init__(message)
        self.status = status


class Gone(Faulty):
    """The provider says that there is no such thing."""


def is_outage(error: IngestError) -> bool:
    return isinstance(error, web.Unavailable) and not isinstance(error, Faulty)


class Answer(NamedTuple):
    body: bytes
    charset: str = "utf-8"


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
        self.workers = ThreadPoolExecutor(THREADS)
        self.slots = threading.Semaphore(CONNECTIONS)
        self.is_preview = False  # Then little of what is fetched ahead would be used.
        self.repairs: dict[str, Notice] = {}
        self.outage_count, self.was_told_to_wait = 0, False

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
        *,
        afresh: bool = False,
    ) -> T:
        """Return a parsed response, which has status 200 or one of `statuses`.

        One that parses is kept, for a failed harvest to resume, and used unless `afresh`.
        """
        saved = None if afresh else self.spool.response(url)
        answer = (
            Answer(saved)
            if saved
            else web.with_retries(url, lambda: self.fetch(url, most_bytes, statuses), self.sleep)
        )
        try:
            document, body = self.parsed(url, answer, parse)
        except BadDocument as error:
            self.spool.remove(RESPONSE, url)
            raise Faulty(f"{url} {error}.") from error
        if not saved:
            self.spool.keep_response(url, body)
        return document

    def parsed(self, url: str, answer: Answer, parse: Callable[[bytes], T]) -> tuple[T, bytes]:
        """Return the document, and a body that gives it without the answer's charset."""
        body = answer.body
        try:
            return parse(body), body
        except IllFormed as error:
            if (in_utf8 := recoded(body, answer.charset)) != body:
                return self.parsed(url, Answer(in_utf8), parse)
            is_xml = error.language == "XML"
            if not (mended := repaired(body) if is_xml else body.decode(errors="replace").encode()):
                raise
            document = parse(mended)
            message = f"{url} is not well-formed {error.language} ({error.fault})."
            self.repairs[url] = Notice.of(REPAIRED, url, message)
            return document, body

    def each(self, work: Callable[[T], U], inputs: Iterable[T], lead: int = LEAD) -> Iterator[U]:
        """Yield results in the order of the inputs, working some way ahead."""
        return in_order(self.workers, work, inputs, CONNECTIONS if self.is_preview else lead)

    def outcome(self, work: Callable[[], T]) -> T | IngestError:
        """Return what goes wrong with one item, unless the whole provider seems to be down."""
        try:
            result = work()
        except IngestError as error:
            self.outage_count += is_outage(error)
            if self.outage_count > MOST_OUTAGES_IN_A_ROW:
                raise
            return error
        self.outage_count = 0
        return result

    def sleep(self, seconds: float) -> None:
        if self.closed.wait(seconds):
            raise IngestError("the harvest has ended.")

    def fetch(
        self, first_url: str, most_bytes: int, statuses: Collection[int], method: str = "GET"
    ) -> Answer:
        """Make one attempt. A limit of 0 bytes asks only whether the address answers."""
        url = first_url
        for _ in range(MOST_REDIRECTS):
            with self.slots, self.send(method, url, first_url) as response:
                if response.is_redirect:
                    url = resolved(url, response.headers["Location"])
                    continue
                if response.status_code not in statuses:
                    self.check_status(first_url, response)
                body = web.read_body(first_url, response, most_bytes) if most_bytes else b""
                return Answer(body, charset_of(response))
        raise web.Unavailable(f"{first_url} redirects over {MOST_REDIRECTS} times.")

    def send(self, method: str, url: str, first_url: str) -> requests.Response:
        self.sleep(0)  # The harvest may have ended while this waited for a connection.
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
            with self.turns:
                # A 429 holds for every request, and so does a Retry-After that two in a row get.
                if response.status_code == 429 or (fault.retry_after and self.was_told_to_wait):
                    pause = fault.retry_after or web.FIRST_PAUSE_SECONDS
                    self.next_turn = max(self.next_turn, time.monotonic() + pause)
                self.was_told_to_wait = bool(fault.retry_after)
            raise
        self.was_told_to_wait = False
        if response.status_code != requests.codes.ok:
            kind = Gone if response.status_code in (404, 410) else Faulty
            raise kind(
                f"{url} answered {response.status_code} {response.reason}.", response.status_code
            )


def charset_of(response: requests.Response) -> str:
    """Not requests' own `encoding`, which is Latin-1 for any text that names none."""
    headers = Message()
    headers["Content-Type"] = response.headers.get("Content-Type", "")
    return headers.get_content_charset("utf-8")


def resolved(base_url: str, link: str) -> str:
    """A link that cannot be parsed stays as it is, to be refused when it is fetched."""
    try:
        return urljoin(base_url, link)
    except ValueError:
        return link


def origin(url: str) -> tuple[str | None, str | None, int | None]:
    parts = parse_url(url)
    return parts.scheme, parts.host, parts.port
