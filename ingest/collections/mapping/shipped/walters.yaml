# Objects of the Walters Art Museum, from its CSV export.
extends: _dlme
provider: {en: The Walters Art Museum, ar-Arab: متحف والتر للفنون}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: {en: Middle East and North Africa (Walters), ar-Arab: الشرق الأوسط وشمال أفريقيا (والترز)}
lang: {Arabic: und-Arab, other: en}
fields:
  id: {from: ObjectID, steps: [prefix: walters-]}
  cho_title: {first_of: [Title, {from: Description, steps: [shorten: 100]}]}
  cho_identifier: [ObjectNumber, SortNumber]
  cho_date: DateText
  cho_date_range_norm: {first_of: [between: [DateBeginYear, DateEndYear], DateText]}
  cho_description: [Description, {from: Inscriptions, label: Inscriptions}, {from: Style, label: Style}]
  cho_extent: Dimensions
  cho_is_part_of: [CollectionName, CollectionID]
  cho_medium: Medium
  cho_aat_material:
    from: Medium
    steps:
      - lower
      - extract: '\b(bronze|copper|gold|iron|silver|clay|earthenware|faience|terracotta|glass|ivory|limestone|marble|wood|ink|paper|parchment|silk)\b'
  cho_provenance: [Provenance, CreditLine]
  cho_relation: RelatedObjects
  cho_spatial: {from: GeographyTerm, normalise: true}
  cho_subject: [Culture, {from: Keywords, steps: [split: ;]}]
  cho_temporal: [{from: Period, normalise: true}, Dynasty, Reign]
  cho_type: {from: [ObjectName, Classification], steps: [split: ;]}
  cho_has_type:
    - {from: ObjectName, steps: [split: ;, first, replace_pattern: {' *\(.*\)': ""}]}
    # A department's name, such as "Painting & Drawing", is too wide to add to an object's own.
    - {from: Classification, steps: [split: ;, first, drop: "^(Painting|Manuscripts) &"]}
  cho_dc_rights: {value: Public Domain}
  agg_edm_rights: &licence {value: "CC0: https://creativecommons.org/publicdomain/zero/1.0/"}
  agg_is_shown_at: {wr_id: {from: ResourceURL, steps: [replace: {"http:": "https:"}]}}
  agg_preview:
    wr_id:
      from: Images
      steps:
        - split: ","
        - first
        - lower
        - replace_pattern: {'\.(?!jpg$)': "", " ": "-"}
        - prefix: https://art.thewalters.org/images/art/thumbnails/s_
every_resource: {wr_edm_rights: *licence}
ignore:
  [Creators, Exhibitions, GeoHierarchy, GeoType, GeographyID, "Latitude*", LocationString,
   "Longitude*", MuseumLocation, OnView]

collections:
  walters/mena_islamic_art:
    name: {en: Islamic Art (Walters), ar-Arab: الفن الإسلامي (والترز)}
    fields: {agg_data_provider_collection_id: {value: walters-islamic-art}}  # As the site knows it.
