"""Turn what a record holds into clean text."""

import re
from html import unescape
from html.entities import html5
from typing import Any
from unicodedata import normalize

from lxml.html import defs

# Controls, and halves of surrogate pairs, which UTF-8 cannot hold.
UNFIT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")
# Cataloguers write "<1850-1860>" and "<Map of Cairo>", so a tag needs HTML's name and form.
TAG = re.compile(
    r"""</?([a-z][\w:]*+)(?:\s(?=[^<>]*=)(?:"[^"<]*"|'[^'<]*'|[^<>])*+|\s*)/?>""",
    re.IGNORECASE | re.ASCII,
)
GAPS = dict.fromkeys(defs.tags, "") | dict.fromkeys([*defs.block_tags, "br"], " ")
HIDDEN = re.compile(r"(?is)<(?:!--.*?(?:-->|\Z)|(script|style)\b(?:[^<]|<(?!/?\1))*+</\1\s*>)")
# Only with its semicolon, or "?a=1&copy=2" would lose a parameter.
ENTITY = re.compile(r"&#?\w{1,32};")


def clean(text: str) -> str:
    return normalize("NFC", text if text.isprintable() else UNFIT.sub("", text)).strip()


def texts(value: Any) -> list[str]:
    """Return the texts in a harvested value, however its lists are nested.

    >>> texts([" a ", [1195.0, None, ""], {"@value": "b", "@language": "en"}, False])
    ['a', '1195', 'b', 'false']
    """
    if type(value) is str:
        return [text] if (text := clean(value)) else []
    if type(value) is list:
        found = []
        for item in value:
            if type(item) is str:
                if text := clean(item):
                    found.append(text)
            elif item is not None:
                found += texts(item)
        return found
    if type(value) is dict:
        return texts(value["@value"] if "@value" in value else list(value.values()))
    return [] if value is None else [str(value).lower().removesuffix(".0")]


def plain_text(text: str) -> str:
    """Remove any HTML.

    >>> plain_text("<p>Tea &amp; co</p><p>Cairo <Egypt></p>")
    'Tea & co Cairo <Egypt>'
    """
    if "<" in text:
        text = without_tags(text)
    if "&" in text:  # Feeds often escape their tags, too.
        text = without_tags(clean(ENTITY.sub(character, text)))
    return text


def character(entity: re.Match[str]) -> str:
    """Alone, `unescape` would read the start of "&notable;" as "¬"."""
    is_known = entity[0].startswith("&#") or entity[0][1:] in html5
    return unescape(entity[0]) if is_known else entity[0]


def without_tags(text: str) -> str:
    bare = TAG.sub(gap, HIDDEN.sub("", text))
    return text if bare == text else clean(" ".join(bare.split()))


def gap(tag: re.Match[str]) -> str:
    if len(tag[1]) > 1 and tag[1].istitle() and "=" not in tag[0]:
        return tag[0]  # <Map>
    return GAPS.get(tag[1].lower(), "" if ":" in tag[1] else tag[0])  # Word leaves <o:p>.


def term_key(text: str) -> str:
    """Return the form under which a vocabulary looks a term up."""
    # Turkish has two i's, and neither changes case as English does.
    return clean(text.replace("İ", "i").lower().replace("ı", "i"))[:255].rstrip()
