# Libraries in Cairo, as the Bibliothèque nationale de France shows them in Gallica.
extends: _dlme
provider: {en: Bibliothèque nationale de France, ar-Arab: مكتبة فرنسا الوطنية}
country: {en: France, ar-Arab: فرنسا}
holder_country: {en: Egypt, ar-Arab: مصر}
lang: {Arabic: ar-Arab, other: fr}
fields:
  id: {from: id, steps: [replace: {"https://gallica.bnf.fr/": ""}]}
  cho_title: {from: title, lang: &any {Arabic: ar-Arab, other: und-Latn}}
  cho_creator: creator
  cho_contributor: contributor
  cho_publisher: {from: publisher, lang: *any}
  cho_date: {from: date, lang: en}
  cho_date_range_norm: date
  cho_description: description
  cho_format: format
  cho_language: language
  cho_relation: relations
  cho_source: source
  cho_subject: subject
  cho_type: type
  cho_has_type: {from: type, default: Books}
  cho_provenance:
    - lang: en
      value: >-
        This document is part of BnF website 'Bibliothèques d'Orient' -
        https://heritage.bnf.fr/bibliothequesorient/en/accueil
    - provenance
  cho_dc_rights:
    - {from: rights, lang: fr}  # Gallica gives it in both languages, under one key.
    - {from: rights, lang: en}
    - lang: en
      value: |-
        License of the metadata: https://www.etalab.gouv.fr/wp-content/uploads/2018/11/open-licence.pdf
        License of the collection: https://heritage.bnf.fr/bibliothequesorient/en/conditions-use-0
  agg_is_shown_at: {wr_id: {first_of: [link, id]}}
  agg_preview: thumbnail

collections:
  bnf/ideo:
    holder: {en: "Institut dominicain d’etudes orientales, Cairo", ar-Arab: معهد الدومينيك للدراسات الشرقية}
    name:
      en: Institut dominicain d'études orientales (BnF)
      ar-Arab: المعهد الدومنيكي للدراسات الشرقية (المكتبة الوطنية الفرنسية)
  bnf/ifao:
    # In Arabic the site files this library under the Dominican institute's name.
    holder: {en: "Institut français d'archéologie orientale, Cairo", ar-Arab: معهد الدومينيك للدراسات الشرقية}
    name:
      en: Institut français d'archéologie orientale (BnF)
      ar-Arab: المعهد الفرنسي للآثار الشرقية (المكتبة الوطنية الفرنسية)
