# What all our mappings for DLME's catalog share.
# The names of providers and countries, the record ids and the rights statements are those that the site
# holds, as sul-dlss/dlme-transform (Stanford University, Apache-2.0) gives them. The rest is model-labelled.
lang: {Arabic: ar-Arab, other: en}
fields:
  id: id
  # The first folder and the last: auc/general/rare_books gives auc-rare-books.
  agg_data_provider_collection_id: {from: $data_path, steps: [replace_pattern: {"/.*/|[/_]": "-"}]}
  cho_title: title
defaults:
  cho_title: {value: {en: Untitled, ar-Arab: بدون عنوان}}
