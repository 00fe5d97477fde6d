# Manuscripts of the University of Alabama at Birmingham, from Dublin Core in Alma.
extends: _dublin_core
provider: {en: University of Alabama at Birmingham Libraries, ar-Arab: جامعة ألاباما في مكتبات برمنغهام}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: {en: Manuscripts (University of Alabama at Birmingham), ar-Arab: المخطوطات (جامعة ألاباما في برمنغهام)}
type: Manuscripts
fields:
  id: {from: id, steps: [replace: {"oai:alma": ""}]}
  cho_title: {from: title, steps: &scripts [split: /]}
  cho_creator: {from: creator, steps: *scripts}
  cho_is_part_of: relation
  cho_relation: null
  cho_type: {first_of: [{from: type, steps: [keep: //id.loc.gov/, translate: type_from_loc]}, type]}
  agg_is_shown_at:
    wr_id:
      from: identifier
      steps: [extract: '/bibs/(\d+)', prefix: "https://uab.primo.exlibrisgroup.com/permalink/01AL_UALB/1i8phse/alma"]
  agg_preview:
    wr_id: {from: identifier, steps: [first, prefix: "https://codex.library.uab.edu/thumbnails/", suffix: .jpg]}
