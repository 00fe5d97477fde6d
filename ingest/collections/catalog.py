"""DLME's catalog: a root file of providers, each with a file of collections."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ingest.collections.digests import digest
from ingest.collections.harvest.drivers import DRIVERS
from ingest.collections.harvest.drivers.base import Driver
from ingest.collections.harvest.filters import Filter, read_filters
from ingest.collections.harvest.post_harvest import STEPS
from ingest.collections.settings import Section, read_yaml
from ingest.errors import IngestError

ENVIRONMENT_REFERENCE = re.compile(r"\$\{(\w+)\}|\{\{ *env\(['\"]?(\w+)['\"]?\) *\}\}")
EXACT_KEYS = ("sep", "include", "exclude")  # A blank in these is part of the value.


@dataclass(frozen=True)
class Collection:
    provider: str
    name: str
    data_path: str
    driver: Driver
    filters: list[Filter]
    post_harvest: str
    record_limit: int
    entry: Section

    @property
    def label(self) -> str:
        return f"{self.provider} {self.name}"

    def file_name(self, kind: str, extension: str) -> str:
        return f"{kind}-{flattened(self.data_path)}.{extension}"

    @property
    def request_digest(self) -> str:
        """Changes when the catalog asks for other records, but not when it reads them otherwise."""
        args, metadata = self.entry.section("args").values, self.entry.section("metadata").values
        asked = {
            k: v for k, v in args.items() if k not in ("api_key", "wait", "full_harvest", "dtype")
        }
        asked |= {key: metadata.get(key) for key in ("record_selector", "catalog_url")}
        return digest(json.dumps([type(self.driver).__name__, asked], sort_keys=True, default=str))

    @cached_property
    def selection(self) -> tuple[str, list[Filter]]:
        """Two collections with the same one get the same records."""
        return self.request_digest, self.filters

    @property
    def named_hosts(self) -> set[str]:
        text = json.dumps(
            [self.entry.values.get("args"), self.entry.values["metadata"].get("catalog_url")],
            default=str,
        )
        return {
            urlsplit(url).hostname or "" for url in re.findall(r'(?i)"(https?://[^"/?#]+)', text)
        }

    def api_key(self) -> str:
        """The provider's variable comes first, so that no catalog need change."""
        args = self.entry.section("args")
        key = os.environ.get(re.sub(r"\W", "_", self.provider.upper()) + "_API_KEY")
        key = key or args.get("api_key", str, "")
        if reference := ENVIRONMENT_REFERENCE.fullmatch(key):
            variable = reference[1] or reference[2]
            if not (key := os.environ.get(variable, "")):
                raise args.mistake("api_key", f"names ${variable}, which is not set")
        if not (key.isascii() and key.strip().isprintable()):
            raise args.mistake("api_key", "holds characters that a header cannot")
        return key.strip()


def flattened(data_path: str) -> str:
    return re.sub("[/_]", "-", data_path)


def as_meant(value: Any, key: str = "") -> Any:
    """Drop the blanks around settings, and take one that is left empty as not given."""
    if key in EXACT_KEYS:
        return None if value in ("", []) else value
    if isinstance(value, dict):
        settings = {name: as_meant(setting, name) for name, setting in value.items()}
        return settings if any(x is not None for x in settings.values()) else None
    if isinstance(value, list):
        return [x for x in map(as_meant, value) if x is not None] or None
    return value.strip() or None if isinstance(value, str) else value


class Provider:
    def __init__(self, name: str, path: Path) -> None:
        self.name, self.file = name, read_yaml(path)
        self.sources = self.file.section("sources", required=True)

    def collection_names(self, only: str | None = None) -> list[str]:
        if only and only not in self.sources.values:
            raise IngestError(
                f"{self.sources.file} has no collection {only}."
                f" It has {', '.join(self.sources.values)}."
            )
        return [only] if only else list(self.sources.values)

    def collection(self, name: str) -> Collection:
        """Read one entry. A mistake in it blocks no other."""
        entry = self.sources.section(name, required=True)
        entry = replace(entry, values=as_meant(entry.values) or {})
        metadata, driver = entry.section("metadata", required=True), entry.get("driver", str)
        if driver not in DRIVERS:
            raise entry.mistake("driver", f"is {driver!r}. The drivers are {', '.join(DRIVERS)}")
        step = metadata.get("post_harvest", str, "")
        if step and step not in STEPS:
            raise metadata.mistake("post_harvest", f"is {step!r}. The steps are {', '.join(STEPS)}")
        data_path = metadata.get("data_path", str)
        if not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)*", data_path) or len(data_path) > 255:
            raise metadata.mistake("data_path", "must be folder names with slashes between them")
        if [flattened(str(path)) for path in self.data_paths].count(flattened(data_path)) > 1:
            raise metadata.mistake(
                "data_path", "is also that of another collection, or gives the same file name"
            )
        return Collection(
            provider=self.name,
            name=name,
            data_path=data_path,
            driver=DRIVERS[driver](entry.section("args", required=True), metadata),
            filters=read_filters(metadata.section("filters")),
            post_harvest=step,
            record_limit=metadata.positive("record_limit") if "record_limit" in metadata else 0,
            entry=entry,
        )

    @cached_property
    def data_paths(self) -> list[object]:
        entries = [
            entry.get("metadata")
            for entry in self.sources.values.values()
            if isinstance(entry, dict)
        ]
        return [metadata.get("data_path") for metadata in entries if isinstance(metadata, dict)]


class Catalog:
    def __init__(self, path: Path) -> None:
        self.path, self.sources = path, read_yaml(path).section("sources", required=True)

    def has_data_path(self, data_path: str) -> bool:
        for name in self.sources.values:
            with suppress(IngestError):
                if data_path in self.provider(name).data_paths:
                    return True
        return False

    def provider(self, name: str) -> Provider:
        if name not in self.sources.values:
            raise IngestError(
                f"{self.path} has no provider {name}. It has {', '.join(self.sources.values)}."
            )
        args = self.sources.section(name).section("args", required=True)
        written, folder = Path(args.get("path", str)), self.path.resolve().parent
        # DLME's paths start from the folder above the root file, in which it runs.
        places = folder.parent / written, written, folder / written, folder / written.name
        if path := next((place for place in places if place.is_file()), None):
            return Provider(name, path)
        raise args.mistake("path", f"is {written}, and there is no such file")
