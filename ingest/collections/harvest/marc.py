"""Flatten MARCXML to a key for each control field and subfield, losing no repeat."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from lxml import sax
from pymarc import Field, XmlHandler

from ingest.collections.harvest.documents import local_name, whole_text


def marc_fields(record: Any) -> tuple[str, list[Field]]:
    """Return a record element's leader and fields."""
    leader = ""
    for child in list(record):
        # pymarc refuses a leader of the wrong length, and a field without its tag.
        if local_name(child) == "leader":
            leader = child.text or ""
        if not isinstance(child.tag, str) or not child.get("tag"):
            record.remove(child)
    for subfield in record.iterfind("*/{*}subfield"):
        subfield.set("code", subfield.get("code") or "_")
        if len(subfield):  # pymarc would keep only the text after the last markup.
            subfield.text, subfield[:] = whole_text(subfield), []
    handler = XmlHandler()
    sax.saxify(record, handler)
    return leader, handler.records[0].fields


def flattened(fields: Iterable[Field]) -> dict[str, list[str]]:
    flat = defaultdict(list)
    for field in fields:
        if field.data:
            flat[field.tag].append(field.data)
        for code, value in field.subfields:
            flat[f"{field.tag}_{code}"].append(value)
    return dict(flat)
