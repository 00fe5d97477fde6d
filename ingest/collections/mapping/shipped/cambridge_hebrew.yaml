extends: cambridge
name: {en: Hebrew Manuscripts at Cambridge, ar-Arab: المخطوطات العبرية في كامبريدج}
