# Manuscripts of the Muslim World, which several libraries show in OPenn, from TEI.
extends: _dlme
provider: {en: University of Pennsylvania Libraries, ar-Arab: مكتبات جامعة بنسلفانيا}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
holder_from:
  from: publisher
  steps: [replace: {.: "", Department of South Asian Art: Philadelphia Museum of Art}, default: Haverford College]
name: {en: Manuscripts of the Muslim World (OPenn), ar-Arab: مخطوطات العالم الإسلامي (OPenn)}
type: Manuscripts
lang: en  # The descriptions are English prose, though they quote other scripts.
fields:
  id: {from: id, steps: [first, prefix: aub-]}  # The site holds them under this prefix.
  cho_title: {from: title, lang: &names {Arabic: ar-Arab, other: und-Latn}}
  cho_identifier: [id, alternate_id]
  cho_creator: {all_of: [{from: author, label: Author}, {from: scribe, label: Scribe}], lang: *names}
  cho_contributor: {from: contributor, lang: *names}
  cho_publisher: publisher
  cho_date: date
  cho_date_range_norm: date
  cho_description:
    - {from: summary, label: Summary}
    - {from: note, label: Note}
    - {from: script_note, label: Script}
    - {from: layout, label: Layout}
    - {from: foliation, label: Foliation}
    - {from: decoration_note, label: Decoration}
    - {from: binding, label: Binding}
    - {from: watermark, label: Watermark}
  cho_extent: extent
  cho_is_part_of:
    value: "OPenn Manuscripts of the Muslim World: https://openn.library.upenn.edu/html/muslimworld_contents.html"
  cho_language: {from: language, steps: [trim: (]}  # The text stops at its first child element.
  cho_provenance:
    - provenance
    - {from: former_owner, label: Former owner, lang: *names}
    - {from: donor, label: Donor, lang: *names}
    - {from: auctioneer, label: Auctioneer}
  cho_source: repository
  cho_spatial: origin_place
  cho_subject: [subjects, keywords, form_genre]
  cho_dc_rights: licence
  agg_is_shown_at:
    wr_id: {from: harvest_url, steps: [replace_pattern: {'/Data/([^/]+)/([^/]+)/.*': '/Data/\1/html/\2.html'}]}
  agg_preview:  # Its path starts from the folder of the TEI file.
    wr_id: {from: [harvest_url, preview], steps: [join: " ", keep: " ", replace_pattern: {"[^/ ]* ": ""}]}
every_resource: {wr_dc_rights: licence}
