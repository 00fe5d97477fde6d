# Manuscripts of Koç University. Each label is Turkish and then English, so the English half names it here.
extends: _contentdm
provider: {en: Koç University, ar-Arab: جامعة كوتش}
country: {en: Turkey, ar-Arab: تركيا}
name: {en: Manuscripts (Koç University), ar-Arab: المخطوطات (جامعة كوتش)}
type: Manuscripts
lang: {Arabic: ar-Arab, other: tr-Latn}
fields:
  cho_title:
    from: ["*-title", "*-title,-arabic-script"]
    steps: [split: ;, replace: {"[": "", "]": ""}]
  cho_identifier: ["*-call-no.", {from: "*-item-no.", steps: [prefix: "Manuscript item number: "]}]
  cho_creator: {from: ["*-author", "*-author,-arabic-script"], steps: &listed [split: ;]}
  cho_contributor: {from: "*-copyist", steps: *listed, label: Copyist}
  cho_date: {all_of: ["*-date-gregorian", {from: "*-date-islamic", steps: [keep: '\d'], label: Hijri}], lang: en}
  cho_date_range_norm:
    first_of: ["*-date-gregorian", {from: "*-date-islamic", calendar: hijri}]
    steps: [split: ;, keep: '\d']
  cho_description:
    - {from: "*-content", label: Contents}
    - {from: "*-physical-description", label: Physical description}
    - {from: "*-description-of-script", label: Description of script}
    - {from: "*-calligraphic-style", label: Calligraphic style}
    - {from: "*-ink-color", label: Ink color}
    - {from: "*-paper-type", label: Paper type}
    - {from: "*-binding-and-script-features", label: Binding and script features}
    - {from: "*-notes", label: Notes, lang: en}
  cho_format: {from: "format-*", lang: en}
  cho_is_part_of: {from: "*-digital-collection", lang: en}
  cho_language: "*-language"
  cho_provenance: {from: "*-donator", label: Donor}
  cho_relation: "*-bibliography-and-concordances"
  cho_same_as: "*-catalog-link"
  cho_source: "*-location"
  cho_subject: [{from: "*-subject", steps: *listed, lang: en}, {from: "*-subject-headings-tr", steps: *listed}]
  cho_type: {from: "*-material-type", lang: en}
  cho_dc_rights: "*-copyright-and-usage"
every_resource: {wr_dc_rights: "*-copyright-and-usage"}
ignore: ["*-digitization-specifications"]
