# Transcripts of Turkish folktales at Texas Tech University, from Dublin Core.
extends: _dublin_core
provider: {en: Texas Tech University Libraries, ar-Arab: مكتبات جامعة تكساس تك}
country: {en: United States of America, ar-Arab: الولايات المتحدة الامريكيه}
name: {en: Turkish Oral Narrative (Texas Tech), ar-Arab: الحكايات الشفوية التركية (جامعة تكساس تك)}
type: Other Texts
fields:
  cho_date_range_norm: &told {from: date, steps: [drop: 'T\d\d:']}  # A time of day marks the file's deposit.
  cho_date: {first_of: [*told, {from: date, steps: [last]}]}
every_resource: {wr_dc_rights: rights, wr_format: {value: pdf}}
