"""Mend XML that is almost well-formed.

libxml2's recovery does the last step. By itself it drops text, such as every `&amp;` after the
first fault, and it closes a page that was cut short. So we mend the text and pair the tags first,
and accept only the recoveries that lose nothing.
"""

import codecs
import re
from html.entities import html5

from lxml import etree

from ingest.collections.harvest.documents import is_utf8, xml_parser
from ingest.collections.harvest.xml_tags import MARKUP, NAME, CutShort, Document

HARMLESS_RECOVERIES = {"ERR_DOCUMENT_END", "ERR_LT_IN_ATTRIBUTE"}
MOST_LOGGED_FAULTS = 100  # libxml2 is silent about any further ones.

# A declaration that reads as ASCII cannot be in UTF-16, whatever it says.
ENCODING = re.compile(rb"""(?i)<\?xml[^>]*encoding=["'](?!utf)([\w.-]+)["']""")
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Comments and declarations, or else a CDATA section, in which they are text.
DISPENSABLE = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|<!--.*?(?:-->|\Z)|<\?xml\s[^>]*>|<!DOCTYPE[^>\[]*>|\ufeff",
    re.DOTALL,
)
REFERENCE = re.compile(r"&(?:#(\d{1,8});|#x([\da-fA-F]{1,8});|(\w+;))?")
SURROGATE_PAIR = re.compile(
    r"(?i)&#(5[56]\d{3}|xd[89ab][\da-f]{2});&#(5[67]\d{3}|xd[c-f][\da-f]{2});"
)


def repaired(body: bytes) -> bytes | None:
    """Return the document as well-formed XML, unless it is beyond repair."""
    try:
        text = body.decode(encoding_of(body), "replace")
    except (LookupError, UnicodeError):
        return None
    if "<!ENTITY" in text:
        return None
    parts = MARKUP.split(DISPENSABLE.sub(lambda x: x[1] or "", FORBIDDEN.sub(allowed, text)))
    parts[::2] = [escaped(x).replace("<", "&#60;").replace(">", "&#62;") for x in parts[::2]]
    parts[1::2] = [x if x.startswith("<![") else escaped(x) for x in parts[1::2]]
    try:
        start = Document(parts).pair_tags()
    except CutShort:
        return None
    parser = xml_parser(recover=True)
    root = etree.fromstring(with_prefixes_declared(parts[start:]).encode(), parser)
    faults = [fault.type_name for fault in parser.error_log.filter_from_errors()]
    if root is None or len(faults) >= MOST_LOGGED_FAULTS or set(faults) - HARMLESS_RECOVERIES:
        return None
    return bytes(etree.tostring(root, encoding="utf-8"))


def encoding_of(body: bytes) -> str:
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return declared[1].decode() if (declared := ENCODING.search(body[:1000])) else "utf-8"


def recoded(body: bytes, charset: str) -> bytes:
    """Return a document in UTF-8, if it is in the charset that its server names.

    Many servers name Latin-1 for everything, so the document's own signs count for more.
    """
    if encoding_of(body) != "utf-8" or is_utf8(body):
        return body
    try:
        return body.decode(charset).encode()
    except (LookupError, ValueError):
        return body


def allowed(forbidden: re.Match[str]) -> str:
    """A word processor's line or page break still parts two words."""
    return " " if forbidden[0].isspace() else ""


def escaped(text: str) -> str:
    """Write each reference, and each bare ampersand, as a character's number."""

    def numbered(characters: str) -> str:
        return "".join(f"&#{ord(x)};" for x in FORBIDDEN.sub(allowed, characters))

    def mended(reference: re.Match[str]) -> str:
        decimal, hexadecimal, name = reference.groups()
        code = int(decimal) if decimal else int(hexadecimal, 16) if hexadecimal else None
        if code is not None and code <= 0x10FFFF:
            return numbered(chr(code))
        return numbered(html5.get(name, reference[0]))

    def joined(pair: re.Match[str]) -> str:
        halves = (int(x[1:], 16) if x[0] in "xX" else int(x) for x in pair.groups())
        return b"".join(x.to_bytes(2, "big") for x in halves).decode("utf-16-be", "replace")

    return REFERENCE.sub(mended, SURROGATE_PAIR.sub(joined, text)) if "&" in text else text


def with_prefixes_declared(parts: list[str]) -> str:
    """Give the root each prefix that it lacks. An element's own declaration still wins."""
    root, tags = parts[0], "".join(x for x in parts[::2] if not x.startswith("<!["))
    used = set(re.findall(rf"[<\s]([^\W\d][\w.-]*):{NAME}(?=[\s=/>])", tags))
    known = dict(re.findall(r"""xmlns:([\w.-]+)\s*=\s*("[^"]*"|'[^']*')""", tags))
    lacking = used - {"xml", "xmlns", *re.findall(r"xmlns:([\w.-]+)", root)}
    added = "".join(f" xmlns:{x}={known.get(x, repr('urn:undeclared'))}" for x in sorted(lacking))
    return "".join([re.sub(f"<{NAME}", lambda tag: tag[0] + added, root, count=1), *parts[1:]])
