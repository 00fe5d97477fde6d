# Collections of Digital Bodleian, from IIIF manifests.
extends: _dlme
provider: {en: Bodleian Libraries, ar-Arab: مكتبات بودليان}
country: {en: United Kingdom, ar-Arab: المملكة المتحدة}
name: {en: Bodleian Libraries, ar-Arab: مكتبات بودليان}
type: Manuscripts
lang: en  # The descriptions are English prose, though they quote other scripts.
fields:
  id: {from: id, steps: [split: /, last, replace: {.json: ""}]}
  cho_title: {from: title, lang: &names {Arabic: und-Arab, Hebrew: he, other: und-Latn}}
  cho_alternative: {from: other-titles, lang: *names}
  cho_identifier: [catalogue-identifier, other-identifier, shelfmark]
  cho_creator: {all_of: [{from: author, label: Author}, creator], lang: *names}
  cho_contributor:
    lang: *names
    all_of:
      - contributor
      - {from: annotator, label: Annotator}
      - {from: author-of-introduction, label: Author of introduction}
      - {from: commentators, label: Commentator}
      - {from: compiler, label: Compiler}
      - {from: editors, label: Editor}
      - {from: illustrator, label: Illustrator}
      - {from: printer, label: Printer}
      - {from: scribe, label: Scribe}
      - {from: translator, label: Translator}
  cho_publisher: publisher
  cho_date: date-statement
  cho_date_range_norm: date-statement
  cho_description:
    - from: [description, catalogue-description]
    - {from: contents, label: Contents}
    - {from: contents-note, label: Contents note}
    - {from: origin-note, label: Origin note}
    - {from: hand, label: Hand}
    - {from: layout, label: Layout}
    - {from: collation, label: Collation}
    - {from: decoration, label: Decoration}
    - {from: binding, label: Binding}
    - {from: dimensions, label: Dimensions}
    - {from: record-origin, label: Record origin}
  cho_extent: extent
  cho_is_part_of: collection
  cho_language: language
  cho_medium: materials
  cho_provenance: [{from: former-owner, label: Former owner}, provenance, acknowledgements]
  cho_relation: related-items
  cho_spatial: place-of-origin
  cho_subject: subject
  cho_dc_rights:
    value: "Photo: © Bodleian Libraries, University of Oxford, Terms of use: http://digital.bodleian.ox.ac.uk/terms.html"
  agg_is_shown_at: {wr_id: {first_of: [rendering, {from: homepage, steps: [extract: 'href="([^"]+)"']}]}}
  agg_preview: thumbnail
every_resource: {wr_is_referenced_by: id}
ignore: [digitization-*, holding-institution, record-created, slide-roll-title]

collections:
  bodleian/arabic:
    name: {en: Arabic Manuscripts at the Bodleian, ar-Arab: المخطوطات العربية في مكتبات بودليان}
  bodleian/exploring_egypt:
    name: {en: Exploring Egypt (Bodleian), ar-Arab: استكشاف مصر (مكتبات بودليان)}
    type: Books
  bodleian/hebrew:
    name: {en: Hebrew Manuscripts at the Bodleian, ar-Arab: المخطوطات العبرية في مكتبات بودليان}
  bodleian/persian:
    name: {en: Persian Manuscripts at the Bodleian, ar-Arab: المخطوطات الفارسية في مكتبات بودليان}
  bodleian/turkish:
    name: {en: Turkish Manuscripts at the Bodleian, ar-Arab: المخطوطات التركية في مكتبات بودليان}
