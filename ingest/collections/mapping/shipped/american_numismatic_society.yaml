# Islamic coins of the American Numismatic Society, from a CSV export.
lang: {Arabic: ar-Arab, other: en}
fields:
  id: {from: RecordId, steps: [prefix: ans-]}
  agg_provider: &holder {value: {en: American Numismatic Society, ar-Arab: الجمعية الأمريكية لعلم المسكوكات}}
  agg_provider_country: &country {value: {en: United States of America, ar-Arab: الولايات المتحدة الأمريكية}}
  agg_data_provider: *holder
  agg_data_provider_country: *country
  agg_data_provider_collection_id: {value: ans}
  agg_data_provider_collection:
    value:
      en: Islamic Coins at the American Numismatic Society
      ar-Arab: العملات الإسلامية في الجمعية الأمريكية لعلم المسكوكات

  cho_title: {from: Title, default: {en: Untitled, ar-Arab: بدون عنوان}}
  cho_identifier: RecordId
  cho_creator: {from: [Authority, Issuer, Maker, Artist, Engraver], steps: &listed [split: "||"]}
  cho_date: Date on Object
  cho_date_range_norm:
    first_of:
      # Where a coin states its Hijri year, the export repeats that year in the other two columns.
      - {from: Ah, calendar: hijri}
      - {between: [From Date, To Date]}
  cho_description:
    - {from: Denomination, label: {en: "Denomination: ", other: "الفئة: "}}
    - {from: Obverse Legend, label: {en: "Obverse legend: ", other: "نقش الوجه: "}}
    - {from: Obverse Type, label: {en: "Obverse: ", other: "الوجه: "}}
    - {from: Reverse Legend, label: {en: "Reverse legend: ", other: "نقش الظهر: "}}
    - {from: Reverse Type, label: {en: "Reverse: ", other: "الظهر: "}}
    - {from: Axis, label: {en: "Axis: ", other: "المحور: "}}
  cho_extent:
    - {from: Weight (in gr.), steps: [suffix: " g"]}
    - {from: Diameter (in mm), steps: [suffix: " mm"]}
  cho_format: Manufacture
  cho_medium: {from: Material, steps: *listed}
  cho_aat_material: {from: Material, steps: *listed}
  cho_relation: {from: [Reference, Coin Type], steps: *listed}
  cho_is_part_of: Department
  cho_spatial: {from: [Region, Mint, Place of Issue, Place of Production], steps: [split: "||", drop: ^nm$], normalise: true}
  cho_subject: {from: [State, Deity, Portrait, SubjectEvent, SubjectIssuer, SubjectPerson, SubjectPlace], steps: *listed}
  cho_temporal: {from: Dynasty, steps: *listed, normalise: true}
  cho_type: Object Type
  cho_has_type: {from: Object Type, steps: *listed, default: Coins}
  agg_is_shown_at: {wr_id: URI, wr_dc_rights: {value: Public Domain}}
  agg_preview: {wr_id: {from: [Thumbnail_obv, Thumbnail_rev], steps: [replace: {width175: width350}]}}
  agg_has_view: {wr_id: {from: Thumbnail_rev, steps: [replace: {width175: width350}]}}
ignore: [Date Record Modified, Coin Type URI, Degree, Place of Cataloging Relevance]
