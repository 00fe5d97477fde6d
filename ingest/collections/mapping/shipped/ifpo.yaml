# Photographs of the Institut français du Proche-Orient, from Dublin Core in HAL.
extends: _dublin_core
provider:
  en: Archives ouvertes de l’Institut français du Proche-Orient
  ar-Arab: المحفوظات المفتوحة للمعهد الفرنسي للشرق الأدنى
country: {en: Lebanon, ar-Arab: لبنان}
name: {en: Photographs (Ifpo), ar-Arab: صور فوتوغرافية (المعهد الفرنسي للشرق الأدنى)}
fields:
  id: {from: id, steps: [split: "-", last]}
  cho_title:
    first_of: [title_fr, title]
    lang: &french {Arabic: ar-Arab, other: fr}
  cho_alternative: [title_en, title_ar]
  cho_description:
    first_of:
      - all_of: [description_en, description_ar, {from: description_fr, lang: fr}]
      - {from: description, lang: *french}
  cho_subject: [subject_en, subject_ar, {from: subject_fr, lang: *french}]
  cho_type: &type {from: type, steps: [drop: "^info:"]}
  cho_has_type: *type
  agg_is_shown_at:
    wr_id: {from: id, steps: [replace_pattern: {'^.*:(.*?)(v\d+)?$': 'https://medihal.archives-ouvertes.fr/\1'}]}
  agg_preview:
    wr_id: {from: id, steps: [replace_pattern: {'^.*:(.*?)(v\d+)?$': 'https://medihal.archives-ouvertes.fr/\1/thumb'}]}
ignore: [subject]  # The keys by language have all of it but HAL's own classes.
