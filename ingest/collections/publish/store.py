"""Keep a collection's newest files, and a dated copy of each that changed. Nothing is deleted."""

import re
import shutil
from abc import ABC, abstractmethod
from datetime import datetime, timedelta
from pathlib import Path

from ingest.collections.catalog import Collection
from ingest.collections.history import now
from ingest.collections.publish.parcel import Parcel, checksum_of
from ingest.destination import destination

HARVEST_FORMATS = ("json", "csv")
STAMP = "%Y%m%d%H%M%S"


class Store(ABC):
    step: str
    label: str
    newest = archive = ""  # The folders, under the root, of the newest and of the dated files.

    @abstractmethod
    def names(self, folder: str) -> list[str]: ...

    @abstractmethod
    def checksum(self, key: str) -> str: ...

    @abstractmethod
    def put(self, key: str, path: Path, checksum: str) -> None: ...

    def contents(self, collection: Collection) -> str:
        files = f"data.json, data.csv and {collection.file_name('output', 'ndjson')}"
        return f"{files} to {self.label.removesuffix('/')}/{self.newest}{collection.data_path}/"

    def send(self, parcel: Parcel) -> str:
        archive = f"{self.archive}{parcel.data_path}/"
        archived, added, started = self.names(archive), [], now()
        for path in *map(parcel.harvest, HARVEST_FORMATS), parcel.ndjson:
            checksum = checksum_of(path)
            self.put(f"{self.newest}{parcel.data_path}/{path.name}", path, checksum)
            dated = re.compile(rf"{re.escape(path.stem)}-(\d{{14}}){re.escape(path.suffix)}")
            last = max(
                filter(None, map(dated.fullmatch, archived)), key=lambda x: x[1], default=None
            )
            if last and self.checksum(archive + last[0]) == checksum:
                continue
            # Never over an earlier copy, however the clock stands.
            after = datetime.strptime(last[1], STAMP) + timedelta(seconds=1) if last else started
            added.append(f"{path.stem}-{max(started, after):{STAMP}}{path.suffix}")
            self.put(archive + added[-1], path, checksum)
        return f"stored in {self.label}; archived {', '.join(added) or 'nothing new'}"


class Folder(Store):
    step = "folder"

    def __init__(self, root: Path) -> None:
        self.root, self.label = root, str(root)

    def names(self, folder: str) -> list[str]:
        return [path.name for path in (self.root / folder).glob("*")]

    def checksum(self, key: str) -> str:
        return checksum_of(self.root / key)

    def put(self, key: str, path: Path, checksum: str) -> None:
        copy_whole(path, self.root / key)


def copy_whole(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with source.open("rb") as old, destination(str(target), force=True) as new:
        shutil.copyfileobj(old, new)
