"""Flatten MARCXML to a key for each control field and subfield, losing no repeat."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from unicodedata import bidirectional

from lxml import sax
from pymarc import Field, XmlHandler

from ingest.collections.harvest.documents import local_name, whole_text

# By tag, the subfields that make up a whole name or title. A contributor's includes the role.
WHOLE = {
    **{"100": "abcdq", "110": "abcdn", "111": "acdenq", "245": "abnp"},
    **{"600": "abcdq", "610": "abcdn", "611": "acdenq"},
    **{"700": "abcdeq", "710": "abcden", "711": "acdejnq", "720": "ae"},
}
AFTER_COMMA = "cdej"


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
        # Field 880 has the text of another in its original script, and subfield 6 names which.
        tag = field.get("6", "")[:3] if field.tag == "880" else field.tag
        if tag in WHOLE and (text := joined(field, WHOLE[tag])):
            flat[f"{tag}_whole"].append(text)
    return dict(flat)


def joined(field: Field, codes: str) -> str:
    """Once fields repeat, their subfields' own keys no longer say which belong together."""
    text = ""
    for code, value in field.subfields:
        if code == "t":  # What follows describes a work, not its author.
            break
        if code in codes and (part := value.strip()):
            # Some catalogues leave the punctuation to the display.
            if code in AFTER_COMMA and text[-1:].isalnum() and part[0] != "(":
                text += "،" if bidirectional(text[-1]) == "AL" else ","
            text += f" {part}"
    return text.strip()
