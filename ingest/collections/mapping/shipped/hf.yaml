# Volumes taken from our own hf tables. To name the library that holds them, extend this mapping.
lang: {Arabic: und-Arab, Hebrew: he, Armenian: hy-Armn, other: und-Latn}
fields:
  id: {from: htid, steps: [prefix: hathitrust-]}
  agg_provider: &holder {value: {en: HathiTrust, ar-Arab: هاثي تراست}}
  agg_provider_country: &country {value: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}}
  agg_data_provider: *holder
  agg_data_provider_country: *country
  agg_data_provider_collection_id: {from: $data_path, steps: [replace_pattern: {"[/_.]": "-"}]}
  agg_data_provider_collection: {value: {en: HathiTrust Digital Library, ar-Arab: مكتبة هاثي تراست الرقمية}}

  cho_title: {from: title, default: {en: Untitled, ar-Arab: بدون عنوان}}
  cho_identifier:
    - htid
    - {from: oclc, steps: [split: ",", prefix: "OCLC "]}
    - {from: isbn, steps: [split: ",", prefix: "ISBN "]}
    - {from: issn, steps: [split: ",", prefix: "ISSN "]}
    - {from: lccn, steps: [split: ",", prefix: "LCCN "]}
  cho_creator: author
  cho_publisher: imprint
  cho_date: &year {from: rights_date_used, steps: [drop: ^9999$]}
  cho_date_range_norm: {first_of: [*year, imprint]}
  cho_description: description
  cho_language: lang_code
  cho_dc_rights:
    from: open_in
    lang: en
    steps:
      - translate:
          everywhere: Full view
          us: Full view in the United States only
          outside_us: Full view outside the United States only
          closed: Search only
  cho_has_type:
    from: bib_fmt
    steps:
      - translate: {BK: Books, SE: Serials, MP: Maps, VM: Other Images, MU: Other Texts, MX: Other Texts, CF: Other Texts}
    default: Other Texts
  cho_same_as: record_url
  agg_is_shown_at: volume_url
  agg_preview: {wr_id: {from: htid, steps: [prefix: "https://babel.hathitrust.org/cgi/imgsrv/cover?id="]}}
ignore:
  [access, bib_num, "*_code", pub_place, rights_reason, rights_timestamp, source, source_bib_num, us_gov_doc_flag]
