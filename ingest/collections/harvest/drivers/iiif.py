"""IIIF Presentation 2 and 3: one record for each manifest of a collection."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ingest.collections.harvest.documents import BadDocument, as_list, json_text, parse_json
from ingest.collections.harvest.drivers.base import Driver, with_found_fields
from ingest.collections.harvest.drivers.iiif_collections import Tree, is_a
from ingest.collections.harvest.drivers.offsets import ItemRanges, address
from ingest.collections.harvest.drivers.visit import Item, Visit
from ingest.collections.harvest.paths import json_fields, json_path
from ingest.collections.settings import Section


class IiifV2(Driver):
    dropped_from_keys = "()/"

    def __init__(self, args: Section, metadata: Section) -> None:
        super().__init__(args, metadata)
        self.paths = {name: json_path(rule) for name, rule in self.field_settings.items()}
        self.manifest_urls = args.texts("manifest_urls")
        self.ranges = ItemRanges(args.section("paging")) if "paging" in args else None
        needs_url = "collection_url" in args or not (self.manifest_urls or self.ranges)
        self.url = args.url("collection_url") if needs_url else None

    def fetch(self, visit: Visit) -> Iterator[Item]:
        references: dict[str, dict[str, Any]] = {url: {} for url in self.manifest_urls}
        tree = Tree(visit)
        if self.ranges:
            references |= self.ranges.references(visit)
        elif self.url:
            tree.walk(self.url)
            references |= tree.manifests

        def body_of(url: str) -> str:
            manifest = visit.client.get(url, parse_manifest)
            thumbnail = references[url].get("thumbnail")
            return json_text({"manifest": manifest, "thumbnail": thumbnail, **tree.place_of(url)})

        return visit.items(references, body_of)

    def read(self, body: str) -> dict[str, Any]:
        raw = json.loads(body)
        labelled = defaultdict(list)
        for row in as_list(raw["manifest"].get("metadata")):
            if isinstance(row, dict) and (labels := list(texts(row.get("label")))):
                key = self.label_of(labels).strip().lower().replace(" ", "-")
                key = key.translate(dict.fromkeys(map(ord, self.dropped_from_keys)))
                for text, language in texts(row.get("value")):
                    for name in self.keys_of(key, language):
                        labelled[name].append(text)
        named = json_fields(self.paths, raw["manifest"])
        return with_found_fields(named, labelled) | self.from_collection(raw)

    def label_of(self, labels: list[tuple[str, str]]) -> str:
        """English where there is a choice, so that keys do not hang on the order of languages."""
        return next((text for text, language in labels if language.startswith("en")), labels[0][0])

    def keys_of(self, key: str, language: str) -> list[str]:
        return [f"{key}_{language}" if language else key]

    def from_collection(self, raw: dict[str, Any]) -> dict[str, Any]:
        return {}


class IiifV3(IiifV2):
    dropped_from_keys = "()"

    def label_of(self, labels: list[tuple[str, str]]) -> str:
        return labels[0][0]

    def keys_of(self, key: str, language: str) -> list[str]:
        """DLME's mappings read the plain key; the second keeps the language."""
        return [key, f"{key}_{language}"] if language else [key]

    def from_collection(self, raw: dict[str, Any]) -> dict[str, Any]:
        thumbnails = [address(thumbnail) for thumbnail in as_list(raw["thumbnail"])]
        return {"thumbnail": thumbnails[0]} if thumbnails else {}


def parse_manifest(body: bytes) -> dict[str, Any]:
    document = parse_json(body)
    if not isinstance(document, dict) or not (
        is_a("Manifest", document) or document.keys() & {"sequences", "metadata"}
    ):
        raise BadDocument("is not a IIIF manifest")
    return document


def texts(value: Any, language: str = "") -> Iterator[tuple[str, str]]:
    """Yield each text with its language, from any of the shapes that either version allows."""
    for item in as_list(value):
        if isinstance(item, list):
            yield from texts(item, language)
        elif not isinstance(item, dict):
            yield from [] if item is None else [(str(item), language)]
        elif "@value" in item or "@id" in item:
            yield from texts(item.get("@value", item.get("@id")), str(item.get("@language") or ""))
        else:
            for code, values in item.items():
                yield from texts(values, "" if code in ("none", "@none") else code)
