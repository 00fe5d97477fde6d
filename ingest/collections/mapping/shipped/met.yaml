# Objects of the Metropolitan Museum of Art, from its collection listing.
extends: _dlme
provider: {en: Metropolitan Museum of Art, ar-Arab: متحف متروبوليتان للفنون}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: {en: Metropolitan Museum of Art, ar-Arab: متحف متروبوليتان للفنون}
fields:
  # The listing has an object's number only in its address.
  id: {from: shown_at, steps: [extract: '/search/(\d+)', prefix: met_]}
  cho_identifier: identifier
  cho_creator: artist
  cho_date: date
  cho_date_range_norm: date
  cho_coverage: culture
  cho_description: description
  cho_medium: medium
  cho_has_type:  # The listing has no class, but a title usually says what the object is.
    from: title
    steps:
      - lower
      - extract: '\b(amulet|bead|bowl|coffin|figurine|jar|relief|ring|scarab|seal|shabti|statue|statuette|stela|tablet|vessel)s?\b'
    default: Other Objects
  cho_dc_rights: {value: Public Domain}  # DLME's catalog asks for open-access objects only.
  agg_is_shown_at: {wr_id: {from: shown_at, steps: [extract: '/art/[^?]+', prefix: "https://www.metmuseum.org"]}}
  agg_preview: {wr_id: {from: thumbnail, steps: [keep: ^http, replace: {" ": "%20"}]}}
ignore: [teaser_text]

collections:
  met/egyptian:
    name: {en: Egyptian Art (The Met), ar-Arab: الفن المصري (متحف متروبوليتان)}
  met/near_east:
    name: {en: Ancient Near Eastern Art (The Met), ar-Arab: فن الشرق الأدنى القديم (متحف متروبوليتان)}
    fields: {agg_data_provider_collection_id: {value: met}}
