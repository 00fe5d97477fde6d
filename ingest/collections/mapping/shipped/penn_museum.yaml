# Objects of the Penn Museum, from its CSV export. Older exports have the headings with underscores.
extends: _dlme
provider: {en: Penn Museum, ar-Arab: متحف بنسلفانيا}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: {en: Penn Museum, ar-Arab: متحف بنسلفانيا}
lang: en
fields:
  id:
    first_of: &number [emuIRN, {from: Record URL, steps: [split: /, last]}]
    steps: [prefix: penn-museum-]
  cho_title: {from: [title, objectName, object_name], steps: [join: " "]}
  cho_identifier: [identifier, object_number, emuIRN, {from: [otherNumbers, other_numbers], steps: &listed [split: "|"]}]
  cho_creator: creator
  cho_date: &date {from: [dateMade, date_made]}
  # Some years BCE lack their minus sign in the two columns, so the text comes first.
  cho_date_range_norm: {first_of: [*date, between: [earlyDate, lateDate], between: [date_made_early, date_made_late]]}
  cho_description:
    - description
    - {from: [nativeName, native_name], label: Native name}
    - {from: technique, steps: *listed, label: Technique}
    - {from: [height, measurement_height], label: Height}
    - {from: [length, measurement_length], label: Length}
    - {from: [width, measurement_width], label: Width}
    - {from: [depth, measurement_depth], label: Depth}
    - {from: thickness, label: Thickness}
    - {from: outsideDiameter, label: Outside diameter}
    - {from: weight, label: Weight}
    - {from: [measurementUnit, measurement_unit], label: Measurement unit}
  cho_coverage: {from: culture, steps: *listed}
  cho_is_part_of: {from: [curatorialSection, curatorial_section], label: Curatorial section}
  cho_language: {from: inscriptionMarkLanguage, steps: [replace: {" Language": ""}]}
  cho_medium: {from: material, steps: *listed}
  cho_provenance: [creditLine, accession_credit_line]
  cho_spatial:
    - {from: [placeName, provenience], steps: *listed, label: Place name}
    - {from: siteName, steps: *listed, label: Site name}
    - {from: locus, label: Locus}
  cho_subject: {from: [iconography, iconographySubject, cultureArea], steps: *listed}
  cho_temporal: {from: period, steps: *listed}
  cho_type: {from: [objectName, object_name], steps: *listed}
  cho_has_type:
    - {from: [objectName, object_name], steps: [split: "|", split: ",", replace: {(uncertain): ""}]}
    - value: Other Objects  # It yields to any type that is known.
  agg_is_shown_at: {wr_id: {first_of: *number, steps: [prefix: "https://www.penn.museum/collections/object/"]}}
  agg_preview: {wr_id: {from: thumbnail, steps: [replace: {/assets/800: /assets/300}]}}
ignore: [url]

collections:
  penn_museum/babylonian:
    name: {en: Babylonian Section (Penn Museum), ar-Arab: القسم البابلي (متحف بنسلفانيا)}
  penn_museum/egyptian:
    name: {en: Egyptian Section (Penn Museum), ar-Arab: القسم المصري (متحف بنسلفانيا)}
  penn_museum/near_eastern:
    name: {en: Near Eastern Section (Penn Museum), ar-Arab: قسم الشرق الأدنى (متحف بنسلفانيا)}
