# The British Library's Gulf records, as Qatar National Library gives them in Arabic and English.
extends: _dlme
provider: {en: Qatar National Library, ar-Arab: مكتبة قطر الوطنية}
country: {en: Qatar, ar-Arab: قطر}
holder:
  en: British Library. India Office Records and Private Papers
  ar-Arab: المكتبة البريطانية، سجلات مكتب الهند والأوراق الخاصة
holder_country: {en: United Kingdom, ar-Arab: المملكة المتحدة}
name: {en: Gulf Records (British Library), ar-Arab: سجلات الخليج (المكتبة البريطانية)}
fields:
  id: {from: id, steps: [replace: {_ar: _dlme, _en: _dlme}]}
  agg_data_provider_collection_id: {value: qnl}
  cho_title: {first_of: [title, titleInfo_title]}
  cho_alternative: title_alternative
  cho_identifier: [identifier, location_shelfLocator]
  cho_creator: [{from: author, label: Author}, {from: cartographer, label: Cartographer}]
  cho_contributor: name_namePart
  cho_publisher: publisher
  cho_date: originInfo_dateIssued
  cho_date_range_norm: originInfo_dateIssued
  cho_dc_rights: accessCondition
  cho_description: abstract
  cho_extent: physicalDescription_extent
  cho_is_part_of: location_physicalLocation
  cho_language: language_languageTerm
  cho_spatial: subject_geographic
  cho_subject: [subject_topic, subject_name_namePart]
  cho_type: genre
  cho_has_type: [genre, typeOfResource]
  agg_is_shown_at: {wr_id: {first_of: [{from: shown_at, steps: [keep: /en/]}, shown_at]}}
  agg_is_shown_by: shown_at
  agg_preview: preview
every_resource:
  wr_format: {value: image/jpeg}
  wr_dc_rights: accessCondition
  wr_edm_rights: {from: accessCondition, steps: [keep: "^[A-Z]", translate: edm_rights_from_contributor]}
  wr_is_referenced_by:
    {from: id, steps: [replace_pattern: {"^(.*)_(?:ar|en)$": 'https://www.qdl.qa/en/iiif/\1/manifest'}, keep: ^https]}
ignore: ["recordInfo_*", "name_role_*"]
