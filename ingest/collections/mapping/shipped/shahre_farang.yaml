# The magazine Shahre Farang, from its RSS feeds in three languages.
extends: _dlme
provider: &magazine {en: Shahre Farang, ar-Arab: شهرفرنگ}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: *magazine
type: Other Texts
lang: {Arabic: fa-Arab, other: en}
fields:
  # The site holds every edition's records under the ending `fa`.
  id: {from: id, steps: [replace: {"http://shahrefarang.com/": shahre-farang-, "?p=": "", /: ""}, suffix: fa]}
  agg_data_provider_collection_id: {value: shahre-farang}
  cho_identifier: id
  cho_creator: creator
  cho_date: date
  cho_date_range_norm: date
  cho_description: description
  cho_language: {from: $data_path, steps: [split: /, last]}
  cho_subject: category
  agg_is_shown_at: link
  agg_preview: preview
every_resource: {wr_dc_rights: {value: © 2011-2020 شهرفرنگ - ShahreFarang}}

collections:
  shahre_farang/arabic:
    lang: {Arabic: ar-Arab, other: en}
