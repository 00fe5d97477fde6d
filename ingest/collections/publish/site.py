"""The DLME site's harvest API."""

import json
import re
import tempfile
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO
from urllib.parse import urlsplit

import orjson
import requests

from ingest import web
from ingest.collections.catalog import Collection
from ingest.collections.publish.parcel import Parcel
from ingest.collections.publish.secrets import redacted
from ingest.collections.publish.store import copy_whole
from ingest.collections.publish.turns import turn_to_post
from ingest.errors import IngestError
from ingest.profile import Target

REVIEW, PRODUCTION = "review", "production"
UPLOAD_SECONDS = 3600
ANSWER_SECONDS = 600  # The site reads the whole file before it answers.
MOST_QUOTED = 1000


class Refused(IngestError):
    """The site has saved nothing."""


class Unanswered(IngestError):
    """The site may still be reading the records, and save them later."""


@dataclass
class Site:
    step: str
    endpoint: str = field(repr=False)
    token: str = field(repr=False)
    folder: Path | None  # One that the site reads. Without it, the records go in the request.
    label: str = field(init=False)

    def __post_init__(self) -> None:
        parts = urlsplit(self.endpoint)
        self.label = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    def contents(self, collection: Collection) -> str:
        return f"{collection.file_name('output', 'ndjson')} to {self.label}"

    def send_in_turn(self, parcel: Parcel, target: Target) -> str:
        """A file in the site's folder has a name of its own, so only posted records must wait."""
        if self.folder:
            return self.send(parcel)
        with turn_to_post(target, self.label, parcel.data_path) as turn:
            try:
                return self.send(parcel)
            except Refused:
                turn.writes_within = None
                raise
            except Unanswered:
                turn.writes_within = ANSWER_SECONDS
                raise

    def send(self, parcel: Parcel) -> str:
        with tempfile.TemporaryFile() as body:
            self.write_body(parcel.ndjson, body)
            body.seek(0)
            post = partial(
                requests.post,
                self.endpoint,
                data=body,
                headers={"Content-Type": "application/json", "User-Agent": web.user_agent()},
                auth=self.authorised,  # As a header, it would yield to a ~/.netrc.
                allow_redirects=False,
                stream=True,
                timeout=(web.TIMEOUT_SECONDS, ANSWER_SECONDS),
            )
            try:
                with (
                    web.await_headers(post, UPLOAD_SECONDS + ANSWER_SECONDS) as response,
                    web.deadline(response, web.TIMEOUT_SECONDS),
                ):
                    words = own_words(next(web.chunks(response), b""))
            except (requests.RequestException, web.TransientError) as error:
                cause = re.sub(r"\?\S+", "", str(error))  # The address's query may hold a key.
                kind = Unanswered if isinstance(error, requests.ReadTimeout) else IngestError
                raise kind(f"could not reach {self.label}: {cause}") from error
        if (status := response.status_code) != requests.codes.accepted:
            kind = Unanswered if status == 504 else Refused if 300 <= status < 500 else IngestError
            raise kind(f"{self.label} answered {status}: {words}")
        return f"sent {parcel.checksum[:12]} to {self.label}, which says: {words}"

    def write_body(self, ndjson: Path, body: IO[bytes]) -> None:
        if self.folder:
            copy_whole(ndjson, self.folder / ndjson.name)
            body.write(orjson.dumps({"url": ndjson.name}))
            return
        body.write(b'{"content":"')
        with ndjson.open("rb") as lines:
            body.writelines(orjson.dumps(line.decode())[1:-1] for line in lines)
        body.write(b'"}')

    def authorised(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request


def own_words(answer: bytes) -> str:
    text = answer.decode(errors="replace")
    try:
        fields = json.loads(text)
        text = str(fields.get("error") or fields["message"])
    except (ValueError, LookupError, AttributeError):
        pass
    return redacted(" ".join(text.split()))[:MOST_QUOTED] or "nothing"
