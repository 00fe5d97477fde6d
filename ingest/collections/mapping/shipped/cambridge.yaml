# What the collections of Cambridge University Library share. They come as IIIF manifests.
extends: _dlme
provider: {en: Cambridge University Library, ar-Arab: مكتبة جامعة كامبريدج}
country: {en: United Kingdom, ar-Arab: المملكة المتحدة}
type: Manuscripts
lang: {Hebrew: he, Arabic: und-Arab, other: en}
fields:
  id: {from: id, steps: [replace: {"https://cudl.lib.cam.ac.uk/iiif/": ""}]}
  cho_title: {first_of: [from: [title, uniform-title], {from: abstract, steps: [first, shorten: 100]}]}
  cho_alternative: [alternative-titles, descriptive-titles]
  cho_identifier: classmark
  cho_creator: {from: authors, steps: &listed [split: ;]}
  cho_contributor:
    - {from: scribes, steps: *listed, label: Scribe}
    - {from: recipients, steps: *listed, label: Recipient}
    - {from: associated-names, steps: *listed}
  cho_publisher: publisher
  cho_date: [date-of-creation, date-of-publication]
  cho_date_range_norm: {first_of: [date-of-creation, date-of-publication]}
  cho_dc_rights: attribution
  cho_description:
    lang: en  # English prose, though it quotes other scripts.
    all_of:
      - first_of: [abstract, description]
      - {from: notes, label: Notes}
      - origin
      - {from: excerpts, lang: {Hebrew: he, Arabic: und-Arab, other: en}}
      - {from: script, label: Script}
      - {from: layout, label: Layout}
      - {from: foliation, label: Foliation}
      - {from: decoration, label: Decoration}
      - {from: binding, label: Binding}
      - {from: additions, label: Additions}
      - {from: condition, label: Condition}
  cho_extent: extent
  cho_format: {first_of: [format, extent]}
  cho_language: languages
  cho_medium: material
  cho_aat_material: {from: material, steps: [extract: '^\w+']}
  cho_provenance:
    - from: [provenance, acquisition]
    - {from: former-owners, label: Former owners}
    - {from: donors, label: Donor}
  cho_source: physical-location
  cho_spatial: {from: [origin-place, place-of-publication], normalise: true}
  cho_subject: {from: subjects, steps: *listed}
  agg_is_shown_at: {wr_id: {from: id, steps: [replace: {/iiif/: /view/}]}}
  agg_preview:
    wr_id: {from: preview, steps: [first, replace_pattern: {'\.jp2$': ".jp2/full/!400,400/0/default.jpg"}]}
every_resource: {wr_is_referenced_by: id}
ignore: [accompanying-material, authors-of-the-record, bibliography, data-sources, date-of-acquisition, funding]
