# The University of Michigan's Islamic manuscripts in HathiTrust.
extends: _hathitrust
provider: {en: University of Michigan, ar-Arab: جامعة ميشيغان}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: {en: Islamic Manuscripts (University of Michigan), ar-Arab: المخطوطات الإسلامية (جامعة ميشيغان)}
type: Manuscripts
fields:
  agg_data_provider_collection_id: {value: michigan}
  cho_same_as: {from: "001", steps: [prefix: "https://search.lib.umich.edu/catalog/record/"]}
  # The heading "Manuscripts, Arabic--Michigan--Ann Arbor" only says where they are kept.
  cho_spatial: {from: [651_a, "6*_z"], steps: [trim: ., drop: ^(Michigan|Ann Arbor)$], normalise: true}
  cho_format: {from: leader, steps: [extract: "^.{6}(.)", translate: {a: Book, t: Manuscript/Archive, e: Map, f: Map}]}
  cho_dc_rights: {value: Public Domain}
  agg_preview:  # The first pages show only the binding.
    wr_id:
      from: 974_u
      steps: [prefix: "https://babel.hathitrust.org/cgi/imgsrv/image?id=", suffix: ";seq=7;size=50;rotation=0"]
