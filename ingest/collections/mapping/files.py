"""Find a collection's mapping: beside the user's catalog, or else among those that we ship."""

import re
from pathlib import Path
from typing import Any

import yaml

from ingest.collections.catalog import Catalog, Collection
from ingest.collections.mapping.checkout import Checkout
from ingest.collections.mapping.mapper import RUNNING_KEYS, Mapper
from ingest.collections.mapping.rules import RuleReader
from ingest.collections.mapping.shorthands import SHORTHANDS, written_out
from ingest.collections.mapping.translation_maps import TranslationMaps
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


def read_mapping(catalog: Catalog, collection: Collection) -> Mapper:
    checkout, data_path = Checkout.from_environment(), collection.data_path
    own_maps = catalog.path.parent / "translation_maps"
    maps = TranslationMaps.in_folders([checkout.maps_folder, own_maps] if checkout else [own_maps])
    layers = read_layers(catalog, collection)
    if checkout and (names := checkout.names(data_path)):
        # A mapping that extends one of ours, in order to change a name, has the last word.
        ours = [number for number, x in enumerate(layers, 1) if x.file.parent == SHIPPED]
        layers.insert(max(ours, default=len(layers)), Section(layers[-1].file, {"fields": names}))
    return Mapper(data_path, written_out(layers, RuleReader(data_path, maps)), maps)


def read_layers(catalog: Catalog, collection: Collection) -> list[Section]:
    """Return each file of the mapping and its entry for this collection, the most general first."""
    metadata, folder = collection.entry.section("metadata"), catalog.path.parent
    if "config" not in metadata:
        raise NoMapping(str(metadata.mistake("config", "is missing, so there is no mapping")))
    files = [find(metadata, "config", folder, [], NoMapping)]
    while "extends" in files[0]:
        files.insert(0, find(files[0], "extends", folder, files, IngestError))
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


def find(
    owner: Section, key: str, folder: Path, taken: list[Section], absence: type[IngestError]
) -> Section:
    """Passing over the files already taken lets a user's mapping extend ours of the same name."""
    if not re.fullmatch(r"\w[\w.-]*", name := owner.get(key, str).removesuffix(".yaml")):
        raise owner.mistake(key, "must be a mapping's name, with no folder")
    wanted = folder / "mappings" / f"{name}.yaml"
    found = [x for x in (wanted, wanted.with_suffix(".yml"), SHIPPED / wanted.name) if x.is_file()]
    for path in found:
        if path not in [file.file for file in taken]:
            return read_yaml(path, MappingLoader)
    problem = "which extends this one" if found else f"but there is no mapping {wanted}"
    raise absence(str(owner.mistake(key, f"is {name}, {problem}")))
