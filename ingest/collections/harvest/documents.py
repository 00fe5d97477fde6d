"""Parse what strangers send, within limits."""

import json
import re
from typing import Any

from lxml import etree, html

from ingest.web_pages import is_html

MOST_DEPTH = 100
LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# Markup within a text, with what each puts between the words around it.
INLINE_TAGS = dict.fromkeys(
    ("a", "b", "bold", "em", "font", "i", "italic", "small", "span", "strong", "sub", "sup", "u"),
    "",
) | dict.fromkeys(("br", "hr", "img", "lb", "li", "ol", "p", "ul"), " ")


class BadDocument(Exception):
    """Completes a sentence that starts with the URL."""


class IllFormed(BadDocument):
    """A repair might make it readable."""

    def __init__(self, language: str, fault: str) -> None:
        super().__init__(f"is not {language} that we read ({fault})")
        self.language, self.fault = language, fault


def parse_json(body: bytes) -> Any:
    try:
        document = json.loads(body, parse_constant=lambda _: None, strict=False)
    except UnicodeDecodeError as error:
        raise IllFormed("JSON", str(error)) from error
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


def xml_parser(**options: bool) -> Any:
    """libxml2 itself refuses nesting past 256 levels, and entities that multiply."""
    return etree.XMLParser(
        resolve_entities="internal", no_network=True, collect_ids=False, **options
    )


def parse_xml(body: bytes) -> Any:
    try:
        root = etree.fromstring(body.lstrip(), xml_parser())
    except etree.XMLSyntaxError as error:
        if re.match(rb"(?is)[^<]*(?:<[?!][^>]*>\s*)*<html", body[:2000]):
            raise BadDocument("is an HTML page, not XML") from error
        raise IllFormed("XML", error.msg) from error
    if local_name(root).lower() == "html":
        raise BadDocument("is an HTML page, not XML")
    return root


def xml_text(element: Any) -> str:
    """Return an element as a document of its own."""
    return str(etree.tostring(element, encoding="unicode", with_tail=False))


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def has_own_text(element: Any) -> bool:
    return any((text or "").strip() for text in (element.text, *(child.tail for child in element)))


def whole_text(element: Any) -> str:
    """Return all the text in an element, with a space between parts that are not one sentence."""
    text, is_sentence = element.text or "", len(element) and has_own_text(element)
    for child in element:
        if isinstance(child.tag, str):  # Not a comment.
            gap = INLINE_TAGS.get(local_name(child), "" if is_sentence else " ")
            text = joined(joined(text, gap, whole_text(child)), gap, child.tail or "")
        else:
            text += child.tail or ""
    return str(text)


def joined(before: str, gap: str, after: str) -> str:
    is_apart = not (before[-1:].strip() and after[:1].strip())
    return before + ("" if is_apart else gap) + after


def parse_html(body: bytes) -> Any:
    # Left to itself, libxml2 takes a page that does not name its encoding for Latin-1.
    parser = html.HTMLParser(encoding="utf-8" if is_utf8(body) else None)
    try:
        return html.document_fromstring(body, parser)
    except etree.LxmlError as error:
        raise BadDocument(f"is not an HTML page ({error})") from error


def is_utf8(body: bytes) -> bool:
    """Whether UTF-8 reads more letters than it finds wrong bytes, so that a few do not count."""
    read_count = len(body.decode(errors="ignore"))
    letter_count = read_count - len(body.decode("ascii", "ignore"))
    return letter_count > len(body.decode(errors="replace")) - read_count


def is_cut_short(page: bytes) -> bool:
    """Whether an HTML page ends inside a tag, or lacks the end that its start promises."""
    text = page.lower()
    has_end = b"</html>" in text or b"</body>" in text
    return not has_end and (b"<html" in text or text.rfind(b"<") > text.rfind(b">"))


def as_list(value: Any) -> list[Any]:
    """A field may be absent in one record, a scalar in the next and a list in a third."""
    return value if isinstance(value, list) else [] if value is None else [value]
