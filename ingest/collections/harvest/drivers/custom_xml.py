"""An XML feed or API: one response, pages by counter, token or window, or a page of links."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

from lxml import etree

from ingest.collections.harvest.client import Faulty, Gone
from ingest.collections.harvest.documents import (
    BadDocument,
    is_cut_short,
    local_name,
    parse_html,
    parse_xml,
    xml_text,
)
from ingest.collections.harvest.drivers.base import Driver
from ingest.collections.harvest.drivers.offsets import Offsets, Page
from ingest.collections.harvest.drivers.paging import Pages, filled, first_number, whole_number
from ingest.collections.harvest.drivers.visit import Item, Visit
from ingest.collections.harvest.paths import node_text, xml_path
from ingest.collections.mapping.text import plain_text
from ingest.collections.settings import Section

NEXT_POSITION = "nextRecordPosition"


class CustomXml(Driver):
    def __init__(self, args: Section, metadata: Section) -> None:
        super().__init__(args, metadata)
        self.paths = {name: xml_path(rule) for name, rule in self.field_settings.items()}
        self.url, paging = args.url("collection_url"), args.section("paging")
        self.pages = self.one_page
        self.has_windows = paging.get("pagination", bool, False)
        self.link_text = paging.get("link_text", str, "")
        if self.link_text:
            self.base_url = paging.url("base_url")
            return
        self.selector = xml_path(metadata.section("record_selector", required=True))
        if self.has_windows:
            args.url("collection_url", "start")
            self.step = paging.positive("increment")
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
            return visit.items(
                visit.page(self.url, partial(self.links, visit)), partial(linked, visit)
            )
        if self.has_windows:
            windows = Offsets(
                Pages(visit, self.name_of), partial(self.window, visit), self.step, self.start
            )
            return map(Item, windows.entries())
        return map(Item, self.page_by_page(visit))

    def page_by_page(self, visit: Visit) -> Iterator[str]:
        pages = Pages(visit, self.name_of)
        for url, root in self.pages(pages):
            pages.refuse_repeat(url, bodies := self.bodies(root))
            pages.note(url, bodies, first_number(root.xpath("//@completeListSize")))
            yield from bodies
        pages.end()

    def bodies(self, root: Any) -> list[str]:
        return [xml_text(node) for node in self.selector(root) if etree.iselement(node)]

    def name_of(self, body: str) -> str:
        id_path = self.paths.get(self.id_field)
        ids = id_path and list(map(node_text, id_path(parse_xml(body.encode()))))
        return str(ids or self.read(body) or body)

    def links(self, visit: Visit, body: bytes) -> list[str]:
        anchors = parse_html(body).iterfind(".//a")
        found = [
            a.get("href", "").strip() for a in anchors if a.text_content().strip() == self.link_text
        ]
        if not any(found):
            raise BadDocument(f"has no link with the text {self.link_text!r}")
        if is_cut_short(body):
            visit.doubt(self.url, f"{self.url} seems to have been cut short.")
        elif not all(found):
            visit.doubt(self.url, f"{self.url} has a link without an address.")
        return [href if "://" in href else self.base_url + href for href in found if href]

    def one_page(self, pages: Pages) -> Iterator[tuple[str, Any]]:
        yield self.url, pages.visit.page(self.url, parse_xml)

    def counted_pages(self, pages: Pages) -> Iterator[tuple[str, Any]]:
        """End at two pages in a row that are empty, absent, or an earlier page again."""
        root = None
        for offset in count(self.step, self.step):
            url = filled(self.url, offset=offset)
            try:
                root = self.page_with_news(pages, url, root)
            except Gone:
                if root is None or self.has_news(pages, offset + self.step, root):
                    raise
                return
            yield url, root

    def page_with_news(self, pages: Pages, url: str, earlier: Any) -> Any:
        root = pages.visit.page(url, partial(self.parse_page, earlier))
        bodies = self.bodies(root)
        # After only one page, a repeat may mean that the counter is ignored.
        if not bodies or (pages.page_count > 1 and pages.is_repeat(bodies)):
            raise Gone(f"{url} has no new records, where some should be.")
        return root

    def has_news(self, pages: Pages, offset: int, earlier: Any) -> bool:
        try:
            self.page_with_news(pages, filled(self.url, offset=offset), earlier)
        except Faulty:
            return False
        return True

    def parse_page(self, earlier: Any, body: bytes) -> Any:
        """Refuse an error that would otherwise pass for an empty last page."""
        root = parse_xml(body)
        if earlier is not None and root.tag != earlier.tag:
            raise BadDocument(f"is a <{local_name(root)}> document, unlike the pages before it")
        if (error := root.find(".//{*}error")) is not None and not self.selector(root):
            raise BadDocument(f"reports an error: {' '.join(error.itertext()).strip()[:200]}")
        return root

    def token_pages(self, pages: Pages) -> Iterator[tuple[str, Any]]:
        visit = pages.visit
        offset, first, tokens = str(self.step), None, Pages(visit)
        while offset:
            url = filled(self.url, offset=offset)
            tokens.refuse_repeat(url, [offset], "a resumption token")
            first = visit.page(url, partial(self.parse_page, first))
            yield url, first
            offset = first.findtext(".//{*}resumptionToken", "").rpartition("=")[2].strip()

    def window(self, visit: Visit, start: int) -> Page:
        url = filled(self.url, offset=self.step, start=start)

        def parse(body: bytes) -> Page:
            root = parse_xml(body)
            bodies, stated = self.bodies(root), list(map(node_text, self.most(root)))
            needs_total = start == self.start or not bodies
            most = whole_number(stated, "max_results") if needs_total else first_number(stated)
            if most is None or (found := self.found_count(root)) is None:
                return Page(url, bodies, most, most)
            # max_results is then only the most that the provider would page through.
            return Page(url, bodies, found, min(most, found))

        return visit.page(url, parse)

    def found_count(self, root: Any) -> int | None:
        """DLME's catalogs also name SRU's nextRecordPosition as num_results, which is no count."""
        nodes = self.found(root) if self.found else []
        counts = [x for x in nodes if not etree.iselement(x) or local_name(x) != NEXT_POSITION]
        return first_number(list(map(node_text, counts)))

    def read(self, body: str) -> dict[str, Any]:
        record, fields = parse_xml(body.encode()), {}
        for name, path in self.paths.items():
            texts = (
                plain_text(node_text(n)) if etree.iselement(n) else node_text(n)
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
