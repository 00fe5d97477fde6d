"""XML that is almost well-formed gives all its text, and XML that was cut short gives none."""

import pytest

from ingest.collections.harvest.documents import IllFormed, parse_xml, whole_text
from ingest.collections.harvest.xml_repair import repaired

DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>'
NOTICE = b"<br />\n<b>Notice</b>: x < 1 & y in <b>/oai.php</b><br />"
LAST = "Fish & <chips> ك"


def page(title, before=b"", after=b""):
    last = "<i><t>Fish &amp; &lt;chips&gt; ك</t></i>".encode()
    return before + DECLARATION + b"<feed><i><t>" + title + b"</t></i>" + last + b"</feed>" + after


def titles(body):
    with pytest.raises(IllFormed):
        parse_xml(body)
    return [whole_text(title) for title in parse_xml(repaired(body)).iterfind("i/t")]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (b"Tide\x1a tables\x00", "Tide tables"),
        (b"Tide\x0btables&#12;1901&#x1;", "Tide tables 1901"),
        (b"<![CDATA[A &amp; <b>\x01]]>", "A &amp; <b>"),
        (b"Caf\xe9 life", "Caf\ufffd life"),
        (b"&#55357;&#56832; &#xD83D;", "😀 "),
        (DECLARATION + b"Inner", "Inner"),
        (b"R&D, a=1&b=2; &unknown; &#99999999;", "R&D, a=1&b=2; &unknown; &#99999999;"),
        (b"caf&eacute;&nbsp;life", "café\xa0life"),
        (b"1 < 2, <3 and a[b[0]]> c", "1 < 2, <3 and a[b[0]]> c"),
        (b"One<br>two <em>three", "One two three"),
        (b'<dc:x xsi:type="a">Prefixed</dc:x>', "Prefixed"),
        (b"<!-- a -- b -->Noted", "Noted"),
        (b"\x01" * 500, ""),
    ],
)
def test_fault_in_one_record_costs_no_text(written, meant):
    assert titles(page(written)) == [meant, LAST]


@pytest.mark.parametrize(
    ("before", "after"),
    [(b"", NOTICE), (NOTICE, b""), (b"Warning: slow\n", b"\x00"), (b"\xef\xbb\xbf" * 2, b"")],
)
def test_what_surrounds_the_root_is_dropped(before, after):
    assert titles(page(b"A", before, after)) == ["A", LAST]


def test_declared_encoding_counts_unless_it_cannot_be_true():
    latin = b'<?xml version="1.0" encoding="ISO-8859-1"?><feed><i><t>Caf\xe9\x01</t></i></feed>'
    assert titles(latin) == ["Café"]
    assert titles(page(b"A\x01").decode().encode("utf-16")) == ["A", LAST]
    assert repaired(latin.replace(b"ISO-8859-1", b"unheard-of")) is None
    assert titles(page(b"A").replace(b"UTF-8", b"utf-16")) == ["A", LAST]


@pytest.mark.parametrize("title", [b"A", b"A\x01 & B", b'<x y="<"/>' * 150], ids=len)
@pytest.mark.parametrize("ending", [b"", NOTICE])
def test_page_that_is_cut_short_anywhere_is_beyond_repair(title, ending):
    whole = page(title, after=b"")
    assert [n for n in range(len(whole)) if repaired(whole[:n] + ending)] == []


@pytest.mark.parametrize("body", [b"<feed><i><t>A</t></i><i><t>B</feed>", page(b"A") + page(b"B")])
def test_page_that_recovery_would_shorten_is_beyond_repair(body):
    assert repaired(body) is None
