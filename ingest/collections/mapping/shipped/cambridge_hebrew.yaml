extends: cambridge
lang: {Hebrew: he, Arabic: und-Arab, other: en}
fields:
  agg_data_provider_collection:
    value:
      en: Hebrew Manuscripts at Cambridge
      ar-Arab: المخطوطات العبرية في كامبريدج
