# What the collections of Cambridge University Library share. They come as IIIF manifests.
fields:
  id: {from: id, steps: [replace: {"https://cudl.lib.cam.ac.uk/iiif/": ""}]}
  agg_provider: &holder {value: {en: Cambridge University Library, ar-Arab: مكتبة جامعة كامبريدج}}
  agg_provider_country: &country {value: {en: United Kingdom, ar-Arab: المملكة المتحدة}}
  agg_data_provider: *holder
  agg_data_provider_country: *country
  agg_data_provider_collection_id:
    {from: $data_path, steps: [split: /, last, replace: {_: "-"}, prefix: cambridge-]}

  cho_title:
    first_of: [{from: [title, uniform-title]}, {from: abstract, steps: [first, shorten: 100]}]
    default: {en: Untitled, ar-Arab: بدون عنوان}
  cho_alternative: [alternative-titles, descriptive-titles]
  cho_identifier: classmark
  cho_creator: {from: authors, steps: &listed [split: ;]}
  cho_contributor: {from: [scribes, associated-names], steps: *listed}
  cho_publisher: publisher
  cho_date: [date-of-creation, date-of-publication]
  cho_date_range_norm: {first_of: [date-of-creation, date-of-publication]}
  cho_dc_rights: attribution
  cho_description:  # English prose, though it quotes other scripts.
    - {first_of: [abstract, description], lang: en}
    - {from: [notes, origin], lang: en}
    - excerpts
    - {from: script, steps: [prefix: "Script: "], lang: en}
    - {from: layout, steps: [prefix: "Layout: "], lang: en}
    - {from: foliation, steps: [prefix: "Foliation: "], lang: en}
    - {from: decoration, steps: [prefix: "Decoration: "], lang: en}
    - {from: binding, steps: [prefix: "Binding: "], lang: en}
    - {from: additions, steps: [prefix: "Additions: "], lang: en}
    - {from: condition, steps: [prefix: "Condition: "], lang: en}
  cho_extent: extent
  cho_format: format
  cho_language: languages
  cho_medium: material
  cho_aat_material: {from: material, steps: [extract: '^\w+']}
  cho_provenance:
    - from: [provenance, acquisition]
    - {from: former-owners, label: {en: "Former owners: ", other: "الملاك السابقون: "}}
    - {from: donors, label: {en: "Donors: ", other: "المتبرعون: "}}
  cho_source: physical-location
  cho_spatial: {from: [origin-place, place-of-publication], normalise: true}
  cho_subject: {from: subjects, steps: *listed}
  cho_has_type: {value: Manuscripts}
  agg_is_shown_at:
    wr_id: {from: id, steps: [replace: {/iiif/: /view/}]}
    wr_is_referenced_by: id
  agg_preview:
    wr_id: {from: preview, steps: [first, replace_pattern: {'\.jp2$': ".jp2/full/!400,400/0/default.jpg"}]}
    wr_is_referenced_by: id
ignore: [accompanying-material, authors-of-the-record, bibliography, data-sources, date-of-acquisition, funding]
