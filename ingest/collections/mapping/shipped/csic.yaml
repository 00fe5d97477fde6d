# Manuscripts of Spain's National Research Council, from MARC over OAI-PMH. The notes are in Spanish.
extends: _marc
provider: {en: Consejo Superior de Investigaciones Científicas (CSIC), ar-Arab: المجلس الأعلى للبحث العلمي}
country: {en: Spain, ar-Arab: إسبانيا}
name: {en: Manuscripts (CSIC), ar-Arab: المخطوطات (المجلس الأعلى للبحث العلمي)}
type: Manuscripts
lang: {Arabic: ar-Arab, other: es}
fields:
  agg_data_provider_collection_id: {value: csic}
  cho_description: {from: [520_a, 500_a, 501_a, 505_a, 546_b, 563_a], lang: es}  # Most carry their own labels.
  cho_language: {first_of: [546_a, {from: "008", steps: [extract: "^.{35}([a-z]{3})"]}]}
  cho_provenance: {from: [541_a, 561_a], lang: es}
  cho_type: {from: 245_h, steps: [extract: '\w[\w ]*']}
  agg_is_shown_at: {wr_id: {first_of: [{from: 856_u, steps: [keep: //simurg]}, 856_u]}}
  agg_is_shown_by: {wr_id: {from: 856_u, steps: [keep: '^http.*\.pdf$']}}
  agg_preview:
    wr_id: {from: 035_a, steps: [keep: ^CSIC, prefix: "http://aleph.csic.es/imagenes/mad01/0006_PMSC/thumb/", suffix: .jpg]}
