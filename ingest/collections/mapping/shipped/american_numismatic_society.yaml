# Islamic coins of the American Numismatic Society, from a CSV export.
extends: _dlme
provider: {en: American Numismatic Society, ar-Arab: الجمعية الأمريكية لهواة جمع العملات}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name:
  en: Islamic Coins at the American Numismatic Society
  ar-Arab: العملات الإسلامية في الجمعية الأمريكية لهواة جمع العملات
fields:
  id: {from: RecordId, steps: [prefix: ans-]}
  agg_data_provider_collection_id: {value: ans}
  cho_title: Title
  cho_identifier: [URI, RecordId]
  cho_creator:
    - {from: Authority, steps: &listed [split: "||"], label: Authority}
    - {from: [Issuer, Artist, Engraver], steps: *listed}
  cho_contributor: {from: Maker, steps: *listed, label: Maker}
  cho_date: [{from: Ah, steps: [replace_pattern: {'\.0$': ""}, suffix: " AH"]}, Date on Object]
  cho_date_range_norm:
    first_of:
      # Where a coin states its Hijri year, the export repeats that year in the other two columns.
      - {from: Ah, calendar: hijri}
      - {between: [From Date, To Date]}
  cho_description:
    - {from: Denomination, label: Denomination}
    - {from: Obverse Legend, label: Obverse legend}
    - {from: Obverse Type, label: Obverse type}
    - {from: Reverse Legend, label: Reverse legend}
    - {from: Reverse Type, label: Reverse type}
    - {from: Axis, label: Axis}
    - {from: Findspot, label: Findspot}
  cho_extent:
    - {from: Weight (in gr.), steps: [suffix: " g"]}
    - {from: Diameter (in mm), steps: [suffix: " mm"]}
  cho_format: Manufacture
  cho_medium: {from: Material, steps: *listed}
  cho_aat_material: {from: Material, steps: *listed}
  cho_source: {from: Reference, steps: *listed}
  cho_relation: {from: Coin Type, steps: *listed}
  cho_is_part_of: Department
  cho_spatial:
    from: [Region, State, Mint, Place of Issue, Place of Production]
    steps: [split: "||", drop: ^nm$]
    normalise: true
  cho_subject: {from: [Deity, Portrait, Subject*], steps: *listed}
  cho_temporal: {all_of: [Dynasty, {from: Dynasty, normalise: true}], steps: *listed}
  cho_type: Object Type
  cho_has_type: {from: Object Type, steps: *listed, default: Coins}
  cho_dc_rights: &rights {value: Public Domain}
  agg_edm_rights: {value: "https://creativecommons.org/share-your-work/public-domain/cc0/"}
  agg_is_shown_at: URI
  agg_preview: {wr_id: {from: [Thumbnail_obv, Thumbnail_rev], steps: &larger [replace: {width175: width350}]}}
  agg_has_view: {wr_id: {from: Thumbnail_rev, steps: *larger}}
every_resource: {wr_dc_rights: *rights}
ignore: [Date Record Modified, Coin Type URI, Degree, Place of Cataloging Relevance]
