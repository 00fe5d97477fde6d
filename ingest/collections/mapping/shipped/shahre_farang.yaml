# The magazine Shahre Farang, from its RSS feeds in three languages.
lang: {Arabic: fa-Arab, other: en}
fields:
  # The site holds every edition's records under the ending `fa`.
  id: {from: id, steps: [replace: {"http://shahrefarang.com/": shahre-farang-, "?p=": "", /: ""}, suffix: fa]}
  agg_provider: &holder {value: {en: Shahre Farang, ar-Arab: شهر فرنگ}}
  agg_provider_country: &country {value: {en: United States of America, ar-Arab: الولايات المتحدة الأمريكية}}
  agg_data_provider: *holder
  agg_data_provider_country: *country
  agg_data_provider_collection_id: {value: shahre-farang}
  agg_data_provider_collection: {value: {en: Shahre Farang, ar-Arab: شهر فرنگ}}

  cho_title: {from: title, default: {en: Untitled, ar-Arab: بدون عنوان}}
  cho_creator: creator
  cho_date: date
  cho_date_range_norm: date
  cho_description: description
  cho_language: {from: $data_path, steps: [split: /, last]}
  cho_subject: category
  cho_has_type: {value: Other Texts}
  agg_is_shown_at: link
  agg_preview: preview

collections:
  shahre_farang/arabic:
    lang: {Arabic: ar-Arab, other: en}
