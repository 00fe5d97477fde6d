# The British Library's Gulf records, as Qatar National Library gives them in Arabic and English.
lang: {Arabic: ar-Arab, other: en}
fields:
  id: {from: id, steps: [replace: {_ar: _dlme, _en: _dlme}]}
  agg_provider: {value: {en: Qatar National Library, ar-Arab: مكتبة قطر الوطنية}}
  agg_provider_country: {value: {en: Qatar, ar-Arab: قطر}}
  agg_data_provider:
    value:
      en: British Library. India Office Records and Private Papers
      ar-Arab: المكتبة البريطانية. سجلات مكتب الهند والأوراق الخاصة
  agg_data_provider_country: {value: {en: United Kingdom, ar-Arab: المملكة المتحدة}}
  agg_data_provider_collection_id: {value: qnl}
  agg_data_provider_collection:
    value:
      en: Gulf Records (British Library)
      ar-Arab: سجلات الخليج (المكتبة البريطانية)

  cho_title: {first_of: [title, titleInfo_title], default: {en: Untitled, ar-Arab: بدون عنوان}}
  cho_identifier: location_shelfLocator
  cho_creator: [author, cartographer]
  cho_contributor: name_namePart
  cho_publisher: publisher
  cho_date: originInfo_dateIssued
  cho_date_range_norm: originInfo_dateIssued
  cho_dc_rights: accessCondition
  cho_description: abstract
  cho_extent: physicalDescription_extent
  cho_language: language_languageTerm
  cho_spatial: subject_geographic
  cho_subject: [subject_topic, subject_name_namePart]
  cho_type: genre
  cho_has_type: [genre, typeOfResource]
  agg_is_shown_at:
    wr_id: {first_of: [{from: shown_at, steps: [keep: /en/]}, shown_at]}
    wr_is_referenced_by: &manifest
      from: id
      steps: [replace_pattern: {"^(.*)_(?:ar|en)$": 'https://www.qdl.qa/en/iiif/\1/manifest'}, keep: ^https]
  agg_preview: {wr_id: preview, wr_is_referenced_by: *manifest}
ignore: [identifier, "recordInfo_*"]
