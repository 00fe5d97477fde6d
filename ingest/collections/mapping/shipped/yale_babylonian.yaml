# The Yale Babylonian Collection, from the Peabody Museum's CSV export.
# Its values lie under the wrong headings: `format` has the type, `era` the material, and so on.
lang: en
fields:
  id: id
  agg_provider: &holder
    value:
      en: Yale Peabody Museum of Natural History
      ar-Arab: متحف ييل بيبودي للتاريخ الطبيعي
  agg_provider_country: &country {value: {en: United States of America, ar-Arab: الولايات المتحدة الأمريكية}}
  agg_data_provider: *holder
  agg_data_provider_country: *country
  agg_data_provider_collection_id: {value: yale-babylon}
  agg_data_provider_collection: {value: {en: Babylon (Yale), ar-Arab: بابل (ييل)}}

  cho_title: {from: title, steps: [shorten: 100], default: {en: Untitled, ar-Arab: بدون عنوان}}
  cho_identifier: [callnumber, occurrence_id]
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
  agg_is_shown_at:
    wr_id: {from: callnumber, steps: [replace: {" ": "-"}, prefix: "https://collections.peabody.yale.edu/search/Record/"]}
    wr_edm_rights: {value: "CC0: https://creativecommons.org/publicdomain/zero/1.0/"}
  agg_is_shown_by: image_link
  agg_preview: {wr_id: {from: image_link, steps: [replace: {"!1920,1920": "!400,400"}]}}
ignore: [geographic_continent, last_modified]
