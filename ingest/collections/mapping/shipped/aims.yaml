# Podcasts of the American Institute for Maghrib Studies, from an RSS feed.
lang: {Arabic: ar-Arab, other: und-Latn}  # Episodes are in English or French.
fields:
  id: id
  agg_provider: &holder
    value:
      en: The American Institute for Maghrib Studies
      ar-Arab: المعهد الأمريكي للدراسات المغاربية
  agg_provider_country: &country {value: {en: [Morocco, Algeria, Tunisia], ar-Arab: [المغرب, الجزائر, تونس]}}
  agg_data_provider: *holder
  agg_data_provider_country: *country
  agg_data_provider_collection_id: {value: aims}
  agg_data_provider_collection:
    value:
      en: "Maghrib in Past & Present: Podcasts"
      ar-Arab: "المغرب العربي في الماضي والحاضر: تسجيلات صوتية"

  cho_title: {from: title, default: {en: Untitled, ar-Arab: بدون عنوان}}
  cho_creator: {from: author, lang: en}
  cho_description: description
  cho_extent: {from: extent, lang: en}
  cho_date: {from: pub_date, lang: en}
  cho_date_range_norm: pub_date
  cho_has_type: {value: Interviews}
  agg_is_shown_at: link
  agg_preview: thumbnail
