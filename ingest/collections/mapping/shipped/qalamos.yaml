# Manuscripts in German and Austrian libraries, from the union catalogue Qalamos, as MARC over OAI-PMH.
# The site has no names for these libraries yet, so these are model-labelled.
extends: _marc
provider: {en: Qalamos, ar-Arab: قلموس}
country: {en: Germany, ar-Arab: ألمانيا}
name: {en: Qalamos, ar-Arab: قلموس}
type: Manuscripts
lang: {Arabic: und-Arab, Hebrew: he, Armenian: hy-Armn, other: de}
fields:
  id: {from: id, steps: [split: ":", last, prefix: qalamos-]}
  cho_description: {from: [520_a, 500_a, 501_a, 505_a, 546_b, 563_a]}
  cho_provenance: [541_a, 561_a]
  agg_is_shown_at:
    wr_id:
      first_of:
        - {from: 856_u, steps: [keep: qalamos.net/receive/]}
        - {from: id, steps: [split: ":", last, prefix: "https://www.qalamos.net/receive/"]}
  agg_has_view: {wr_id: {from: 856_u, steps: [keep: ^http, drop: qalamos.net/receive/]}}

collections:
  qalamos/bayerische_staatsbibliothek:
    holder: {en: Bayerische Staatsbibliothek, ar-Arab: مكتبة ولاية بافاريا}
    name: {en: Bayerische Staatsbibliothek (Qalamos), ar-Arab: مكتبة ولاية بافاريا (قلموس)}
  qalamos/christian_weise_bibliothek:
    holder: {en: Christian-Weise-Bibliothek Zittau, ar-Arab: مكتبة كريستيان فايزه في تسيتاو}
    name: {en: Christian-Weise-Bibliothek Zittau (Qalamos), ar-Arab: مكتبة كريستيان فايزه في تسيتاو (قلموس)}
  qalamos/osterreichische:
    holder: {en: Österreichische Nationalbibliothek, ar-Arab: المكتبة الوطنية النمساوية}
    holder_country: {en: Austria, ar-Arab: النمسا}
    name: {en: Österreichische Nationalbibliothek (Qalamos), ar-Arab: المكتبة الوطنية النمساوية (قلموس)}
  qalamos/staatsbibliothek:
    holder: {en: Staatsbibliothek zu Berlin, ar-Arab: مكتبة الدولة في برلين}
    name: {en: Staatsbibliothek zu Berlin (Qalamos), ar-Arab: مكتبة الدولة في برلين (قلموس)}
  qalamos/sächsische_landesbibliothek:
    holder: {en: Sächsische Landesbibliothek, ar-Arab: مكتبة ولاية ساكسونيا}
    name: {en: Sächsische Landesbibliothek (Qalamos), ar-Arab: مكتبة ولاية ساكسونيا (قلموس)}
  qalamos/universität_tübingen:
    holder: {en: Universitätsbibliothek Tübingen, ar-Arab: مكتبة جامعة توبنغن}
    name: {en: Universitätsbibliothek Tübingen (Qalamos), ar-Arab: مكتبة جامعة توبنغن (قلموس)}
  qalamos/universitätsbibliothek_hamburg_carl:
    holder: {en: Staats- und Universitätsbibliothek Hamburg, ar-Arab: مكتبة الدولة والجامعة في هامبورغ}
    name: {en: Staats- und Universitätsbibliothek Hamburg (Qalamos), ar-Arab: مكتبة الدولة والجامعة في هامبورغ (قلموس)}
  qalamos/universitätsbibliothek_heidelberg:
    holder: {en: Universitätsbibliothek Heidelberg, ar-Arab: مكتبة جامعة هايدلبرغ}
    name: {en: Universitätsbibliothek Heidelberg (Qalamos), ar-Arab: مكتبة جامعة هايدلبرغ (قلموس)}
  qalamos/universitätsbibliothek_leipzig:
    holder: {en: Universitätsbibliothek Leipzig, ar-Arab: مكتبة جامعة لايبزيغ}
    name: {en: Universitätsbibliothek Leipzig (Qalamos), ar-Arab: مكتبة جامعة لايبزيغ (قلموس)}
