extends: cambridge
lang: {Arabic: und-Arab, other: en}  # Arabic, Persian or Ottoman Turkish.
fields:
  agg_data_provider_collection:
    value:
      en: Islamic Manuscripts at Cambridge
      ar-Arab: المخطوطات الإسلامية في كامبريدج
