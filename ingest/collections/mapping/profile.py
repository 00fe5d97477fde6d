"""The DLME application profile, as the seeds that dbt loads define it."""

import csv
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from ingest.project import project_folder


@dataclass(frozen=True)
class Field:
    name: str
    shape: str
    requirement: str
    vocabulary: str


def seeds_folder() -> Path:
    return project_folder() / "seeds" / "collections"


def seed_rows(name: str) -> list[list[str]]:
    text = (seeds_folder() / f"{name}.csv").read_text(encoding="utf-8")
    return list(csv.reader(text.splitlines()))[1:]


@cache
def profile_fields() -> dict[str, Field]:
    return {row[0]: Field(*row) for row in seed_rows("dlme_fields")}


@cache
def vocabulary_names(vocabulary: str) -> set[str]:
    return {english for name, english, _ in seed_rows("dlme_vocabulary") if name == vocabulary}


@cache
def language_tags() -> list[str]:
    return [tag for (tag,) in seed_rows("dlme_language_tags")]


@lru_cache(2000)
def years_of(run: str) -> range:
    """Read a value of the shape `years`, such as `1890..1899`."""
    first, last = run.split("..")
    return range(int(first), int(last) + 1)
