# Collections of the Library of Congress, from its JSON API.
lang: {Arabic: und-Arab, other: en}
fields:
  id:
    from: id
    steps: [replace: {"http://www.loc.gov/item/": "", "http:": "", www.loc.gov: "", /: ""}, prefix: loc-]
  agg_provider: &holder {value: {en: Library of Congress, ar-Arab: مكتبة الكونغرس}}
  agg_provider_country: &country {value: {en: United States of America, ar-Arab: الولايات المتحدة الأمريكية}}
  agg_data_provider: *holder
  agg_data_provider_country: *country
  agg_data_provider_collection_id:
    {from: $data_path, steps: [split: /, last, replace: {_: "-"}, prefix: loc-]}

  cho_title:
    first_of: [title, {from: description, steps: [first, shorten: 100]}]
    lang: {Arabic: und-Arab, other: und-Latn}
    default: {en: Untitled, ar-Arab: بدون عنوان}
  cho_identifier: identifier
  cho_contributor: contributor
  cho_date: date
  cho_date_range_norm: date
  cho_description: description
  cho_format: format
  cho_language: language
  cho_spatial: {from: location_country, steps: [title_case], normalise: true}
  cho_subject: {from: subject, steps: [capitalize]}
  cho_type: type
  cho_has_type: [type, {from: format, steps: [split: ",", first]}]
  agg_is_shown_at:
    wr_id: shown_at
    wr_is_referenced_by: &manifest
      {from: id, steps: [keep: /item/, replace: {"http:": "https:"}, suffix: manifest.json]}
  agg_preview:
    # The smallest size that the address states as 400 pixels or more.
    wr_id:
      first_of:
        - {from: preview, steps: [extract: '^(.*)#h=(?:[4-9]\d\d|\d{4,})&']}
        - preview
    wr_is_referenced_by: *manifest

collections:
  loc/abdul_hamid_books:
    fields:
      agg_data_provider_collection:
        value:
          en: Abdul Hamid II Books (LOC)
          ar-Arab: كتب عبد الحميد الثاني (مكتبة الكونغرس)
  loc/abdul_hamid_photos:
    fields:
      agg_data_provider_collection:
        value:
          en: Abdul Hamid II Photographs (LOC)
          ar-Arab: صور عبد الحميد الثاني (مكتبة الكونغرس)
  loc/el_taher:
    fields:
      agg_data_provider_collection: {value: {en: Eltaher (LOC), ar-Arab: مجموعة الطاهر (مكتبة الكونغرس)}}
  loc/greek_and_armenian_patriarchates:
    fields:
      agg_data_provider_collection:
        value:
          en: Greek and Armenian Patriarchates (LOC)
          ar-Arab: البطريركيتان اليونانية والأرمنية (مكتبة الكونغرس)
  loc/persian:
    fields:
      agg_data_provider_collection:
        value:
          en: Persian Manuscripts (LOC)
          ar-Arab: المخطوطات الفارسية (مكتبة الكونغرس)
  loc/st_catherines:
    fields:
      agg_data_provider_collection:
        value:
          en: Saint Catherine's Monastery (LOC)
          ar-Arab: دير سانت كاترين (مكتبة الكونغرس)
  loc/wdl:
    fields:
      agg_data_provider_collection:
        value:
          en: World Digital Library (LOC)
          ar-Arab: المكتبة الرقمية العالمية (مكتبة الكونغرس)
