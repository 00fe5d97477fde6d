# Albums of the Lebanese American University.
extends: _contentdm
provider: {en: Lebanese American University, ar-Arab: الجامعة اللبنانية الامريكية}
country: {en: Lebanon, ar-Arab: لبنان}
name: {en: Lebanese American University, ar-Arab: الجامعة اللبنانية الامريكية}
fields:
  agg_data_provider_collection_id: {from: $data_path, steps: [split: /, last, replace: {_: "-"}, prefix: lau-]}
  cho_title: {from: title, lang: {Arabic: ar-Arab, other: und-Latn}}
  cho_identifier: identifier
  cho_creator: creator
  cho_contributor: {from: contributors, steps: &listed [split: "--"]}
  cho_date: date
  cho_date_range_norm: date
  cho_description: description
  cho_extent: dimension
  cho_language: language
  cho_subject: {from: index-terms, steps: *listed}
  cho_type: type
  agg_is_shown_by: resource
every_resource:
  wr_dc_rights:  # The site's statement, though it names another university.
    value: >-
      To inquire about permissions or reproductions, contact the Rare Books and Special Collections Library,
      The American University in Cairo at +20.2.2615.3676 or rbscl-ref@aucegypt.edu.

collections:
  lebanese_american_university/lebanese_painters:
    name: {en: Lebanese Painters (LAU), ar-Arab: رسامون لبنانيون (الجامعة اللبنانية الامريكية)}
    type: Paintings
  lebanese_american_university/ottoman_embroidery:
    name: {en: Ottoman Embroidery (LAU), ar-Arab: التطريز العثماني (الجامعة اللبنانية الامريكية)}
    type: Embroidery
