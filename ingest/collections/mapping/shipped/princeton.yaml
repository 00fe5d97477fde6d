# Collections of Princeton University Library, from IIIF manifests.
extends: _dlme
provider: &library {en: Princeton University Library, ar-Arab: مكتبة جامعة برينستون}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: *library
lang: {Arabic: und-Arab, other: en}
fields:
  id: {from: id, steps: [split: /, pick: -2]}
  cho_title:
    lang: &names {Arabic: und-Arab, Hebrew: he, other: und-Latn}
    first_of:
      - all_of:  # A value that names its language, such as ara-Latn, has that in its key.
          - title
          - {from: [title_ar, title_ar-*, title_ara*], lang: {Arabic: ar-Arab, other: ar-Latn}}
          - {from: [title_fa*, title_per*], lang: {Arabic: fa-Arab, other: fa-Latn}}
          - {from: title_ota*, lang: {Arabic: ota-Arab, other: ota-Latn}}
          - {from: title_ur*, lang: {Arabic: ur-Arab, other: ur-Latn}}
          - {from: title_ms*, lang: {Arabic: ms-Arab, other: ms-Latn}}
          - {from: title_en*, lang: en}
          - {from: title_fr*, lang: fr}
      - title_*
      - uniform-title
  cho_alternative: {from: [uniform-title*, alternative*], lang: *names}
  cho_identifier:
    - from: [call-number, local-identifier]
    - {from: identifier, steps: [without_html]}
    - {from: replaces, steps: [prefix: "Replaces: "]}
  cho_creator: {from: [creator*, author*], lang: *names}
  cho_contributor:
    lang: *names
    all_of:
      - contributor*
      - {from: abridger, label: Abridger}
      - {from: annotator, label: Annotator}
      - {from: artist, label: Artist}
      - {from: calligrapher, label: Calligrapher}
      - {from: compiler, label: Compiler}
      - {from: director*, label: Director}
      - {from: rendered-actors*, label: Actor}
      - {from: scribe, label: Scribe}
      - {from: translator, label: Translator}
  cho_publisher: publisher*
  cho_date: [date, date-created]
  cho_date_range_norm: [date, date-created]
  cho_description:
    - {from: abstract, label: Abstract}
    - {from: [description, edition], lang: en}  # English prose, though it quotes other scripts.
    - {from: contents, label: Contents}
    - {from: binding-note, label: Binding}
  cho_extent: extent
  cho_is_part_of: member-of-collections
  cho_language: [language, text-language]
  cho_provenance:
    - from: [provenance, source-acquisition]
    - {from: collector, label: Collector}
    - {from: donor, label: Donor}
    - {from: former-owner, label: Former owner}
    - {from: owner, label: Owner}
    - {from: patron, label: Patron}
  cho_spatial: [geographic-origin, {from: location, label: Location}]
  cho_subject: [genre, subject]
  cho_type: [content-type, resource-type, type]
  cho_has_type: {from: content-type, default: Manuscripts}
  cho_dc_rights: {value: "https://rbsc.princeton.edu/services/imaging-publication-services"}
  agg_is_shown_at:
    wr_id:
      first_of:
        - {from: identifier, steps: [extract: 'ark:/[^\s''"<>]+', prefix: "http://arks.princeton.edu/"]}
        - {from: id, steps: [split: /, pick: -2, prefix: "https://figgy.princeton.edu/catalog/"]}
  agg_preview:
    wr_id: {from: thumbnail, steps: [first, split: /full/, first, suffix: "/full/!400,400/0/default.jpg"]}
every_resource: {wr_is_referenced_by: id}
ignore: [claimed-by, electronic-locations, embargo-date, indexed-by, rendered-holding-location]

collections:
  princeton/al_madani:
    name: {en: Al-Madani Library (Princeton), ar-Arab: مكتبة المدني (برينستون)}
  princeton/mss:
    name: {en: Islamic Manuscripts (Princeton), ar-Arab: المخطوطات الإسلامية (برينستون)}
  princeton/papyri:
    name: {en: Papyri Collection (Princeton), ar-Arab: مجموعة البرديات (برينستون)}
  princeton/posters:
    name: {en: Arabic Movie Posters (Princeton), ar-Arab: ملصقات الأفلام العربية (برينستون)}
    fields: {cho_has_type: {value: Posters}}
  princeton/shahnameh:
    name: {en: Peck Shahnameh (Princeton), ar-Arab: شاهنامه بيك (برينستون)}
