"""Mend XML that is almost well-formed.

libxml2's recovery does the last step. By itself it drops text, such as every `&amp;` after the
first fault, and it closes a page that was cut short. So we mend the text first, and accept only
the recoveries that lose nothing.
"""

import codecs
import re
from html.entities import html5

from lxml import etree

from ingest.collections.harvest.documents import INLINE_TAGS, xml_parser

HARMLESS_RECOVERIES = {"ERR_DOCUMENT_END", "ERR_LT_IN_ATTRIBUTE"}
MOST_LOGGED_FAULTS = 100  # libxml2 is silent about any further ones.

# A declaration that reads as ASCII cannot be in UTF-16, whatever it says.
ENCODING = re.compile(rb"""(?i)<\?xml[^>]*encoding=["'](?!utf)([\w.-]+)["']""")
# A server's notice before the root has only text and inline markup.
ROOT = re.compile(rf"<(?!(?:{'|'.join(INLINE_TAGS)})[\s/>])([^\W\d][\w.:-]*)([^>]*)")
DECLARATION = re.compile(r"<\?xml\s[^>]*>|<!DOCTYPE[^>\[]*>|\ufeff")
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
VERBATIM = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))", re.DOTALL)
COMMENT = re.compile(rf"{VERBATIM.pattern}|<!--.*?(?:-->|\Z)", re.DOTALL)
REFERENCE = re.compile(r"&(?:#(\d{1,8});|#x([\da-fA-F]{1,8});|(\w+;))?")
STRAY_BRACKET = re.compile(r"<(?![^\W\d]|[/?])|(?<=\]\])>")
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
    parts = VERBATIM.split(COMMENT.sub(lambda x: x[1] or "", FORBIDDEN.sub(allowed, text)))
    parts[::2] = without_unpaired_markup([escaped(DECLARATION.sub("", x)) for x in parts[::2]])
    if not (start := ROOT.search("".join(parts))):
        return None
    parser = xml_parser(recover=True)
    root = etree.fromstring(with_prefixes_declared(start).encode(), parser)
    faults = [fault.type_name for fault in parser.error_log.filter_from_errors()]
    if root is None or len(faults) >= MOST_LOGGED_FAULTS or set(faults) - HARMLESS_RECOVERIES:
        return None
    # What follows the root is dropped, so it must not be another one.
    written = re.findall(rf"<{re.escape(start[1])}[\s/>]", "".join(parts[::2]))
    is_alone = len(written) == len(list(root.iter(root.tag)))
    return bytes(etree.tostring(root, encoding="utf-8")) if is_alone else None


def encoding_of(body: bytes) -> str:
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return declared[1].decode() if (declared := ENCODING.search(body[:1000])) else "utf-8"


def allowed(forbidden: re.Match[str]) -> str:
    """A word processor's line or page break still parts two words."""
    return " " if forbidden[0].isspace() else ""


def escaped(text: str) -> str:
    """Write each reference, and each sign that only looks like markup, as a character's number."""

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

    text = REFERENCE.sub(mended, SURROGATE_PAIR.sub(joined, text))
    return STRAY_BRACKET.sub(lambda bracket: numbered(bracket[0]), text)


def without_unpaired_markup(parts: list[str]) -> list[str]:
    """Drop HTML's tags of a name that is opened more or less often than it is closed."""
    whole = "".join(parts)
    for name, gap in INLINE_TAGS.items():
        opened = len(re.findall(rf"<{name}(?:\s[^<>]*)?(?<!/)>", whole))
        if opened != whole.count(f"</{name}>"):
            parts = [re.sub(rf"</?{name}(?:\s[^<>]*)?>", gap, part) for part in parts]
    return parts


def with_prefixes_declared(root: re.Match[str]) -> str:
    """Return the text from the root on, which gains each prefix that it lacks.

    An element's own declaration still wins.
    """
    text = root.string
    used = {a or b for a, b in re.findall(r"<([^\W\d][\w.-]*):\w|\s([^\W\d]\w*):\w+=[\"']", text)}
    known = dict(re.findall(r"""xmlns:([\w.-]+)\s*=\s*("[^"]*"|'[^']*')""", text))
    lacking = used - {"xml", "xmlns", *re.findall(r"xmlns:([\w.-]+)", root[2])}
    added = "".join(f" xmlns:{x}={known.get(x, repr('urn:undeclared'))}" for x in sorted(lacking))
    return f"<{root[1]}{added}{text[root.end(1) :]}"
