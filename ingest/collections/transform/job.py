"""A collection with its mapping, and the digests by which a change in either is noticed."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path

from ingest.collections import mapping
from ingest.collections.catalog import Catalog, Collection
from ingest.collections.digests import digest
from ingest.collections.history import last_change
from ingest.collections.mapping import dates
from ingest.collections.mapping.files import read_mapping
from ingest.collections.mapping.mapper import Mapper
from ingest.collections.mapping.profile import profile_fields, seeds_folder
from ingest.collections.mapping.translation_maps import Override
from ingest.collections.stored import whole_harvests
from ingest.engines import Database
from ingest.project import project_folder


@dataclass(frozen=True)
class Job:
    collection: Collection
    mapper: Mapper
    terms: list[Override]

    @classmethod
    def read(cls, catalog: Catalog, collection: Collection) -> "Job":
        mapper = read_mapping(catalog, collection)
        vocabularies = {profile_fields()[field.name].vocabulary for field in mapper.fields}
        return cls(collection, mapper, mapper.maps.files.seed_overrides(vocabularies))

    @property
    def data_path(self) -> str:
        return self.collection.data_path

    @property
    def label(self) -> str:
        return self.collection.label

    @cached_property
    def terms_digest(self) -> str:
        return digest(json.dumps([self.terms, code_digest()]))

    @cached_property
    def mapping_digest(self) -> str:
        return digest(self.mapper.plan() + self.terms_digest)

    def source_digest(self, database: Database) -> str:
        """Stands for all that the output is made from."""
        changed_by = last_change(whole_harvests(database, self.data_path))
        return digest(f"{self.mapping_digest} {changed_by}")


def contents(paths: Iterable[Path]) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(paths)]


@cache
def code_digest() -> str:
    """A new version of our own code, seeds or language data must reach every record too."""
    return digest(
        json.dumps(
            [
                *(contents(Path(package.__path__[0]).glob("*.py")) for package in (mapping, dates)),
                contents(seeds_folder().glob("*.csv")),
                contents((project_folder() / "models/collections").rglob("*.sql")),
                version("babel"),
            ]
        )
    )
