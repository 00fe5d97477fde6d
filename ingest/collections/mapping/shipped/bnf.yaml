# Libraries in Cairo, as the Bibliothèque nationale de France shows them in Gallica.
lang: {Arabic: ar-Arab, other: und-Latn}
fields:
  id: {from: id, steps: [replace: {"https://gallica.bnf.fr/": ""}]}
  agg_provider: {value: {en: Bibliothèque nationale de France, ar-Arab: المكتبة الوطنية الفرنسية}}
  agg_provider_country: {value: {en: France, ar-Arab: فرنسا}}
  agg_data_provider_country: {value: {en: Egypt, ar-Arab: مصر}}
  agg_data_provider_collection_id:
    {from: $data_path, steps: [split: /, last, replace: {_: "-"}, prefix: bnf-]}

  cho_title: {from: title, default: {en: Untitled, ar-Arab: بدون عنوان}}
  cho_creator: creator
  cho_contributor: contributor
  cho_date: date
  cho_date_range_norm: date
  cho_description: {from: description, lang: &french {Arabic: ar-Arab, other: fr}}
  cho_extent: {from: format, lang: *french}
  cho_language: language
  cho_type: type
  cho_has_type: {from: type, default: Books}
  agg_is_shown_at: id
  agg_preview: thumbnail

collections:
  bnf/ideo:
    fields:
      agg_data_provider_collection:
        value:
          en: Institut dominicain d'études orientales (BnF)
          ar-Arab: المعهد الدومنيكي للدراسات الشرقية (المكتبة الوطنية الفرنسية)
      agg_data_provider:
        value:
          en: "Institut dominicain d'études orientales, Cairo"
          ar-Arab: المعهد الدومنيكي للدراسات الشرقية، القاهرة
  bnf/ifao:
    fields:
      agg_data_provider_collection:
        value:
          en: Institut français d'archéologie orientale (BnF)
          ar-Arab: المعهد الفرنسي للآثار الشرقية (المكتبة الوطنية الفرنسية)
      agg_data_provider:
        value:
          en: "Institut français d'archéologie orientale, Cairo"
          ar-Arab: المعهد الفرنسي للآثار الشرقية، القاهرة
