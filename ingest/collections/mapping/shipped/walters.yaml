# Objects of the Walters Art Museum, from its CSV export.
lang: {Arabic: und-Arab, other: en}
fields:
  id: {from: ObjectID, steps: [prefix: walters-]}
  agg_provider: &holder {value: {en: The Walters Art Museum, ar-Arab: متحف والترز للفنون}}
  agg_provider_country: &country {value: {en: United States of America, ar-Arab: الولايات المتحدة الأمريكية}}
  agg_data_provider: *holder
  agg_data_provider_country: *country
  agg_data_provider_collection_id:
    {from: $data_path, steps: [split: /, last, replace: {_: "-"}, prefix: walters-]}
  agg_data_provider_collection:
    value:
      en: Middle East and North Africa (Walters)
      ar-Arab: الشرق الأوسط وشمال أفريقيا (والترز)

  cho_title:
    first_of: [Title, {from: Description, steps: [shorten: 100]}]
    default: {en: Untitled, ar-Arab: بدون عنوان}
  cho_identifier: ObjectNumber
  cho_date: DateText
  cho_date_range_norm: {first_of: [{between: [DateBeginYear, DateEndYear]}, DateText]}
  cho_description:
    - Description
    - {from: Inscriptions, label: {en: "Inscriptions: ", other: "النقوش: "}}
    - {from: Style, label: {en: "Style: ", other: "الأسلوب: "}}
  cho_extent: Dimensions
  cho_is_part_of: CollectionName
  cho_medium: Medium
  cho_aat_material:
    from: Medium
    steps: [lower, extract: '\b(bronze|copper|gold|iron|silver|clay|earthenware|faience|terracotta|glass|ivory|limestone|marble|wood|ink|paper|parchment|silk)\b']
  cho_provenance: [Provenance, CreditLine]
  cho_spatial: {from: GeographyTerm, normalise: true}
  cho_subject: [Culture, {from: Keywords, steps: [split: ;]}]
  cho_temporal: [{from: Period, normalise: true}, Dynasty, Reign]
  cho_type: {from: [ObjectName, Classification], steps: [split: ;]}
  cho_has_type:
    - {from: ObjectName, steps: [split: ;, first, replace_pattern: {' *\(.*\)': ""}]}
    # A department's name, such as "Painting & Drawing", is too wide to add to an object's own.
    - {from: Classification, steps: [split: ;, first, drop: "^(Painting|Manuscripts) &"]}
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
ignore:
  [CollectionID, Creators, Exhibitions, GeoHierarchy, GeoType, GeographyID, "Latitude*", LocationString,
   "Longitude*", MuseumLocation, OnView, RelatedObjects, SortNumber]

collections:
  walters/mena_islamic_art:
    fields:
      agg_data_provider_collection: {value: {en: Islamic Art (Walters), ar-Arab: الفن الإسلامي (والترز)}}
