"""What was wrong with a provider's answers. Reading it needs none of the feed's libraries."""

from collections.abc import Iterator
from dataclasses import dataclass

from ingest.console import printable
from ingest.engines import Database
from ingest.passwords import masked

FAILED, REPAIRED, INCOMPLETE = "failed", "repaired", "incomplete"
MOST_SHOWN = 10


@dataclass(frozen=True)
class Notice:
    kind: str
    address: str
    message: str  # A sentence, which names the address too.

    @classmethod
    def of(cls, kind: str, address: str, cause: object) -> "Notice":
        """Make one that is safe to store and to print."""
        message = str(cause).removesuffix(" Repeat this command later.")
        return cls(kind, printable(masked(address)), printable(masked(message)))


def read_notices(database: Database, harvest_id: int) -> list[Notice]:
    if "collections_notices" not in database.relations(staging=True):
        return []
    rows = database.query(
        f"select kind, address, message from {database.staging}.collections_notices"
        " where harvest_id = ? order by position",
        [harvest_id],
    )
    return [Notice(*row) for row in rows]


def shown(notices: list[Notice]) -> Iterator[str]:
    """Yield a line for each of the first few of a kind."""
    for kind in INCOMPLETE, FAILED, REPAIRED:
        messages = [notice.message for notice in notices if notice.kind == kind]
        yield from (f"{kind}: {message}" for message in messages[:MOST_SHOWN])
        if rest := messages[MOST_SHOWN:]:
            yield f"{kind}: {len(rest):,} more, which `hathifiles status --json` lists."
