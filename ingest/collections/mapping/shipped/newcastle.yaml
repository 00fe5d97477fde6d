# The Gertrude Bell Archive at Newcastle University, from its XML export.
extends: _dlme
provider: {en: Newcastle University, ar-Arab: جامعة نيوكاسل}
country: {en: United Kingdom, ar-Arab: المملكة المتحدة}
name: {en: Gertrude Bell Archive (Newcastle University), ar-Arab: أرشيف جيرترود بيل (جامعة نيوكاسل)}
fields:
  id: {from: id, steps: [prefix: gertrude-bell-]}
  cho_creator: creator
  cho_date: creation_date
  cho_date_range_norm: creation_date
  cho_description: [description, {from: letter_recipient, label: Recipient}]
  cho_extent: extent
  cho_is_part_of: {value: {en: Gertrude Bell Archive, ar-Arab: أرشيف جيرترود بيل}}
  cho_language: language
  cho_spatial: country_and_region
  cho_type: type
  cho_has_type: type
  cho_dc_rights:
    value:
      - Public Domain
      - >-
        High Resolution images for reuse are available on request. Please complete the form on each image page
        or contact us. Please note that processing fees apply. Where re-using, we ask that you acknowledge in the
        following form: [insert full item reference], Bell (Gertrude) Archive, Newcastle University Library.
        Where copyright restrictions do still apply, as indicated against an item, please get in touch.
  agg_is_shown_at: shown_at
  agg_preview: {wr_id: {from: thumbnail, steps: [suffix: "full/400,400/0/default.jpg"]}}
every_resource: {wr_is_referenced_by: iiif_manifest}
