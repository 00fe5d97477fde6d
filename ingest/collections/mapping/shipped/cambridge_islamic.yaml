extends: cambridge
name: {en: Islamic Manuscripts at Cambridge, ar-Arab: المخطوطات الإسلامية في كامبريدج}
lang: {Arabic: und-Arab, other: en}  # Arabic, Persian or Ottoman Turkish.
