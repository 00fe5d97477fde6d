"""The site's own names and terms, from the checkout of dlme-transform in $DLME_TRANSFORM_DIR."""

import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from ingest.collections.harvest.documents import BadDocument, parse_json
from ingest.collections.mapping.profile import profile_fields
from ingest.collections.mapping.text import texts
from ingest.collections.settings import Section
from ingest.destination import protect
from ingest.errors import IngestError

VARIABLE = "DLME_TRANSFORM_DIR"
MAPS, ENTRIES = "lib/translation_maps", "config/metadata_mapping.json"


@dataclass(frozen=True)
class Checkout:
    folder: Path

    @classmethod
    def from_environment(cls) -> "Checkout | None":
        if not (written := os.environ.get(VARIABLE)):
            return None
        folder = Path(written).expanduser()
        for part, is_there in (MAPS, Path.is_dir), (ENTRIES, Path.is_file):
            if not is_there(folder / part):
                raise IngestError(
                    f"{VARIABLE} must name a checkout of dlme-transform,"
                    f" but {folder} has no {part}."
                )
        return cls(folder)

    @property
    def maps_folder(self) -> Path:
        return self.folder / MAPS

    def entries(self) -> list[Section]:
        path = self.folder / ENTRIES
        try:
            entries = parse_json(protect(path).read_bytes())
        except BadDocument as error:
            raise IngestError(f"{path} {error}.") from error
        if not (isinstance(entries, list) and all(isinstance(x, dict) for x in entries)):
            raise IngestError(f"{path} must hold a list of objects, with paths and settings.")
        return [Section(path, entry, f"[{number}].") for number, entry in enumerate(entries, 1)]

    def entry(self, data_path: str) -> Section | None:
        """Return the first of those with the longest path. A path fits by whole folders."""
        fitting = [
            (len(PurePosixPath(path).parts), entry)
            for entry in self.entries()
            for path in (written.strip("/") for written in entry.texts("paths"))
            if PurePosixPath(data_path).is_relative_to(path)
        ]
        return max(fitting, key=lambda pair: pair[0])[1] if fitting else None

    def names(self, data_path: str) -> dict[str, Any]:
        """Return a rule for each name that the collection's entry has."""
        if not (entry := self.entry(data_path)):
            return {}
        settings, fields = entry.section("settings"), {}
        for name in (x.name for x in profile_fields().values() if x.requirement == "bilingual"):
            keys = name, f"{name}_ar"
            english, arabic = (texts(settings.texts(key)) for key in keys)
            if english and arabic:
                fields[name] = {"value": {"en": english, "ar-Arab": arabic}}
            elif english or arabic:
                raise settings.mistake(keys[bool(english)], "is missing, and the site needs both")
        return fields
