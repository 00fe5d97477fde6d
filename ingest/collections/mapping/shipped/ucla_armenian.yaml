# UCLA Library's Armenian collections.
extends: ucla_iiif

collections:
  ucla/armenian/armenian_manuscripts:
    name: {en: Armenian Manuscripts (UCLA), ar-Arab: المخطوطات الأرمنية (جامعة كاليفورنيا)}
    type: Manuscripts
  ucla/armenian/armenian_massacre:
    name:
      en: Sachtleben Photographs of the Armenian Massacres (UCLA)
      ar-Arab: صور ساكتليبن لمذابح الأرمن (جامعة كاليفورنيا)
  ucla/armenian/minasian_armenian_collection:
    name: {en: Minasian Armenian Collection (UCLA), ar-Arab: مجموعة ميناسيان الأرمنية (جامعة كاليفورنيا)}
  ucla/armenian/soviet_armenian_posters:
    name: {en: Soviet Armenian Posters (UCLA), ar-Arab: ملصقات أرمينيا السوفيتية (جامعة كاليفورنيا)}
