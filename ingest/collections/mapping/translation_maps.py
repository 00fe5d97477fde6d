"""Translation maps: flat YAML files, in the form and under the names of DLME's own."""

import csv
from collections import ChainMap, defaultdict
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cache
from itertools import chain, starmap
from pathlib import Path

import yaml

from ingest.collections.mapping.text import clean, term_key, texts
from ingest.collections.settings import read_yaml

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


class MapFiles:
    """The maps in some folders. Every collection needs the same long ones, so results are kept."""

    def __init__(self, folders: list[Path]) -> None:
        paths = [
            x for folder in folders for x in sorted(folder.glob("[!.]*"), key=lambda x: x.stem)
        ]
        # A later file's terms win.
        self.stems = {path: path.stem for path in paths if path.suffix in (".yaml", ".yml")}
        self.read = cache(read_table)
        self.matching = cache(self.merge_matching)
        self.overrides = cache(self.list_overrides)

    def named(self, name: str) -> list[Table]:
        return [self.read(path) for path, stem in self.stems.items() if stem == name]

    def merge_matching(self, pattern: str) -> Table:
        return merged([self.read(x) for x, stem in self.stems.items() if fnmatch(stem, pattern)])

    def list_overrides(self, map_name: str, pattern: str) -> list[Override]:
        """An empty value marks a term that is known, and means nothing."""
        return [
            (map_name, term, position, value, term_key(value))
            for term, values in self.matching(pattern).items()
            for position, value in enumerate(values or [""], 1)
        ]

    def seed_overrides(self, vocabularies: set[str]) -> list[Override]:
        wanted = [maps for name, maps in SEED_OVERRIDES.items() if name in vocabularies]
        return list(chain.from_iterable(starmap(self.overrides, ChainMap(*wanted).items())))


@dataclass
class TranslationMaps:
    """One mapping's view of the maps, which notes those that its rules use."""

    folder: Path  # The user's own.
    files: MapFiles
    used: dict[str, Table] = field(default_factory=dict)

    @property
    def names(self) -> set[str]:
        return {*our_tables(), *self.files.stems.values(), *self.used}

    def table(self, name: str) -> Table:
        if name not in self.used:
            self.used[name] = dict(our_tables().get(name, {}))
            for table in self.files.named(name):
                self.used[name] |= table
        return self.used[name]

    def for_rules(self, pattern: str) -> Table:
        if (key := f"all of {pattern}") not in self.used:
            # A plan that release 0.1.0 stored has each table under its own name.
            stored = [table for name, table in self.used.items() if fnmatch(name, pattern)]
            self.used[key] = merged(stored) | self.files.matching(pattern)
        return self.used[key]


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
