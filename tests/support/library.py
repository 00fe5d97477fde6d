"""A small history that the analysts' commands are tried on."""

from tests.support.files import full, line, upd

OPEN, US = {"access": "allow", "rights": "pd"}, {"access": "allow", "rights": "pdus"}
BOOK = {"ht_bib_key": "000000007", "oclc_num": "252", "isbn": "0405047223", "lccn": "4-32453"}
SERIAL = {
    "ht_bib_key": "000000252",
    "oclc_num": "",
    "issn": "0134-045x",
    "bib_fmt": "SE",
    "lang": "ger",
}
TRICKY = {
    "title": '=1+1, "<b>\x1b[2J\\',
    "content_provider_code": "<script>x</script>",
    "isbn": "0000000000",
}

MARCH = [
    line("mdp.1", **BOOK),
    line("uc1.$b2", **BOOK, **US),
    line("loc.ark:/13960/t3", **BOOK | {"ht_bib_key": "000000008"}, **OPEN),
    line("hvd.4", **SERIAL, **OPEN, rights_date_used="1750"),
    line("wu.5", **TRICKY, lccn="sn 84-1122//r87", rights_date_used=""),
    line("wu.gone", content_provider_code="wisc"),
]
DAILY = [
    line("mdp.1", **BOOK, title="TIDE TABLES", author="Ebb, A."),
    line("hvd.4", **SERIAL, rights_date_used="1750"),
    line("wu.new", oclc_num="99", ht_bib_key="000000099"),
    "bad\tline",
]
APRIL = [DAILY[0], *MARCH[1:3], DAILY[1], MARCH[4], line("wu.new", oclc_num="99", **US)]


def fill(warehouse):
    warehouse.land(full("0301"), MARCH)
    warehouse.land(upd("0302"), DAILY)
    warehouse.update(full("0401"), APRIL)
