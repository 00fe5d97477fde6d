"""A mapping's short keys, such as `provider` and `type`, written out as rules."""

from dataclasses import replace
from typing import Any

from ingest.collections.mapping.mapper import BOTH, field_owners
from ingest.collections.mapping.rules import PLAIN, RuleReader, all_of
from ingest.collections.mapping.text import term_key
from ingest.collections.mapping.translation_maps import TranslationMaps
from ingest.collections.settings import Section

COLLECTION, COLLECTION_ID = "agg_data_provider_collection", "agg_data_provider_collection_id"
NAMED_FIELDS = {
    "provider": ("agg_provider", "agg_data_provider"),
    "country": ("agg_provider_country", "agg_data_provider_country"),
    "holder": ("agg_data_provider",),
    "holder_country": ("agg_data_provider_country",),
    "name": (COLLECTION,),
}
# By field and tag, the maps through which a holder's English name passes.
HOLDER_MAPS: dict[str, dict[str, list[str]]] = {
    "agg_data_provider": {"en": [], "ar-Arab": ["data_provider_ar_from_en"]},
    "agg_data_provider_country": {
        "en": ["data_provider_to_country"],
        "ar-Arab": ["data_provider_to_country", "country_en_to_ar"],
    },
}
SHORTHANDS = (*NAMED_FIELDS, "holder_from", "type")


def written_out(layers: list[Section], reader: RuleReader) -> list[Section]:
    """DLME's maps know a collection by its id, and their name and type for it win."""
    layers = [with_names(layer, reader) for layer in layers]
    key = collection_id(layers, reader)
    if typed := [number for number, layer in enumerate(layers) if "type" in layer.values]:
        layer = layers[typed[-1]]
        curated = reader.maps.read("has_type_from_collection")
        types = curated.get(term_key(key), layer.texts("type"))
        rule = {"value": types} if types and "type" in layer else None
        layers.insert(typed[-1] + 1, replace(layer, values={"add": {"cho_has_type": rule}}))
    if name := name_in_maps(key, reader.maps):
        layers.append(Section(layers[-1].file, {"fields": {COLLECTION: {"value": name}}}))
    return layers


def with_names(layer: Section, reader: RuleReader) -> Section:
    named: dict[str, Any] = {}
    for key, fields in NAMED_FIELDS.items():
        if key in layer:
            names = layer.section(key)
            if names.values.keys() != BOTH or not all(map(names.texts, BOTH)):
                raise layer.mistake(key, "must give en and ar-Arab, and nothing else")
            named |= {field: {"value": names.values} for field in fields}
    if (rule := layer.section("holder_from")).values:
        rule.refuse_other_keys("from", "steps")  # A rule's `default` would pass the maps by.
        reader.rule(rule, PLAIN)  # So that a mistake is reported under this key.
        named |= holder_rules(rule.values)
    return replace(layer, values=layer.values | {"fields": named | layer.section("fields").values})


def holder_rules(english: dict[str, Any]) -> dict[str, Any]:
    return {
        field: [
            {"all_of": english, "steps": [{"translate": name} for name in maps], "lang": tag}
            for tag, maps in by_tag.items()
        ]
        for field, by_tag in HOLDER_MAPS.items()
    }


def collection_id(layers: list[Section], reader: RuleReader) -> str:
    owners = field_owners(layers).get(COLLECTION_ID, [])
    rules = [rule for owner in owners for rule in reader.rules(owner, COLLECTION_ID, PLAIN)]
    return "".join(all_of(rules).read({}, [])[:1])


def name_in_maps(key: str, maps: TranslationMaps) -> dict[str, list[str]] | None:
    english = maps.read("agg_collection_from_provider_id").get(term_key(key))
    arabic = english and maps.read("agg_collection_ar_from_en").get(term_key(english[0]))
    return {"en": english, "ar-Arab": arabic} if english and arabic else None
