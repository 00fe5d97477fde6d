"""Translation maps: flat YAML files, in the form and under the names of DLME's own."""

import csv
from collections import ChainMap, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cache, lru_cache
from pathlib import Path

import yaml

from ingest.collections.mapping.text import clean, term_key, texts
from ingest.collections.settings import read_yaml
from ingest.destination import protect

Table = dict[str, list[str]]
Override = tuple[str, str, int, str, str]  # As in staging's collections_terms.
OUR_TERMS = Path(__file__).with_name("terms")

# By vocabulary, the files that override each map of the seeds dlme_vocabulary and dlme_term_maps.
SEED_OVERRIDES = {
    "broad_type": {"broad_type_arabic": "edm_type_ar_from_en"},
    "type": {
        "type": "has_type_from_*",
        "type_arabic": "has_type_ar_from_en",
        "broad_type_of": "edm_type_from_has_type",
        "broad_type_arabic": "edm_type_ar_from_en",
    },
    "material": {
        "material": "getty_aat_material_from_*",
        "material_arabic": "getty_aat_material_ar_from_en",
    },
    "place": {"place": "spatial_from_*", "place_arabic": "spatial_ar_from_en"},
    "period": {
        "period": "temporal_from_*",
        "period_arabic": "temporal_ar_from_en",
        "periodo": "periodo_from_*",
    },
}


@dataclass
class TranslationMaps:
    folder: Path  # The user's own.
    files: list[Path] = field(default_factory=list)  # A later one's terms win.
    used: dict[str, Table] = field(default_factory=dict)  # What the rules need, and no more.

    @classmethod
    def in_folders(cls, folders: list[Path]) -> "TranslationMaps":
        paths = [
            x for folder in folders for x in sorted(folder.glob("[!.]*"), key=lambda x: x.stem)
        ]
        return cls(folders[-1], [path for path in paths if path.suffix in (".yaml", ".yml")])

    @property
    def names(self) -> set[str]:
        return {*our_tables(), *(path.stem for path in self.files), *self.used}

    def table(self, name: str) -> Table:
        if name not in self.used:
            self.used[name] = dict(our_tables().get(name, {}))
            for path in self.files:
                self.used[name] |= read_table(path) if path.stem == name else {}
        return self.used[name]

    def for_rules(self, pattern: str) -> Table:
        if (key := f"all of {pattern}") not in self.used:
            # A plan that release 0.1.0 stored has each table under its own name.
            stored = [table for name, table in self.used.items() if fnmatch(name, pattern)]
            self.used[key] = merged(stored) | self.read(pattern)
        return self.used[key]

    def read(self, pattern: str) -> Table:
        """Do what `for_rules` does, for a table that no other process will need."""
        return merged([read_table(path) for path in self.files if fnmatch(path.stem, pattern)])

    def seed_overrides(self, vocabularies: set[str]) -> Iterator[Override]:
        """An empty value marks a term that is known, and means nothing."""
        wanted = [maps for name, maps in SEED_OVERRIDES.items() if name in vocabularies]
        for map_name, pattern in dict(ChainMap(*wanted)).items():
            for term, values in self.read(pattern).items():
                for position, value in enumerate(values or [""], 1):
                    yield map_name, term, position, value, term_key(value)


@cache
def our_tables() -> dict[str, Table]:
    """In each file of terms, every column after the first is a map, named by its heading."""
    tables: dict[str, Table] = defaultdict(dict)
    for path in sorted(OUR_TERMS.glob("*.csv")):
        (_, *names), *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
        for term, *values in rows:
            for name, value in zip(names, values, strict=True):
                tables[name][term] = [value]
    return dict(tables)


def read_table(path: Path) -> Table:
    return parsed_table(path, protect(path).read_bytes())


@lru_cache(100)
def parsed_table(path: Path, _content: bytes) -> Table:
    """Every collection needs the same long maps, so each is parsed once, until it changes."""
    # The base loader keeps everything as text: `no` is Norwegian, and `001` a code.
    file = read_yaml(path, yaml.CBaseLoader)
    table = {}
    for key, value in file.values.items():
        values = file.texts(key)
        table[clean(key)] = [] if value in ("~", "null") else texts(values)
    return table


def merged(tables: list[Table]) -> Table:
    """Key the tables without regard to case. A later one wins."""
    result: Table = {}
    for table in tables:
        folded: Table = {}
        for key, values in table.items():
            same = folded.setdefault(term_key(key), [])
            same += [value for value in values if value not in same]
        result |= folded
    return result
