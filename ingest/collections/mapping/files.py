"""Find a collection's mapping: beside the user's catalog, or else among those that we ship."""

import re
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import yaml

from ingest.collections.catalog import Catalog, Collection
from ingest.collections.mapping.checkout import Checkout
from ingest.collections.mapping.mapper import RUNNING_KEYS, Mapper
from ingest.collections.mapping.rules import RuleReader
from ingest.collections.mapping.shorthands import SHORTHANDS, written_out
from ingest.collections.mapping.translation_maps import MapFiles, TranslationMaps
from ingest.collections.settings import Loader, Section, read_yaml
from ingest.errors import IngestError

SHIPPED = Path(__file__).with_name("shipped")
LAYER_KEYS = (*SHORTHANDS, *RUNNING_KEYS, "ignore")


class NoMapping(IngestError):
    """Nobody has written the collection's mapping yet."""


class MappingLoader(Loader):
    """Keeps `no`, `1.10` and dates as written. Refuses a repeated key, which loses rules."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        None, None, f"{key.value} is repeated", key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        return super().construct_object(node, deep=True)  # Which refuses an anchor inside itself.


for kind in "bool", "float", "timestamp", "value":
    MappingLoader.add_constructor(
        f"tag:yaml.org,2002:{kind}",
        lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
    )


class SharedFiles:
    """What the collections of a catalog draw on. Each file is read once."""

    def __init__(self, folder: Path) -> None:
        self.own_mappings, self.own_maps = folder / "mappings", folder / "translation_maps"
        self.checkout = Checkout.from_environment()
        theirs = [self.checkout.maps_folder] if self.checkout else []
        self.maps = MapFiles([*theirs, self.own_maps])
        self.read = cache(partial(read_yaml, loader=MappingLoader))

    def find(
        self, owner: Section, key: str, taken: list[Section], absence: type[IngestError]
    ) -> Section:
        """Passing over the files already taken lets a user's mapping extend ours of that name."""
        if not re.fullmatch(r"\w[\w.-]*", name := owner.get(key, str).removesuffix(".yaml")):
            raise owner.mistake(key, "must be a mapping's name, with no folder")
        wanted = self.own_mappings / f"{name}.yaml"
        places = wanted, wanted.with_suffix(".yml"), SHIPPED / wanted.name
        found = [path for path in places if path.is_file()]
        for path in found:
            if path not in [file.file for file in taken]:
                return self.read(path)
        problem = "which extends this one" if found else f"but there is no mapping {wanted}"
        raise absence(str(owner.mistake(key, f"is {name}, {problem}")))


@lru_cache(1)
def shared_files(catalog: Catalog) -> SharedFiles:
    """Each command opens the catalog anew, and so sees every change."""
    return SharedFiles(catalog.path.parent)


def read_mapping(catalog: Catalog, collection: Collection) -> Mapper:
    shared, data_path = shared_files(catalog), collection.data_path
    maps = TranslationMaps(shared.own_maps, shared.maps)
    layers = read_layers(catalog, collection)
    if shared.checkout and (names := shared.checkout.names(data_path)):
        # A mapping that extends one of ours, in order to change a name, has the last word.
        ours = [number for number, x in enumerate(layers, 1) if x.file.parent == SHIPPED]
        layers.insert(max(ours, default=len(layers)), Section(layers[-1].file, {"fields": names}))
    return Mapper(data_path, written_out(layers, RuleReader(data_path, maps)), maps)


def read_layers(catalog: Catalog, collection: Collection) -> list[Section]:
    """Return each file of the mapping and its entry for this collection, the most general first."""
    metadata, find = collection.entry.section("metadata"), shared_files(catalog).find
    if "config" not in metadata:
        raise NoMapping(str(metadata.mistake("config", "is missing, so there is no mapping")))
    files = [find(metadata, "config", [], NoMapping)]
    while "extends" in files[0]:
        files.insert(0, find(files[0], "extends", files, IngestError))
    layers = []
    for file in files:
        file.refuse_other_keys("extends", "collections", *LAYER_KEYS)
        entries = file.section("collections")
        for data_path, entry in entries.sections().items():
            entry.refuse_other_keys(*LAYER_KEYS)
            is_known = data_path == collection.data_path or file.file.parent == SHIPPED
            if not (is_known or catalog.has_data_path(data_path)):
                raise entries.mistake(data_path, "is not the data_path of any collection")
        own = entries.section(collection.data_path)
        layers += [file, own] if own.values else [file]
    return layers
