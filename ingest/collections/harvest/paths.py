"""The catalog's JSONPaths and XPaths, checked when it is read."""

import re
from collections.abc import Callable
from typing import Any

import jsonpath_ng
from jsonpath_ng.exceptions import JSONPathError
from lxml import etree

from ingest.collections.harvest.documents import whole_text
from ingest.collections.settings import Section

Path = Callable[[Any], list[Any]]


def json_path(section: Section, key: str = "path") -> Path:
    try:
        path = jsonpath_ng.parse(section.get(key, str))
    except JSONPathError as error:
        raise section.mistake(key, f"is not a JSONPath ({error})") from error
    return lambda document: [match.value for match in path.find(document)]


def xml_path(section: Section) -> Path:
    text, namespaces = section.get("path", str), section.section("namespace")
    prefixes = {
        prefix: namespaces.get(prefix, str) for prefix in namespaces.values if prefix in namespaces
    }
    unquoted = re.sub(r"""'[^']*'|"[^"]*\"""", "", text)
    for prefix in set(re.findall(r"([A-Za-z_][\w.-]*):(?!:)", unquoted)) - {*prefixes, "xml"}:
        raise section.mistake(
            "path", f"uses the prefix {prefix}, which its namespace does not define"
        )
    try:
        path = etree.XPath(text, namespaces=prefixes, smart_strings=False)
    except etree.XPathError as error:
        raise section.mistake("path", f"is not an XPath ({error})") from error

    def find(element: Any) -> list[Any]:
        try:
            found = path(element)
        except etree.XPathError as error:
            raise section.mistake("path", f"cannot be evaluated ({error})") from error
        return found if isinstance(found, list) else [found]

    return find


def json_fields(paths: dict[str, Path], document: Any) -> dict[str, Any]:
    """No match gives no key, one gives its value, and several give a list."""
    matches = {name: path(document) for name, path in paths.items()}
    return {
        name: found[0] if len(found) == 1 else found for name, found in matches.items() if found
    }


def node_text(node: Any) -> str:
    """Return an element's text, or an attribute's or text node's string."""
    return whole_text(node) if etree.iselement(node) else str(node)
