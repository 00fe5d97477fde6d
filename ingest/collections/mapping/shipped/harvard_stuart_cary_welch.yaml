# Stuart Cary Welch's photographs of Islamic and South Asian art, from Harvard's MODS.
# DLME's catalog asks only for titles, names and links. The other rules work once its `fields` has those keys.
extends: harvard_islamic_heritage_project
holder: {en: "Fine Arts Library, Harvard University", ar-Arab: مكتبات ومتاحف جامعة هارفارد}
name: {en: Stuart Cary Welch Photographs (Harvard), ar-Arab: صور ستيوارت كاري ويلش (هارفارد)}
fields:
  id: {from: id, steps: [prefix: harvard_]}
  agg_data_provider_collection_id: {value: harvard-scw}
  cho_identifier: id
  cho_is_part_of: {value: Stuart Cary Welch Islamic and South Asian Photographic Collection}
  cho_has_type: {from: genre, default: Photographs}
  cho_dc_rights: &credit {value: "(CC BY-NC-SA) Attribution: Harvard Fine Arts Library, Special Collections SCW2016.07911"}
  agg_preview: {wr_id: {from: preview, steps: [replace: {=150: =400, "/,150/": "/,400/"}]}}
every_resource:
  wr_dc_rights: *credit
  wr_edm_rights: {value: "CC BY-NC-SA: http://creativecommons.org/licenses/by-nc-sa/4.0/"}
