# Manuscripts of Leiden University Libraries, from IIIF manifests.
extends: _dlme
provider: {en: Leiden University, ar-Arab: جامعة ليدن}
country: {en: Netherlands, ar-Arab: هولندا}
name: {en: Manuscripts (Leiden University), ar-Arab: المخطوطات (جامعة ليدن)}
type: Manuscripts
lang: {Arabic: und-Arab, other: en}
fields:
  id: {from: id, steps: [split: /, pick: -2, replace: {"item:": ""}]}
  cho_alternative: {from: subtitle, lang: &names {Arabic: und-Arab, other: und-Latn}}
  cho_identifier: shelfmark
  cho_creator: {from: authorcreator, label: Author, lang: *names}
  cho_publisher: published
  cho_description:
    - {from: abstract, label: Abstract}
    - {from: content, label: Contents}
    - {from: note, label: Note}
    - {from: form, label: Form}
  cho_extent: extent
  cho_is_part_of: part-of
  cho_language: [language, language_eng]
  cho_provenance: {from: ownership, label: Former owner}
  cho_spatial: [country, country_eng]
  cho_subject: subject-topical
  cho_dc_rights:  # The site's credit line, though it names another library.
    - value: "Photo: © Bodleian Libraries, University of Oxford, Terms of use: http://digital.bodleian.ox.ac.uk/terms.html"
    - from: [rights*, use-and-reproduction*]
  agg_is_shown_at: {wr_id: {from: persistent-url, steps: [extract: 'https?://[^\s''"<>]+']}}
  agg_preview: {wr_id: {from: resource, steps: [replace: {/full/full/: "/full/400,/"}]}}
every_resource: {wr_is_referenced_by: id}
ignore: [context, thumbnail]
