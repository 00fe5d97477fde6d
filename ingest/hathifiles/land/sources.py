"""Find the hathifiles that a file, a folder or a listing offers."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ingest.errors import IngestError
from ingest.hathifiles.names import Name
from ingest.passwords import set_password_aside

HATHITRUST_LISTING = "https://www.hathitrust.org/files/hathifiles/hathi_file_list.json"


@dataclass(frozen=True)
class Offer:
    name: Name
    size: int
    modified_ns: int
    location: Path | str  # A string is a URL.
    is_named: bool = False  # By the user, and not found in a folder or listing.

    @property
    def partial_name(self) -> str:
        """Differs when the listing does, so that a download never resumes into another file."""
        return f"{self.name.order}-{self.size}-{self.modified_ns}.part"

    @contextmanager
    def on_disk(self, downloads: Path) -> Iterator[Path]:
        if isinstance(self.location, Path):
            yield self.location
            return
        from ingest.web import download

        path = downloads / self.partial_name
        download(self.location, path, self.size)
        try:
            yield path
        finally:
            path.unlink()


def find_offers(sources: Sequence[str]) -> list[Offer]:
    offers, default = [], set_password_aside(os.environ.get("HATHIFILES_DIR") or HATHITRUST_LISTING)
    for source in sources or [default]:
        path = Path(source)
        if source.lower().startswith(("http://", "https://")):
            found = listed_offers(source)
        elif path.is_dir():
            found = [local_offer(p) for p in path.iterdir() if Name(p.name).date and p.is_file()]
        elif path.is_file():
            found = [local_offer(path, is_named=True)]
        else:
            raise IngestError(f"{source} is not a file, a folder or a URL. Nothing was loaded.")
        if not found:
            raise IngestError(
                f"{source} holds no file named like hathi_full_20260301.txt.gz or"
                " hathi_upd_20260302.txt.gz. Nothing was loaded."
            )
        offers += found
    return offers


def local_offer(path: Path, *, is_named: bool = False) -> Offer:
    status = path.stat()
    return Offer(Name(path.name), status.st_size, status.st_mtime_ns, path, is_named)


def listed_offers(url: str) -> list[Offer]:
    from ingest.hathifiles.land.listing import read_listing

    return [Offer(*entry) for entry in read_listing(url)]
