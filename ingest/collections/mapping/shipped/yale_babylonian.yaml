# The Yale Babylonian Collection, from the Peabody Museum's CSV export.
# Its values lie under the wrong headings: `format` has the type, `era` the material, and so on.
extends: _dlme
provider: {en: Yale Peabody Museum of Natural History, ar-Arab: متحف ييل بيبودي للتاريخ الطبيعي}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: {en: Babylon (Yale), ar-Arab: بابل (ييل)}
lang: en
fields:
  agg_data_provider_collection_id: {value: yale-babylon}
  cho_title: {from: title, steps: [shorten: 100]}
  cho_identifier: [callnumber, occurrence_id, {from: type, steps: [extract: "original catalog number ([^;]+)"]}]
  # The export has no date column, but a title often holds a date.
  cho_date: &dates
    from: title
    steps: [extract: '(?i)\b(?:\d+(?: B\.?C\.?E?\.?)? ?- ?)?\d+(?:\w\w cent\w*\.?)? (?:B\.?C\.?E?|A\.?D)\b\.?']
  cho_date_range_norm: *dates
  cho_description: [title, type]
  cho_medium: {from: era, steps: [split: ;]}
  cho_aat_material: {from: era, steps: [split: ;, split: ":", split: /]}
  cho_spatial:
    from: [geographic_country, geographic_stateprovince, geographic_county, geographic_municipality]
    normalise: true
  cho_subject: identified_by
  cho_temporal: {from: geographic_culture, normalise: true}
  cho_type: {from: format, steps: [split: ;]}
  cho_has_type:
    from: format
    steps: [split: ;, replace_pattern: {"^art .*figurines.*": figurines, ' *\(.*\)': ""}]
    default: Other Objects
  cho_dc_rights: &rights {value: "http://creativecommons.org/publicdomain/zero/1.0/"}
  agg_is_shown_at:
    wr_id: {from: callnumber, steps: [replace: {" ": "-"}, prefix: "https://collections.peabody.yale.edu/search/Record/"]}
  agg_is_shown_by: image_link
  agg_preview:
    wr_id: {first_of: [image_link, image_id], steps: [replace_pattern: {"/full/[^/]+/0/": "/full/!400,400/0/"}]}
every_resource:
  wr_dc_rights: *rights
  wr_edm_rights: {value: "CC0: https://creativecommons.org/publicdomain/zero/1.0/"}
  wr_is_referenced_by: {from: iiif_id, steps: [prefix: "https://manifests.collections.yale.edu"]}
ignore: [geographic_continent, last_modified]
