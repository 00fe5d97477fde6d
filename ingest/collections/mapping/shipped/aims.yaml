# Podcasts of the American Institute for Maghrib Studies, from an RSS feed.
extends: _dlme
provider: {en: The American Institute for Maghrib Studies, ar-Arab: المعهد الأمريكي لدراسات المغرب}
country: {en: [Morocco, Algeria, Tunisia], ar-Arab: [تونس, الجزائر, المغرب]}
name: {en: "Maghrib in Past & Present: Podcasts", ar-Arab: "المغرب العربي في الماضي والحاضر: تسجيلات صوتية"}
type: Interviews
lang: {Arabic: ar-Arab, other: und-Latn}  # Episodes are in English or French.
fields:
  agg_data_provider_collection_id: {value: aims}
  cho_creator: {from: author, lang: en}
  cho_description: description
  cho_extent: {from: extent, lang: en}
  cho_date: {from: pub_date, lang: en}
  cho_date_range_norm: pub_date
  cho_dc_rights:
    lang: en
    value: >-
      Use of content for classroom purposes and on other non-profit educational websites
      is granted (and encouraged) with proper citation.
  agg_is_shown_at: link
  agg_preview: thumbnail
