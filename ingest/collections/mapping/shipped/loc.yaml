# Collections of the Library of Congress, from its JSON API.
extends: _dlme
provider: &library {en: Library of Congress, ar-Arab: مكتبة الكونغرس}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: *library
lang: {Arabic: und-Arab, other: en}
fields:
  id:
    from: id
    steps: [replace: {"http://www.loc.gov/item/": "", "http:": "", www.loc.gov: "", /: ""}, prefix: loc-]
  cho_title:
    first_of: [title, {from: description, steps: [first, shorten: 100]}]
    lang: {Arabic: und-Arab, other: und-Latn}
  cho_identifier: [identifier, call_number, number_lccn]
  cho_contributor: contributor
  cho_publisher: created_published
  cho_date: date
  cho_date_range_norm: date
  cho_description: [first_of: [from: [summary, notes], description], {from: contents, label: Contents}]
  cho_extent: medium
  cho_format: format
  cho_is_part_of: {from: part_of, steps: [capitalize]}
  cho_language: language
  cho_spatial: {from: [location_country, location], steps: [title_case], normalise: true}
  cho_subject: {from: [subject, subjects], steps: [capitalize]}
  cho_type: type
  cho_has_type: [type, {from: format, steps: [split: ",", first]}]
  agg_is_shown_at: shown_at
  agg_preview:
    # The smallest size that the address states as 400 pixels or more.
    wr_id: {first_of: [{from: preview, steps: [extract: '^(.*)#h=(?:[4-9]\d\d|\d{4,})&']}, preview]}
every_resource:
  wr_is_referenced_by: {from: id, steps: [keep: /item/, replace: {"http:": "https:"}, suffix: manifest.json]}
ignore: [online_format, url]

collections:
  loc/abdul_hamid_books:
    name: {en: Abdul Hamid II Books (LOC), ar-Arab: كتب عبد الحميد الثاني (مكتبة الكونغرس)}
  loc/abdul_hamid_photos:
    name: {en: Abdul Hamid II Photographs (LOC), ar-Arab: صور عبد الحميد الثاني (مكتبة الكونغرس)}
  loc/persian:
    name: {en: Persian Manuscripts (LOC), ar-Arab: المخطوطات الفارسية (مكتبة الكونغرس)}
  loc/wdl:
    name: {en: World Digital Library (LOC), ar-Arab: المكتبة الرقمية العالمية (مكتبة الكونغرس)}
  # The site knows these three by ids that do not follow from their folders.
  loc/el_taher:
    name: {en: Eltaher (LOC), ar-Arab: مجموعة الطاهر (مكتبة الكونغرس)}
    fields: {agg_data_provider_collection_id: {value: loc-eltaher}}
  loc/greek_and_armenian_patriarchates:
    name: {en: Greek and Armenian Patriarchates (LOC), ar-Arab: البطريركيتان اليونانية والأرمنية (مكتبة الكونغرس)}
    fields: {agg_data_provider_collection_id: {value: loc-patriarchates}}
  loc/st_catherines:
    name: {en: Saint Catherine's Monastery (LOC), ar-Arab: دير سانت كاترين (مكتبة الكونغرس)}
    fields: {agg_data_provider_collection_id: {value: loc-st-catherine}}
