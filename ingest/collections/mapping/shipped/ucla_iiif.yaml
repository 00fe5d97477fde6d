# Collections that UCLA Library shows for many holders, from DPLA's profile of Dublin Core.
extends: _dublin_core
provider:
  en: &library University of California, Los Angeles. Library. Department of Special Collections
  ar-Arab: جامعة كاليفورنيا، لوس أنجلوس. مكتبة. قسم المجموعات الخاصة
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
holder_from: {from: dataProvider, steps: [first, default: *library]}
name: {en: UCLA Library Digital Collections, ar-Arab: المجموعات الرقمية لمكتبة جامعة كاليفورنيا}
lang: {Arabic: und-Arab, Armenian: hy-Armn, other: en}
fields:
  cho_alternative: alternative
  # A date comes as the cataloguer wrote it, and then in ISO's form.
  cho_date: {from: date, steps: [first]}
  cho_date_range_norm: {first_of: [{from: date, steps: [first]}, date]}
  cho_is_part_of: source
  cho_source: null
  cho_type: [{from: type, steps: [translate: type_from_loc]}, hasType]
  cho_has_type: {first_of: [hasType, {from: type, steps: [translate: type_from_loc]}]}
  agg_is_shown_at: {wr_id: &page {first_of: [isShownAt, {from: identifier, steps: [keep: ^http.*/catalog/]}]}}
  agg_preview:
    wr_id:
      first_of: [object, {from: identifier, steps: [keep: ^http.*/iiif/]}]
      steps: [replace_pattern: {"/full/[^/]+/0/": "/full/!400,400/0/"}]
every_resource:
  wr_is_referenced_by:
    <<: *page
    steps: [extract: "ark:/.*", replace: {":": "%3A", /: "%2F"}, prefix: "https://iiif.library.ucla.edu/", suffix: /manifest]

collections:
  ucla/iiif/arab_image_foundation:
    name: {en: Arab Image Foundation Negatives (UCLA), ar-Arab: سلبيات مؤسسة الصورة العربية (جامعة كاليفورنيا)}
  ucla/iiif/dupree:
    name: {en: Louis and Nancy Dupree Collection (UCLA), ar-Arab: مجموعة لويس ونانسي دوبري (جامعة كاليفورنيا)}
  ucla/iiif/egyptology:
    name: {en: Encyclopedia of Egyptology (UCLA), ar-Arab: موسوعة علم المصريات (جامعة كاليفورنيا)}
  ucla/iiif/friedlander_americana:
    name: {en: Middle Eastern Americana (UCLA), ar-Arab: الشرق الأوسط في الثقافة الأمريكية (جامعة كاليفورنيا)}
  ucla/iiif/green_movement:
    name: {en: Iran's Green Movement (UCLA), ar-Arab: الحركة الخضراء في إيران (جامعة كاليفورنيا)}
  ucla/iiif/historic_cairo:
    name:
      en: Historic Cairo Architectural Mapping (UCLA)
      ar-Arab: الخرائط المعمارية للقاهرة التاريخية (جامعة كاليفورنيا)
  ucla/iiif/iranian_bahai_archives:
    name: {en: Iranian National Bahá'í Archives (UCLA), ar-Arab: الأرشيف الوطني البهائي الإيراني (جامعة كاليفورنيا)}
  ucla/iiif/kurdish_referendum:
    name: {en: Kurdish Independence Referendum (UCLA), ar-Arab: استفتاء استقلال كردستان (جامعة كاليفورنيا)}
  ucla/iiif/minasian_manuscript_collection:
    name:
      en: Minasian Persian and Arabic Manuscripts (UCLA)
      ar-Arab: مخطوطات ميناسيان الفارسية والعربية (جامعة كاليفورنيا)
  ucla/iiif/mosul_lives:
    name: {en: Mosul Lives (UCLA), ar-Arab: حيوات الموصل (جامعة كاليفورنيا)}
  ucla/iiif/near_east_mss:
    name: {en: Near Eastern Manuscripts (UCLA), ar-Arab: مخطوطات الشرق الأدنى (جامعة كاليفورنيا)}
  ucla/iiif/sulaimani_villages:
    name: {en: Villages of Sulaimani (UCLA), ar-Arab: قرى السليمانية (جامعة كاليفورنيا)}
  ucla/iiif/yazidi_posters:
    name: {en: Yazidi Posters (UCLA), ar-Arab: الملصقات الإيزيدية (جامعة كاليفورنيا)}
