extends: cambridge
name: {en: Cairo Genizah (Cambridge), ar-Arab: جنيزة القاهرة (كامبريدج)}
