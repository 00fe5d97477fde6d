# Iranian newspapers and magazines at the University of Manchester, from Dublin Core.
extends: _dublin_core
provider: {en: University of Manchester Library, ar-Arab: مكتبة جامعة مانشستر}
country: {en: United Kingdom, ar-Arab: المملكة المتحدة}
name: {en: Nashriyah (Manchester), ar-Arab: نشريات (مانشستر)}
lang: {Arabic: fa-Arab, other: en}
fields:
  id: {from: id, steps: [replace: {"oai:N/A:Manchester~": ""}]}
  cho_title:
    all_of:
      - {from: title, steps: [first]}
      - {from: title, steps: [pick: 1], lang: {Arabic: fa-Arab, other: fa-Latn}}
      - {from: title, steps: [pick: 2]}
  cho_identifier: {from: identifier, steps: [drop: ^http]}
  # From 1976 to 1978 the imperial year comes first, as in ۲۵۳۵ (۱۳۵۵).
  cho_date_range_norm: {from: date, steps: [extract: '(?<!\d)[1۱]\d{3}'], calendar: solar}
  cho_language: {value: Persian}
  cho_spatial: {value: Iran, normalise: true}
  cho_has_type: {from: type, steps: [last]}
  agg_edm_rights: &licence {value: "http://creativecommons.org/licenses/by-nc-sa/4.0"}
  agg_is_shown_at:
    wr_id: {from: id, steps: [replace: {"oai:N/A:": "https://luna.manchester.ac.uk/luna/servlet/detail/"}]}
  agg_preview: {wr_id: {from: identifier, steps: [keep: ^http, drop: /servlet/detail/]}}
every_resource:
  wr_edm_rights: *licence
  wr_is_referenced_by:
    {from: id, steps: [replace: {"oai:N/A:": "https://luna.manchester.ac.uk/luna/servlet/iiif/m/"}, suffix: /manifest]}
ignore: [language]
