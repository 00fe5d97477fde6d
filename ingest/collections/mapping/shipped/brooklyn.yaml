# Objects of the Brooklyn Museum, from its JSON API.
extends: _dlme
provider: {en: Brooklyn Museum, ar-Arab: متحف بروكلين}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: {en: Brooklyn Museum, ar-Arab: متحف بروكلين}
lang: {Arabic: und-Arab, other: en}
fields:
  id: {from: id, steps: [prefix: brooklyn-]}
  agg_data_provider_collection_id: {from: $data_path, steps: [split: /, last, replace: {_: "-"}, prefix: brooklyn-]}
  cho_identifier: {from: accession_number, steps: [prefix: "Accession Number: "]}
  cho_creator: {from: artists, member: name}
  cho_date: object_date
  cho_date_range_norm: {first_of: [between: [object_date_begin, object_date_end], object_date]}
  cho_description: [description, {from: inscribed, label: Inscribed}, {from: signed, label: Signed}]
  cho_extent: dimensions
  cho_is_part_of: {from: collections, member: name}
  cho_medium: medium
  cho_provenance: credit_line
  cho_relation:
    {from: related_items, member: object_id, steps: [prefix: "https://dlmenetwork.org/library/catalog/brooklyn-"]}
  cho_spatial: {from: geographical_locations, member: name}
  cho_temporal: period
  cho_type: classification
  cho_has_type: [classification, value: Other Objects]
  agg_is_shown_at: {wr_id: {from: id, steps: [prefix: "https://www.brooklynmuseum.org/opencollection/objects/"]}}
  agg_preview:
    wr_id: {from: preview, steps: [prefix: "https://d1lfxha3ugu3d4.cloudfront.net/images/opencollection/objects/size2/"]}
ignore: [date]  # The day on which the record was made.

collections:
  brooklyn_museum/arts_islamic_world:
    name: {en: Arts of the Islamic World (Brooklyn Museum), ar-Arab: فنون العالم الإسلامي (متحف بروكلين)}
  brooklyn_museum/near_east_egyptian:
    name:
      en: Egyptian, Classical, Ancient Near Eastern Art (Brooklyn Museum)
      ar-Arab: الفن المصري والكلاسيكي وفن الشرق الأدنى القديم (متحف بروكلين)
