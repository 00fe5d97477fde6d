lang: {Arabic: ar-Arab, other: en}
fields:
  id: {from: id, steps: [prefix: upland-]}
  agg_provider: &college {value: {en: Upland College, ar-Arab: كلية أبلاند}}
  agg_provider_country: &country {value: {en: United Kingdom, ar-Arab: المملكة المتحدة}}
  agg_data_provider: *college
  agg_data_provider_country: *country
  agg_data_provider_collection_id: {value: upland-manuscripts}
  agg_data_provider_collection: {value: {en: Manuscripts (Upland), ar-Arab: مخطوطات أبلاند}}

  cho_title: {first_of: [title, {from: summary, steps: [shorten: 40]}]}
  cho_description: summary
  cho_date: date
  cho_date_range_norm: date
  cho_language: language
  cho_type: kind
  cho_has_type: kind
  cho_spatial: {from: place, normalise: true}
  agg_is_shown_at: page
ignore: [shelf]
