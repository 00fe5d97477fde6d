"""An XML feed or API: one response, pages by counter, token or window, or a page of links."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

from lxml import etree

from ingest.collections.harvest.client import Gone
from ingest.collections.harvest.documents import (
    BadDocument,
    local_name,
    parse_html,
    parse_xml,
    without_html,
    xml_text,
)
from ingest.collections.harvest.drivers.base import Driver, Item, Visit
from ingest.collections.harvest.drivers.paging import Pages, filled, refuse_too_many, whole_number
from ingest.collections.harvest.paths import node_text, xml_path
from ingest.collections.settings import Section


class CustomXml(Driver):
    def __init__(self, args: Section, metadata: Section) -> None:
        super().__init__(args, metadata)
        self.paths = {name: xml_path(rule) for name, rule in self.field_settings.items()}
        self.url, paging = args.url("collection_url"), args.section("paging")
        self.pages = self.one_page
        self.link_text = paging.get("link_text", str, "")
        if self.link_text:
            self.base_url = paging.url("base_url")
            return
        self.selector = xml_path(metadata.section("record_selector", required=True))
        if paging.get("pagination", bool, False):
            args.url("collection_url", "start")
            self.pages, self.step = self.windows, paging.positive("increment")
            self.start = paging.get("start", int, 0)
            self.most = xml_path(paging.section("max_results", required=True))
            self.found = (
                xml_path(paging.section("num_results")) if "num_results" in paging else None
            )
        elif paging.values:
            args.url("collection_url", "offset")
            has_tokens = paging.get("resumptionToken", bool, False)
            self.pages = self.token_pages if has_tokens else self.counted_pages
            self.step = (
                paging.get("increment", int, 0) if has_tokens else paging.positive("increment")
            )

    def fetch(self, visit: Visit) -> Iterator[Item]:
        if self.link_text:
            yield from visit.items(
                visit.client.get(self.url, self.links), lambda url: linked(visit, url)
            )
            return
        pages = Pages()
        for url, root in self.pages(visit):
            bodies = [xml_text(node) for node in self.selector(root) if etree.iselement(node)]
            pages.note(url, "".join(bodies) or url)
            yield from map(Item, bodies)

    def links(self, body: bytes) -> list[str]:
        anchors = parse_html(body).iterfind(".//a[@href]")
        found = [
            a.get("href").strip() for a in anchors if a.text_content().strip() == self.link_text
        ]
        if not found:
            raise BadDocument(f"has no link with the text {self.link_text!r}")
        return [href if "://" in href else self.base_url + href for href in found]

    def one_page(self, visit: Visit) -> Iterator[tuple[str, Any]]:
        yield self.url, visit.client.get(self.url, parse_xml)

    def counted_pages(self, visit: Visit) -> Iterator[tuple[str, Any]]:
        """End at a page with no records, or at the 404 that a blog gives after its last page."""
        first = None
        for offset in count(self.step, self.step):
            url = filled(self.url, offset=offset)
            try:
                root = visit.client.get(url, partial(self.parse_page, first))
            except Gone:
                if first is None or self.has_records(
                    visit, filled(self.url, offset=offset + self.step)
                ):
                    raise
                return
            if not self.selector(root):
                return
            first = root
            yield url, root

    def has_records(self, visit: Visit, url: str) -> bool:
        try:
            return bool(self.selector(visit.client.get(url, parse_xml)))
        except Gone:
            return False

    def parse_page(self, earlier: Any, body: bytes) -> Any:
        """Refuse an error that would otherwise pass for an empty last page."""
        root = parse_xml(body)
        if earlier is not None and root.tag != earlier.tag:
            raise BadDocument(f"is a <{local_name(root)}> document, unlike the pages before it")
        if (error := root.find(".//{*}error")) is not None and not self.selector(root):
            raise BadDocument(f"reports an error: {' '.join(error.itertext()).strip()[:200]}")
        return root

    def token_pages(self, visit: Visit) -> Iterator[tuple[str, Any]]:
        offset, first, tokens = str(self.step), None, Pages()
        while offset:
            url = filled(self.url, offset=offset)
            tokens.note(url, offset, "a resumption token")
            first = visit.client.get(url, partial(self.parse_page, first))
            yield url, first
            offset = first.findtext(".//{*}resumptionToken", "").rpartition("=")[2].strip()

    def windows(self, visit: Visit) -> Iterator[tuple[str, Any]]:
        def number(path: Any, root: Any, key: str) -> int:
            return whole_number(list(map(node_text, path(root))), key)

        url = filled(self.url, offset=self.step, start=self.start)
        most = visit.client.get(url, lambda body: number(self.most, parse_xml(body), "max_results"))
        refuse_too_many(url, most / self.step)

        def window(start: int) -> tuple[str, Any]:
            def parse(body: bytes) -> Any:
                root = parse_xml(body)
                if self.selector(root):
                    return root
                # max_results may be only the most that the provider would page through.
                found = self.found and self.found(root) and number(self.found, root, "num_results")
                if start < min(most, found or most):
                    raise BadDocument(
                        "has no records, though the provider's total says that more follow"
                    )
                return None

            url = filled(self.url, offset=self.step, start=start)
            return url, visit.client.get(url, parse)

        for url, root in visit.client.each(window, range(self.start, most + 1, self.step)):
            if root is None:
                return
            yield url, root

    def read(self, body: str) -> dict[str, Any]:
        record, fields = parse_xml(body.encode()), {}
        for name, path in self.paths.items():
            texts = (
                without_html(node_text(n)) if etree.iselement(n) else node_text(n)
                for n in path(record)
            )
            if values := [
                v for text in texts if (v := text.replace("\r", "").replace("\n", " ").strip())
            ]:
                fields[name] = values[0] if len(values) == 1 else values
        return fields


def linked(visit: Visit, url: str) -> str:
    root = visit.client.get(url, parse_xml)
    etree.SubElement(root, "harvest_url").text = url
    # lxml writes a child without a namespace as if it were in the default one.
    head, _, tail = xml_text(root).rpartition("<harvest_url")
    return f"{head}<harvest_url xmlns=''>{tail.partition('>')[2]}"
