# Collections of Princeton University Library, from IIIF manifests.
lang: {Arabic: und-Arab, other: en}
fields:
  id: {from: id, steps: [split: /, pick: -2]}
  agg_provider: &holder {value: {en: Princeton University Library, ar-Arab: مكتبة جامعة برينستون}}
  agg_provider_country: &country {value: {en: United States of America, ar-Arab: الولايات المتحدة الأمريكية}}
  agg_data_provider: *holder
  agg_data_provider_country: *country
  agg_data_provider_collection_id:
    {from: $data_path, steps: [split: /, last, replace: {_: "-"}, prefix: princeton-]}
  agg_data_provider_collection: {value: {en: Princeton University Library, ar-Arab: مكتبة جامعة برينستون}}

  cho_title: {from: title, lang: &names {Arabic: und-Arab, other: und-Latn}, default: {en: Untitled, ar-Arab: بدون عنوان}}
  cho_alternative: {from: [uniform-title, alternative], lang: *names}
  cho_identifier: [call-number, local-identifier, {from: identifier, steps: [without_html]}]
  cho_creator: {from: [creator, author, artist], lang: *names}
  cho_contributor:
    from: [contributor, scribe, calligrapher, annotator, abridger, compiler, translator]
    lang: *names
  cho_publisher: publisher
  cho_date: [date, date-created]
  cho_date_range_norm: [date, date-created]
  cho_description:
    - from: [abstract, description, contents, edition]
    - {from: binding-note, label: {en: "Binding: ", other: "التجليد: "}}
  cho_extent: extent
  cho_is_part_of: member-of-collections
  cho_language: [language, text-language]
  cho_provenance:
    - from: [provenance, source-acquisition]
    - {from: former-owner, label: {en: "Former owner: ", other: "المالك السابق: "}}
    - {from: donor, label: {en: "Donor: ", other: "المتبرع: "}}
  cho_source: location
  cho_subject: subject
  cho_type: [content-type, type]
  cho_has_type: {from: content-type, default: Manuscripts}
  agg_is_shown_at:
    wr_id:
      first_of:
        - {from: identifier, steps: [extract: 'https?://[^\s''"<>]+']}
        - {from: id, steps: [split: /, pick: -2, prefix: "https://figgy.princeton.edu/catalog/"]}
    wr_is_referenced_by: id
  agg_preview:
    wr_id: {from: thumbnail, steps: [first, split: /full/, first, suffix: "/full/!400,400/0/default.jpg"]}
    wr_is_referenced_by: id
ignore: [claimed-by, electronic-locations, embargo-date, indexed-by, rendered-holding-location, replaces]

collections:
  princeton/al_madani:
    fields:
      agg_data_provider_collection: {value: {en: Al-Madani Library (Princeton), ar-Arab: مكتبة المدني (برينستون)}}
  princeton/mss:
    fields:
      agg_data_provider_collection:
        value:
          en: Islamic Manuscripts (Princeton)
          ar-Arab: المخطوطات الإسلامية (برينستون)
  princeton/papyri:
    fields:
      agg_data_provider_collection: {value: {en: Papyri Collection (Princeton), ar-Arab: مجموعة البرديات (برينستون)}}
  princeton/posters:
    fields:
      agg_data_provider_collection:
        value:
          en: Arabic Movie Posters (Princeton)
          ar-Arab: ملصقات الأفلام العربية (برينستون)
      cho_has_type: {value: Posters}
  princeton/shahnameh:
    fields:
      agg_data_provider_collection: {value: {en: Peck Shahnameh (Princeton), ar-Arab: شاهنامه بيك (برينستون)}}
