# Objects in the University of Göttingen's collections, from IIIF manifests with German and English labels.
extends: _dlme
provider: {en: University of Göttingen, ar-Arab: جامعة جوتنجن}
country: {en: Germany, ar-Arab: ألمانيا}
name: {en: Museum Objects (University of Göttingen), ar-Arab: مقتنيات متحفية (جامعة جوتنجن)}
lang: {Arabic: und-Arab, other: de}
fields:
  id: {from: id, steps: [split: /records/, last, split: /manifest, first]}
  cho_title: {first_of: [from: [title, titel], {from: inventarnummer, lang: en}]}
  cho_identifier: inventarnummer
  cho_date: &dates {from: ["herstellung:-datierung", "entstehung:-datierung"]}
  cho_date_range_norm: {first_of: [datierung-kodiert, *dates]}
  cho_temporal: "entstehung:-datierung"
  cho_description: [beschreibung, description_top]
  cho_extent: maße--umfang
  cho_is_part_of: sammlung
  cho_relation: verknüpfte-objekte
  cho_spatial: ["herstellung:-ort", "gebrauch:-ort", name-des-standorts, koordinaten-des-standorts]
  cho_subject: [iconclass, keywords]
  cho_type: object-genre
  cho_has_type: [object-genre, value: Other Objects]
  cho_edm_type: {value: Object}
  cho_dc_rights: image-rights*
  agg_is_shown_at: {wr_id: {from: id, steps: [replace: {/api/v1/records/: /objekt/, manifest/: ""}]}}
  agg_is_shown_by: resource
  agg_preview: thumbnail
every_resource: {wr_is_referenced_by: id}
ignore: [context]
