# The Digital Archive for the Study of pre-Islamic Arabian Inscriptions, from Dublin Core.
# The site has no name for this provider yet, so these are model-labelled.
extends: _dublin_core
provider: &archive
  en: Digital Archive for the Study of pre-Islamic Arabian Inscriptions
  ar-Arab: الأرشيف الرقمي لدراسة النقوش العربية قبل الإسلام
country: {en: Italy, ar-Arab: إيطاليا}
name: *archive
type: Inscriptions
fields:
  # The first title is an inscription's siglum, and the others are its concordances.
  cho_title: {from: title, steps: [first]}
  cho_alternative: {from: title, steps: [join: "\n", extract: '\n(.+)']}
add:
  cho_description: {from: type, steps: [pick: 1]}
every_resource: {wr_dc_rights: rights}
