# Texts of the Open Islamicate Texts Initiative, with KITAB's data on their reuse, from a table.
extends: _dlme
provider: {en: KITAB / OpenITI, ar-Arab: KITAB / OpenITI}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: {en: Open Islamicate Texts Initiative, ar-Arab: مبادرة النصوص الإسلامية المفتوحة}
type: Text Reuse Data
fields:
  id: version_uri
  cho_title: [title_lat, title_ar]
  cho_creator: [author_lat, author_ar]
  # The Hijri year of the author's death.
  cho_date: [{from: date, steps: [suffix: " AH"]}, {from: date, steps: [suffix: " هـ"]}]
  cho_date_range_norm: {from: date, steps: [suffix: " AH"]}
  cho_description:
    all_of:
      - uncorrected_ocr_*
      - {all_of: &links [{from: text_url, label: Machine-readable text},
                         {from: one2all_data_url, label: Passages shared with the corpus},
                         {from: one2all_stats_url, label: Statistics of reuse},
                         {from: one2all_vis_url, label: Chart of reuse},
                         {from: pairwise_data_url, label: Passages shared with each text}], lang: en}
      - {all_of: *links, lang: ar-Arab}
  cho_dc_rights: {value: {en: Public Domain, ar-Arab: المجال العام}}
  agg_edm_rights: {value: "https://creativecommons.org/share-your-work/public-domain/cc0/"}
  agg_is_shown_at: one2all_vis_url
  agg_preview: {wr_id: {value: "https://live.staticflickr.com/65535/53517109670_5ea39337d3.jpg"}}
every_resource: {wr_dc_rights: {value: Public Domain}}
ignore: [ed_info, tags]
