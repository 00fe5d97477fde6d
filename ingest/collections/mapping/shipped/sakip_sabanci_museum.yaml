# Collections of the Sakıp Sabancı Museum. Each label is Turkish and then English.
extends: _contentdm
provider: &museum {en: Sakip Sabanci Museum, ar-Arab: متحف صاقب صابونجي}
country: {en: Turkey, ar-Arab: تركيا}
name: *museum
lang: {Arabic: und-Arab, other: tr-Latn}
fields:
  id: {from: id, steps: [replace_pattern: {"^https://[^/]+/iiif/|/manifest.json$": "", ":": "-"}, lower]}
  agg_data_provider_collection_id: {from: $data_path, steps: [split: /, last, replace: {_: "-"}, prefix: ssm-]}
  cho_title: {first_of: [başlık-title, {from: açıklama-description, steps: [first, shorten: 100]}]}
  cho_alternative: "*-title-alternative"
  cho_identifier: envanter-numarası-*
  cho_creator: ["*creator", sanatçı-artist]
  cho_contributor:
    - {from: hattat-calligrapher, label: Calligrapher}
    - {from: müzehhip-illuminator, label: Illuminator}
    - {from: mücellid-binder, label: Binder}
    - "*-contributors"
  cho_publisher: [yayın-publication, yayıncı-publisher]
  cho_date: [tarih-date, kopya-tarihi-date]
  cho_date_range_norm: {first_of: [tarih-date, kopya-tarihi-date, dönem-*]}
  cho_description:
    - açıklama-description
    - {from: "*-inscriptions*", label: Inscriptions}
    - {from: transkripsiyon-transcription, label: Transcription}
    - {from: yazı-cinsi-script, label: Script}
    - {from: cilt-binding, label: Binding}
    - {from: tezhipler-illuminations, label: Illuminations}
    - {from: tasvirler-ve-şekiller-illustrations, label: Illustrations}
    - {from: fiziksel-görünüm-physical-appearance, label: Physical description}
    - {from: konservasyon-conservation, label: Conservation}
    - {from: "*-materials*", label: Materials}
  cho_extent: boyutlar-measurements
  cho_format: format
  cho_is_part_of: diziler-series
  cho_language: dil-language
  cho_medium: "*-materials*"
  cho_aat_material: {from: "*-materials*", steps: [lower, extract: "kâğıt|mürekkep|altın|gümüş|deri|ahşap"]}
  cho_provenance: ["*-provenance", {from: "*-provenance-date", label: Provenance date}]
  cho_relation: ayrıca-bakınız-see-also
  cho_source: bulunduğu-yer-current-repository
  cho_spatial: {from: [yer-creation-place, yayın-yeri-place-of-publication], steps: [trim: "[]"], normalise: true}
  cho_subject: konu-subject
  cho_temporal: dönem-*
  cho_type: tür-type
  cho_has_type: {from: tür-type, steps: [split: /, split: ;]}
  cho_dc_rights: telif-hakkı-*
  agg_edm_rights: &rights {value: "InC-EDU: http://rightsstatements.org/page/InC-EDU/1.0/"}
  agg_is_shown_at:
    wr_id:
      from: id
      steps: [replace_pattern: {'^.*/(\w+):(\d+)/manifest\.json$': 'https://digitalssm.org/digital/collection/\1/id/\2'}]
every_resource: {wr_edm_rights: *rights}
ignore: [atıf-notu-cited, source, url]

collections:
  sakip_sabanci_museum/abidin_dino:
    name: {en: Abidin Dino Archive (Sakip Sabanci Museum), ar-Arab: أرشيف عابدين دينو (متحف صاقب صابونجي)}
  sakip_sabanci_museum/archaeological_artifacts:
    name: {en: Archaeological Artifacts (Sakip Sabanci Museum), ar-Arab: القطع الأثرية (متحف صاقب صابونجي)}
  sakip_sabanci_museum/avni_lifij:
    name: {en: Avni Lifij Collection (Sakip Sabanci Museum), ar-Arab: مجموعة عوني ليفيج (متحف صاقب صابونجي)}
  sakip_sabanci_museum/emirgan:
    name: {en: Emirgan Archive (Sakip Sabanci Museum), ar-Arab: أرشيف أميرجان (متحف صاقب صابونجي)}
  sakip_sabanci_museum/furniture:
    name: {en: Furniture and Decorative Arts (Sakip Sabanci Museum), ar-Arab: الأثاث والفنون الزخرفية (متحف صاقب صابونجي)}
  sakip_sabanci_museum/kitap_vehat:
    name: {en: Arts of the Book and Calligraphy (Sakip Sabanci Museum), ar-Arab: فنون الكتاب والخط (متحف صاقب صابونجي)}
  sakip_sabanci_museum/resim_klksyn:
    name: {en: Paintings (Sakip Sabanci Museum), ar-Arab: اللوحات (متحف صاقب صابونجي)}
