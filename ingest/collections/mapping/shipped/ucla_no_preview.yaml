# UCLA Library's collections that have neither pictures nor manifests to show.
extends: ucla_iiif
lang: {Arabic: ar-Arab, other: en}
fields:
  agg_preview: null
every_resource: {wr_is_referenced_by: null}

collections:
  ucla/no_preview/kirkuk_mosque:
    name: {en: Kirkuk's Great Sufi Mosque (UCLA), ar-Arab: الجامع الصوفي الكبير في كركوك (جامعة كاليفورنيا)}
