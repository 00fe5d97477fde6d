# Collections of the American University of Beirut, from IIIF 3 manifests.
extends: _dlme
provider: {en: American University of Beirut, ar-Arab: الجامعة الأمريكية في بيروت}
country: {en: Lebanon, ar-Arab: لبنان}
name: {en: American University of Beirut, ar-Arab: الجامعة الأمريكية في بيروت}
fields:
  id: {from: id, steps: [split: /, pick: -2, prefix: aub-]}
  cho_title: {from: title, lang: &names {Arabic: ar-Arab, other: und-Latn}}
  cho_identifier: identifier
  cho_creator: {from: authors, lang: *names}
  cho_contributor: {from: contributors, lang: *names}
  cho_publisher: publisher
  cho_date: date
  cho_date_range_norm: date
  cho_description: {from: descriptions, lang: *names}
  cho_extent: extent
  cho_is_part_of: collection
  cho_language: language
  cho_subject: subjects
  cho_dc_rights: [rights, usage-terms]
  agg_is_shown_at:
    wr_id: {first_of: [identifier, {from: id, steps: [split: /, pick: -2]}], steps: [prefix: "https://libraries.aub.edu.lb/blacklight/catalog/"]}
  agg_preview: thumbnail
every_resource:
  wr_is_referenced_by: id
  wr_dc_rights: rights
  wr_edm_rights:  # The site's licence, unless the record's own statement forbids commercial use.
    from: rights
    steps:
      - extract: CC BY-NC-ND
      - suffix: ": https://creativecommons.org/licenses/by-nc-nd/4.0/"
    default: "CC BY-ND: https://creativecommons.org/licenses/by-nd/4.0/"
ignore: [homepage, "*_ar", "*_en", "*_fr"]  # The plain keys have the values of every language.

collections:
  aub/aladab:
    name: {en: Al-Adab Magazine (AUB), ar-Arab: مجلة الآداب (الجامعة الأمريكية في بيروت)}
    type: Serials
  aub/manuscripts:
    name: {en: Manuscripts (AUB), ar-Arab: المخطوطات (الجامعة الأمريكية في بيروت)}
    type: Manuscripts
  aub/postcards:
    name: {en: Postcards (AUB), ar-Arab: البطاقات البريدية (الجامعة الأمريكية في بيروت)}
    type: Postcards
  aub/posters:
    name: {en: Posters (AUB), ar-Arab: الملصقات (الجامعة الأمريكية في بيروت)}
    type: Posters
  aub/travelbooks:
    name: {en: Travel Books (AUB), ar-Arab: كتب الرحلات (الجامعة الأمريكية في بيروت)}
    type: Books
