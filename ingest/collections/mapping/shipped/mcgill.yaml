# McGill University's manuscripts in HathiTrust.
extends: _hathitrust
provider: {en: McGill University, ar-Arab: جامعة ماكجيل}
country: {en: Canada, ar-Arab: كندا}
name: {en: Manuscripts (McGill University), ar-Arab: المخطوطات (جامعة ماكجيل)}
type: Manuscripts
add:
  cho_provenance: {from: [592_a, 791_a], label: Current location}
