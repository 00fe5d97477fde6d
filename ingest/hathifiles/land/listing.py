"""Read HathiTrust's JSON listing of its files."""

import json
from datetime import datetime
from urllib.parse import urljoin

from ingest.errors import IngestError
from ingest.hathifiles.names import Name
from ingest.passwords import set_password_aside
from ingest.web import fetch

MOST_BYTES = 10_000_000


def read_listing(url: str) -> list[tuple[Name, int, int, str]]:
    """Return the name, size, modification time and URL of each full file and update."""
    final_url, body = fetch(url, MOST_BYTES)
    try:
        return [
            (
                name,
                int(entry["size"]),
                int(datetime.strptime(entry["modified"], "%Y-%m-%d %H:%M:%S %z").timestamp())
                * 10**9,
                set_password_aside(urljoin(final_url, entry["url"])),
            )
            for entry in json.loads(body)
            if (name := Name(entry["filename"])).date
        ]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise IngestError(
            f"{url} is not a listing of hathifiles: a JSON array of objects with a filename, size,"
            f" modified and url ({type(error).__name__}: {error}).\n"
            "Nothing was loaded. Check the address."
        ) from error
