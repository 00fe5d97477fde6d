"""A user's translation maps: flat YAML files, in the form and under the names of DLME's own."""

from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

import yaml

from ingest.collections.mapping.text import clean, term_key, texts
from ingest.collections.settings import read_yaml

Table = dict[str, list[str]]
Override = tuple[str, str, int, str, str]  # As in staging's collections_terms.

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
    folder: Path
    files: dict[str, Path] = field(default_factory=dict)
    used: dict[str, Table] = field(default_factory=dict)  # What the rules need, and no more.

    @classmethod
    def in_folder(cls, folder: Path) -> "TranslationMaps":
        paths = [path for path in folder.glob("[!.]*") if path.suffix in (".yaml", ".yml")]
        return cls(folder, {path.stem: path for path in paths})

    @property
    def names(self) -> list[str]:
        return sorted({*self.files, *self.used})

    def table(self, name: str) -> Table:
        if name not in self.used:
            self.used[name] = read_table(self.files[name])
        return self.used[name]

    def for_rules(self, pattern: str) -> Table:
        return merged([self.table(name) for name in self.names if fnmatch(name, pattern)])

    def read(self, pattern: str) -> Table:
        """Do what `for_rules` does, for a table that no other process will need."""
        paths = [path for name, path in sorted(self.files.items()) if fnmatch(name, pattern)]
        return merged([read_table(path) for path in paths])

    def seed_overrides(self, vocabularies: set[str]) -> Iterator[Override]:
        """An empty value marks a term that is known, and means nothing."""
        wanted = [maps for name, maps in SEED_OVERRIDES.items() if name in vocabularies]
        for map_name, pattern in dict(ChainMap(*wanted)).items():
            for term, values in self.read(pattern).items():
                for position, value in enumerate(values or [""], 1):
                    yield map_name, term, position, value, term_key(value)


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
