"""Parse what strangers send, within limits."""

import json
import re
from typing import Any

from lxml import etree, html

from ingest.web_pages import is_html

MOST_DEPTH = 100
LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class BadDocument(Exception):
    """Completes a sentence that starts with the URL."""


def parse_json(body: bytes) -> Any:
    try:
        document = json.loads(body, parse_constant=lambda _: None)
    except RecursionError as error:
        raise BadDocument(f"is nested over {MOST_DEPTH} deep") from error
    except ValueError as error:
        raise BadDocument(
            "is an HTML page, not JSON" if is_html(body) else f"is not JSON ({error})"
        ) from error
    level = [document]
    for _ in range(MOST_DEPTH + 1):
        containers = [value for value in level if isinstance(value, dict | list)]
        if not containers:
            return document
        level = [v for c in containers for v in (c.values() if isinstance(c, dict) else c)]
    raise BadDocument(f"is nested over {MOST_DEPTH} deep")


def json_text(value: Any) -> str:
    """JSON can hold half of a surrogate pair, and UTF-8 cannot, so that stays an escape."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    return LONE_SURROGATE.sub(lambda half: f"\\u{ord(half[0]):04x}", text)


def parse_xml(body: bytes) -> Any:
    """libxml2 itself refuses nesting past 256 levels, and entities that multiply."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True)
    try:
        root = etree.fromstring(body.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        is_page = re.search(rb"(?i)<(!doctype )?html", body[:1000])
        raise BadDocument(
            "is an HTML page, not XML" if is_page else f"is not XML that we read ({error.msg})"
        ) from error
    if local_name(root).lower() == "html":
        raise BadDocument("is an HTML page, not XML")
    return root


def xml_text(element: Any) -> str:
    """Return an element as a document of its own."""
    return str(etree.tostring(element, encoding="unicode", with_tail=False))


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def parse_html(body: bytes) -> Any:
    try:
        return html.document_fromstring(body)
    except etree.LxmlError as error:
        raise BadDocument(f"is not an HTML page ({error})") from error


def without_html(text: str) -> str:
    if "<" not in text and "&" not in text:
        return text
    return str(html.document_fromstring(f"<body><div>{text}</div></body>").text_content())


def as_list(value: Any) -> list[Any]:
    """A field may be absent in one record, a scalar in the next and a list in a third."""
    return value if isinstance(value, list) else [] if value is None else [value]
