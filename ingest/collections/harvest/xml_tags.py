"""Pair the tags of a faulty XML document, and find its root among a server's notices."""

import re
from dataclasses import dataclass, field

from lxml.html import defs

from ingest.collections.harvest.documents import INLINE_TAGS

NAME = r"[^\W\d][\w.:-]*"
ATTRIBUTE = rf"""\s+{NAME}\s*=\s*(?:"[^"]{{0,9999}}"|'[^']{{0,9999}}')"""
MARKUP = re.compile(
    rf"(<!\[CDATA\[.*?(?:\]\]>|\Z)|<\?[^<>]*\?>|</{NAME}\s*>|<{NAME}(?:{ATTRIBUTE})*\s*/?>)",
    re.DOTALL,
)
TAG = re.compile(rf"<(/?)({NAME})")
# A server that fails in mid-page may still close the root and the list in it.
FOOTER_DEPTH = 2
GAPS = INLINE_TAGS | {"div": " "}


class CutShort(Exception):
    pass


@dataclass
class Document:
    """Its parts are texts at the even places, and markup at the odd ones."""

    parts: list[str]
    open_tags: list[tuple[str, int]] = field(default_factory=list)
    closed_names: set[str] = field(default_factory=set)
    stray_names: set[str] = field(default_factory=set)

    def pair_tags(self) -> int:
        """Return the place of the root's first tag."""
        tags = [
            (place, bool(tag[1]), tag[2])
            for place in range(1, len(self.parts), 2)
            if (tag := TAG.match(self.parts[place]))
        ]
        start, root = next(
            ((x, name) for x, _, name in tags if name.lower() not in defs.tags), (0, "")
        )
        for place, is_end, name in tags if root else ():
            if place < start:
                continue
            if is_end:
                self.close(name, place)
            elif not self.parts[place].endswith("/>"):
                self.open_tags.append((name, place))
            if not self.open_tags:
                # What follows is dropped, so it must not be another root.
                is_alone = not any(x > place and name == root for x, _, name in tags)
                if is_alone and not self.stray_names & self.closed_names:
                    return start
                break
        raise CutShort

    def close(self, name: str, place: int) -> None:
        if name not in (x for x, _ in self.open_tags):
            self.unpaired(name, place)
            return
        left_open = []
        while (tag := self.open_tags.pop())[0] != name:
            left_open.append(tag)
        if left_open and len(self.open_tags) < FOOTER_DEPTH:
            raise CutShort
        for tag in left_open:
            self.unpaired(*tag)
        self.closed_names.add(name)

    def unpaired(self, name: str, place: int) -> None:
        """HTML's markup goes. Any other stays as text, unless the document has such elements."""
        if name.lower() in GAPS:
            self.parts[place] = GAPS[name.lower()]
        else:
            self.stray_names.add(name)
            self.parts[place] = self.parts[place].replace("<", "&#60;")
