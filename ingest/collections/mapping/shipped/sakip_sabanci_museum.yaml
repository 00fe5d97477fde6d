# Collections of the Sakıp Sabancı Museum, from IIIF manifests with Turkish labels.
lang: {Arabic: und-Arab, other: tr-Latn}
fields:
  id:
    from: id
    steps: [replace: {"https://cdm21044.contentdm.oclc.org/iiif/": "", /manifest.json: "", ":": "-"}, lower]
  agg_provider: &holder {value: {en: Sakip Sabanci Museum, ar-Arab: متحف صاقب صابانجي}}
  agg_provider_country: &country {value: {en: Turkey, ar-Arab: تركيا}}
  agg_data_provider: *holder
  agg_data_provider_country: *country
  agg_data_provider_collection_id:
    {from: $data_path, steps: [split: /, last, replace: {_: "-"}, prefix: ssm-]}
  agg_data_provider_collection: {value: {en: Sakip Sabanci Museum, ar-Arab: متحف صاقب صابانجي}}

  cho_title:
    first_of: [başlık-title, {from: açıklama-description, steps: [first, shorten: 100]}]
    default: {en: Untitled, ar-Arab: بدون عنوان}
  cho_alternative: diğer-başlık-title-alternative
  cho_identifier: envanter-numarası-identifier
  cho_creator: [hattat-calligrapher, yazar-creator, sanatçı-artist]
  cho_contributor: [müzehhip-illuminator, mücellid-binder, tuğrakeş-contributors, usta-contributors]
  cho_date: [tarih-date, kopya-tarihi-date]
  cho_date_range_norm: {first_of: [tarih-date, kopya-tarihi-date, dönem-object/work-culture]}
  cho_dc_rights: telif-hakkı-copyright
  cho_description:
    - from: [açıklama-description, ketebe-ve-zehebe-kaydı-inscriptions, mühürler-ve-diğer-kayıtlar-inscriptions]
    - {from: yazı-cinsi-script, steps: [prefix: "Yazı cinsi: "]}
    - {from: cilt-binding, steps: [prefix: "Cilt: "]}
    - {from: [tezhipler-illuminations, tasvirler-ve-şekiller-illustrations], steps: [prefix: "Bezeme: "]}
  cho_extent: boyutlar-measurements
  cho_language: dil-language
  cho_medium: malzemeler-materials
  cho_aat_material: {from: malzemeler-materials, steps: [lower, extract: "kâğıt|mürekkep|altın|gümüş|deri|ahşap"]}
  cho_spatial: {from: yer-creation-place, normalise: true}
  cho_temporal: dönem-object/work-culture
  cho_type: tür-type
  cho_has_type: {from: tür-type, steps: [split: /, split: ;]}
  agg_is_shown_at:
    wr_id:
      from: id
      steps: [replace_pattern: {'^.*/iiif/(.+):(\d+)/manifest\.json$': 'https://digitalssm.org/digital/collection/\1/id/\2'}]
    wr_is_referenced_by: id
    wr_edm_rights: {value: "InC-EDU: http://rightsstatements.org/page/InC-EDU/1.0/"}
  agg_preview:
    wr_id: {from: resource, steps: [first, replace: {/full/full/: "/full/400,/"}]}
    wr_is_referenced_by: id
ignore: [atıf-notu-cited, ayrıca-bakınız-see-also, context, iiif_format, profile, repository, source]

collections:
  sakip_sabanci_museum/kitap_vehat:
    fields:
      agg_data_provider_collection:
        value:
          en: Arts of the Book and Calligraphy (Sakip Sabanci Museum)
          ar-Arab: فنون الكتاب والخط (متحف صاقب صابانجي)
