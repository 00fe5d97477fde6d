"""Flatten the metadata of an OAI record: MARC, DSpace's dim and xoai, or any other XML."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ingest.collections.harvest.documents import INLINE_TAGS, has_own_text, local_name, whole_text
from ingest.collections.harvest.marc import flattened, marc_fields

PAYLOAD_ROOTS = ("{*}dc", "{*}mods", "{*}record", "{*}dpla")

Leaf = tuple[list[str], str]  # The names that lead to a text, and the text.


def payload_fields(metadata: Any) -> dict[str, list[str]]:
    """Return every text below the payload's root, keyed by the names that lead to it."""
    root = next(metadata.iterdescendants(*PAYLOAD_ROOTS), metadata.find("*"))
    if root is None:
        return {}
    leaves = list(root_leaves(root))
    if root.getparent() is not metadata:  # A wrapper, such as METS or DIDL, has texts of its own.
        root.getparent().remove(root)
        leaves += plain_leaves(metadata.find("*"), [])
    fields = defaultdict(list)
    for names, text in leaves:
        fields["_".join(names)].append(text)
    return {key: values for key, values in fields.items() if any(map(str.strip, values))}


def root_leaves(root: Any) -> Iterator[Leaf]:
    if root.find("{*}datafield") is not None or root.find("{*}leader") is not None:
        leader, marc = marc_fields(root)
        flat = {"leader": [leader], **flattened(marc)}
        return (([key], text) for key, texts in flat.items() for text in texts)
    if root.find("{*}field[@element]") is not None:
        return dim_leaves(root)
    if root.find("{*}element[@name]") is not None:
        return xoai_leaves(root, [])
    return plain_leaves(root, [])


def plain_leaves(parent: Any, names: list[str]) -> Iterator[Leaf]:
    for child in parent.iterchildren("*"):
        path = [*names, local_name(child)]
        has_parts = len(child) and any(local_name(x) not in INLINE_TAGS for x in child.findall("*"))
        if not has_parts or has_own_text(child):
            yield path, whole_text(child)
        if has_parts and not (child.text or "").strip():
            yield from plain_leaves(child, path)


def dim_leaves(root: Any) -> Iterator[Leaf]:
    for field in root.iterfind("{*}field"):
        names = [field.get(name, "").strip() for name in ("mdschema", "element", "qualifier")]
        yield dspace_names(names), whole_text(field)


def xoai_leaves(parent: Any, names: list[str]) -> Iterator[Leaf]:
    # The element around a `value` is named for its language, or `none`.
    is_language = parent.find("{*}field[@name='value']") is not None and len(names) > 2
    for child in parent.iterchildren("*"):
        name = child.get("name", "")
        if local_name(child) == "element":
            yield from xoai_leaves(child, [*names, name])
        else:
            above = names[:-1] if is_language else names
            yield dspace_names([*above, "" if name == "value" else name]), whole_text(child)


def dspace_names(names: list[str]) -> list[str]:
    """Dublin Core goes without its schema's name, so `title` is the key that oai_dc gives."""
    return [name for name in (names[1:] if names[0] == "dc" else names) if name]
