# Harvard's Islamic Heritage Project, from MODS over OAI-PMH.
extends: _dlme
provider: {en: Harvard University Library, ar-Arab: مكتبة جامعة هارفارد}
holder: {en: Harvard University's Libraries and Museums, ar-Arab: مكتبات ومتاحف جامعة هارفارد}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: {en: Islamic Heritage Project (Harvard), ar-Arab: مشروع التراث الإسلامي (هارفارد)}
lang: {Arabic: und-Arab, other: en}
fields:
  agg_data_provider_collection_id: {value: harvard-ihp}
  cho_title:
    first_of: [title, titleInfo_title]
    lang: &names {Arabic: und-Arab, other: und-Latn}
  cho_alternative: {from: title_alternative, lang: *names}
  cho_identifier: [identifier, location_shelfLocator, classification]
  cho_creator: {first_of: [personal_name, name_namePart], lang: *names}
  cho_publisher: {from: originInfo_publisher, lang: *names}
  cho_date: [originInfo_dateIssued, originInfo_dateCreated]
  cho_date_range_norm: {first_of: [originInfo_dateIssued, originInfo_dateCreated]}
  cho_dc_rights: accessCondition
  cho_description: [abstract, note, tableOfContents]
  cho_extent: physicalDescription_extent
  cho_format: physicalDescription_form
  cho_is_part_of: relatedItem_titleInfo_title
  cho_language: language_languageTerm
  cho_source: location_physicalLocation
  cho_spatial:
    - {from: [subject_hierarchicalGeographic_*, subject_geographic], normalise: true}
    - from: originInfo_place_placeTerm
      steps: [replace_pattern: {'[][]| ?:$': ""}, drop: "^[a-z]{2,3}$"]  # Not MARC's codes.
      lang: *names
  cho_subject: [subject_topic, subject_titleInfo_title]
  cho_temporal: subject_temporal
  cho_type: [typeOfResource, genre]
  cho_has_type:
    first_of:
      - {from: [genre, physicalDescription_form], steps: [lower, extract: "manuscript|map|photograph"]}
      - {from: typeOfResource, steps: [replace: {text: book}]}
    default: Books
  agg_is_shown_at: shown_at
  agg_is_shown_by: raw_object
  agg_preview: {wr_id: {from: preview, steps: [replace: {"/,150/": "/,400/"}]}}
every_resource:
  wr_is_referenced_by: {from: preview, steps: [first, extract: '/iiif/(\d+)/', prefix: "https://iiif.lib.harvard.edu/manifests/ids:"]}
ignore:
  ["extension_*", "recordInfo_*", "relatedItem_*", location_url, subject_geographicCode, subject_name_namePart,
   titleInfo_nonSort]
