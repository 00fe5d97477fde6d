# Harvard's Islamic Heritage Project, from MODS over OAI-PMH.
lang: {Arabic: und-Arab, other: und-Latn}
fields:
  id: id
  agg_provider: {value: {en: Harvard University Library, ar-Arab: مكتبة جامعة هارفارد}}
  agg_provider_country: &country {value: {en: United States of America, ar-Arab: الولايات المتحدة الأمريكية}}
  agg_data_provider:
    value:
      en: Harvard University's Libraries and Museums
      ar-Arab: مكتبات جامعة هارفارد ومتاحفها
  agg_data_provider_country: *country
  agg_data_provider_collection_id: {value: harvard-ihp}
  agg_data_provider_collection:
    value:
      en: Islamic Heritage Project (Harvard)
      ar-Arab: مشروع التراث الإسلامي (هارفارد)

  cho_title: {first_of: [title, titleInfo_title], default: {en: Untitled, ar-Arab: بدون عنوان}}
  cho_alternative: title_alternative
  cho_identifier: [identifier, classification]
  cho_creator: {first_of: [personal_name, name_namePart]}
  cho_publisher: originInfo_publisher
  cho_date: [originInfo_dateIssued, originInfo_dateCreated]
  cho_date_range_norm: {first_of: [originInfo_dateIssued, originInfo_dateCreated]}
  cho_dc_rights: {from: accessCondition, lang: &english {Arabic: und-Arab, other: en}}
  cho_description: {from: [abstract, note, tableOfContents], lang: *english}
  cho_extent: {from: physicalDescription_extent, lang: *english}
  cho_format: {from: physicalDescription_form, lang: *english}
  cho_is_part_of: {from: relatedItem_titleInfo_title, lang: *english}
  cho_language: language_languageTerm
  cho_source: {from: location_physicalLocation, lang: *english}
  cho_spatial:
    - {from: [subject_hierarchicalGeographic_country, subject_geographic], normalise: true, lang: *english}
    - {from: originInfo_place_placeTerm, steps: [trim: "[]:"]}
  cho_subject: {from: [subject_topic, subject_titleInfo_title], lang: *english}
  cho_temporal: {from: subject_temporal, lang: *english}
  cho_type: {from: [typeOfResource, genre], lang: *english}
  cho_has_type:
    first_of:
      - {from: [genre, physicalDescription_form], steps: [lower, extract: "manuscript|map|photograph"]}
      - {from: typeOfResource, steps: [replace: {text: book}]}
  agg_is_shown_at: shown_at
  agg_is_shown_by: raw_object
  agg_preview: {wr_id: {from: preview, steps: [replace: {"/,150/": "/,400/"}]}}
ignore:
  ["extension_*", "recordInfo_*", "relatedItem_*", location_url, subject_geographicCode, subject_name_namePart,
   titleInfo_nonSort]
