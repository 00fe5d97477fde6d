"""OAI-PMH: ListRecords, following resumption tokens, whole or from a day on."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import chain
from typing import Any
from urllib.parse import urlencode

from ingest.collections.harvest.client import Faulty, is_outage
from ingest.collections.harvest.documents import BadDocument, parse_xml, xml_text
from ingest.collections.harvest.drivers.base import Driver, with_found_fields
from ingest.collections.harvest.drivers.oai_payloads import payload_fields
from ingest.collections.harvest.drivers.paging import Pages, first_number, with_query
from ingest.collections.harvest.drivers.visit import Item, Visit
from ingest.collections.harvest.paths import node_text, xml_path
from ingest.collections.settings import Section
from ingest.console import counted
from ingest.errors import IngestError
from ingest.web import Unavailable

OAI = "{http://www.openarchives.org/OAI/2.0/}"
# The protocol sends its errors with 200, but some repositories use these.
ERROR_STATUSES = (400, 422)
# The errors that only say that there is nothing.
NOTHING = {"GetRecord": ("idDoesNotExist", "cannotDisseminateFormat", "noRecordsMatch")}


class Oai(Driver):
    def __init__(self, args: Section, metadata: Section) -> None:
        super().__init__(args, metadata)
        self.url = args.url("collection_url")
        self.paths = {name: xml_path(rule) for name, rule in self.field_settings.items()}
        self.format = {"metadataPrefix": args.get("metadata_prefix", str)}
        self.set = args.get("set", str, "")
        self.selection = self.format | ({"set": self.set} if self.set else {})
        self.identifier = metadata.get("identifier", str, "")
        self.is_preview = bool(self.identifier)
        self.is_incremental = not args.get("full_harvest", bool, False)

    def fetch(self, visit: Visit) -> Iterator[Item]:
        if self.identifier:
            root = self.ask(visit, "GetRecord", self.format | {"identifier": self.identifier})
            if (error := root.find(f"{OAI}error")) is not None:
                raise Faulty(f"{self.url} answered {error.get('code')} for {self.identifier}.")
            return self.items(visit, iter([root]))
        if visit.since:
            with suppress(IngestError):  # A provider that cannot list its changes lists it all.
                return self.increment(visit, visit.since)
        return self.items(visit, self.pages(visit, "ListRecords", self.selection))

    def increment(self, visit: Visit, since: date) -> Iterator[Item]:
        """Make the first requests at once, and return the held records with their changes."""
        deletions = granularity = ""
        with suppress(Unavailable):
            about = self.ask(visit, "Identify", {})
            deletions = about.findtext(f"*/{OAI}deletedRecord", "").strip()
            granularity = about.findtext(f"*/{OAI}granularity", "")
        # No provider reports that a record has left a set.
        if deletions == "persistent" and not self.set and not visit.is_repeat:
            changes = self.changes(visit, since, wants_time="T" in granularity)
            return chain(visit.held_items(), changes)
        pages = self.pages(visit, "ListIdentifiers", self.selection)
        live = dict.fromkeys(key_of(x) for root in pages for x in headers(root) if is_live(x))
        changes = self.changes(visit, since, wants_time="T" in granularity)
        return self.live_records(visit, live, changes)

    def changes(self, visit: Visit, since: date, *, wants_time: bool) -> Iterator[Item]:
        def started(moment: str) -> Iterator[Item]:
            pages = self.pages(visit, "ListRecords", self.selection | {"from": moment})
            return self.items(visit, chain([next(pages)], pages), is_update=True)

        day, time = str(since), f"{since}T00:00:00Z"
        first, second = (time, day) if wants_time else (day, time)
        try:
            return started(first)
        except Faulty:
            return started(second)

    def live_records(
        self, visit: Visit, live: dict[str, None], changes: Iterator[Item]
    ) -> Iterator[Item]:
        unknown: dict[str, None] = {}
        for key in live:
            if body := visit.held(key):
                yield Item(body, key)
            else:
                unknown[key] = None
        for item in changes:
            unknown.pop(item.key, None)
            yield item
        # A record may turn up with an old datestamp.
        answers = visit.client.each(partial(self.get_record, visit), unknown)
        for key, answer in zip(unknown, answers, strict=True):
            if isinstance(answer, Item):
                yield answer
            else:
                visit.fail(key, answer or f"{self.url} lists {key}, but does not give it.")

    def ask_for(self, visit: Visit, keys: list[str]) -> Iterator[Item]:
        # Some providers deny every record to GetRecord, so it must first give one that is listed.
        witness = self.get_record(visit, key) if (key := visit.any_listed_key()) else None
        if isinstance(witness, IngestError) and is_outage(witness):
            visit.doubt(self.url, witness)
        if not (isinstance(witness, Item) and witness.body):
            return
        live = []
        answers = visit.client.each(partial(self.get_record, visit), keys)
        for key, answer in zip(keys, answers, strict=True):
            if isinstance(answer, Item):
                live += [key] if answer.body else []
                yield answer
            elif answer and is_outage(answer):
                visit.fail_item(key, answer)
        if live:
            lacking = f"{counted(len(live), 'record')} that GetRecord gives, such as {live[0]}"
            visit.doubt(self.url, f"the list at {self.url} lacks {lacking}.")

    def get_record(self, visit: Visit, key: str) -> Item | IngestError | None:
        """Return nothing if the answer leaves open whether the collection has the record."""
        query = self.format | {"identifier": key}
        root = visit.client.outcome(lambda: self.ask(visit, "GetRecord", query, 404))
        if isinstance(root, IngestError):
            return root
        if (record := root.find(f"*/{OAI}record")) is None:
            return None if root.find(f"{OAI}error") is None else Item(None, key)
        if (header := record.find(f"{OAI}header")) is None or key_of(header) != key:
            return None
        if not is_live(header):
            return Item(None, key)
        sets = [f"{(x.text or '').strip()}:" for x in header.iterfind(f"{OAI}setSpec")]
        is_in_set = not self.set or any(name.startswith(f"{self.set}:") for name in sets)
        return Item(xml_text(record), key) if is_in_set and has_metadata(record) else None

    def items(
        self, visit: Visit, pages: Iterator[Any], *, is_update: bool = False
    ) -> Iterator[Item]:
        for record in (x for root in pages for x in root.iterfind(f"*/{OAI}record")):
            header = record.find(f"{OAI}header")
            key = "" if header is None else key_of(header)
            if header is not None and not is_live(header):
                yield Item(None, key)
            elif has_metadata(record):
                yield Item(xml_text(record), key, is_update)
            else:
                visit.fail_item(key, f"{self.url} gives {key or 'a record'} without its metadata.")

    def pages(self, visit: Visit, verb: str, query: dict[str, str]) -> Iterator[Any]:
        pages = Pages(visit)
        while True:
            url, root = self.url_of(verb, query), self.ask(visit, verb, query)
            has_no_match = root.find(f"{OAI}error") is not None
            if has_no_match and pages.entry_count < pages.stated_size:
                raise IngestError(
                    f"{url} answered noRecordsMatch after {pages.entry_count:,} of"
                    f" {pages.stated_size:,} records."
                )
            if has_no_match and pages.page_count and not pages.stated_size:
                visit.doubt(url, f"{url} answered noRecordsMatch in mid-list.")
            size = first_number(root.xpath("*/*/@completeListSize"))
            pages.note(url, list(map(key_of, headers(root))), size)
            yield root
            if not (token := root.findtext(f"*/{OAI}resumptionToken", "").strip()):
                return pages.end()
            pages.refuse_repeat(url, [token], "a resumption token")
            query = {"resumptionToken": token}

    def url_of(self, verb: str, query: dict[str, str]) -> str:
        return with_query(self.url, urlencode({"verb": verb} | query))

    def ask(self, visit: Visit, verb: str, query: dict[str, str], *statuses: int) -> Any:
        parse = partial(parse_answer, verb)
        return visit.page(self.url_of(verb, query), parse, statuses=ERROR_STATUSES + statuses)

    def read(self, body: str) -> dict[str, Any]:
        record = parse_xml(body.encode())
        fields = {name: list(map(node_text, path(record))) for name, path in self.paths.items()}
        if "id" not in self.paths:
            fields["id"] = [record.findtext(f"{OAI}header/{OAI}identifier", "")]
        metadata = record.find(f"{OAI}metadata")
        if metadata is not None:
            fields = with_found_fields(fields, payload_fields(metadata))
        trimmed = {
            name: [v for value in values if (v := value.strip())] for name, values in fields.items()
        }
        return {name: values for name, values in trimmed.items() if values}


def parse_answer(verb: str, body: bytes) -> Any:
    root = parse_xml(body)
    error = root.find(f"{OAI}error")
    if error is None:
        if root.find(OAI + verb) is None:
            what = "list of records" if verb == "ListRecords" else f"answer to {verb}"
            raise BadDocument(f"is not an OAI-PMH {what}")
    elif error.get("code") not in NOTHING.get(verb, ["noRecordsMatch"]):
        raise BadDocument(f"answered {error.get('code')}: {(error.text or '').strip(' .')}")
    return root


def headers(root: Any) -> list[Any]:
    return [*root.iterfind(f"*/{OAI}header"), *root.iterfind(f"*/{OAI}record/{OAI}header")]


def key_of(header: Any) -> str:
    return str(header.findtext(f"{OAI}identifier", "").strip())


def is_live(header: Any) -> bool:
    return bool(header.get("status") != "deleted")


def has_metadata(record: Any) -> bool:
    return record.find("{*}metadata/*") is not None
