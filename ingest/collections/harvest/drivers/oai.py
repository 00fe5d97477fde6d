"""OAI-PMH: ListRecords, following resumption tokens."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from ingest.collections.harvest.documents import BadDocument, local_name, parse_xml, xml_text
from ingest.collections.harvest.drivers.base import Driver, Item, Visit
from ingest.collections.harvest.drivers.paging import Pages
from ingest.collections.harvest.marc import flattened, marc_fields
from ingest.collections.harvest.paths import node_text, xml_path
from ingest.collections.settings import Section
from ingest.errors import IngestError

OAI = "{http://www.openarchives.org/OAI/2.0/}"
# The protocol sends its errors with 200, but some repositories use these.
ERROR_STATUSES = (400, 422)
PAYLOAD_ROOTS = ("{*}dc", "{*}mods", "{*}record", "{*}dpla")


class ExpiredToken(IngestError):
    pass


class Oai(Driver):
    def __init__(self, args: Section, metadata: Section) -> None:
        super().__init__(args, metadata)
        self.url = args.url("collection_url")
        self.paths = {name: xml_path(rule) for name, rule in self.field_settings.items()}
        self.query = {"verb": "ListRecords", "metadataPrefix": args.get("metadata_prefix", str)}
        if identifier := metadata.get("identifier", str, ""):
            self.query |= {"verb": "GetRecord", "identifier": identifier}
        elif "set" in args:
            self.query["set"] = args.get("set", str)
        self.is_preview = bool(identifier)
        self.is_incremental = not args.get("full_harvest", bool, False)

    def fetch(self, visit: Visit) -> Iterator[Item]:
        query, pages = self.query | ({"from": str(visit.since)} if visit.since else {}), Pages()
        count = promised = 0
        while True:
            url = f"{self.url}{'&' if '?' in self.url else '?'}{urlencode(query)}"
            try:
                root = visit.client.get(url, parse_answer, statuses=ERROR_STATUSES)
            except ExpiredToken as error:
                raise ExpiredToken(f"{url} answered badResumptionToken: {error}") from None
            if root.find(f"{OAI}error") is not None and count < promised:
                raise IngestError(
                    f"{url} answered noRecordsMatch after {count:,} of {promised:,} records."
                )
            sizes = root.xpath("*/*/@completeListSize")
            promised = int(sizes[0]) if sizes and sizes[0].isdecimal() else promised
            for record in root.iterfind(f"*/{OAI}record"):
                count += 1
                key = record.findtext(f"{OAI}header/{OAI}identifier", "").strip()
                is_deleted = record.find(f"{OAI}header[@status='deleted']") is not None
                yield Item(None if is_deleted else xml_text(record), key)
            if not (token := root.findtext(f"*/{OAI}resumptionToken", "").strip()):
                return
            pages.note(url, token, "a resumption token")
            query = {"verb": "ListRecords", "resumptionToken": token}

    def read(self, body: str) -> dict[str, Any]:
        record = parse_xml(body.encode())
        fields = {name: list(map(node_text, path(record))) for name, path in self.paths.items()}
        if "id" not in self.paths:
            fields["id"] = [record.findtext(f"{OAI}header/{OAI}identifier", "")]
        metadata = record.find(f"{OAI}metadata")
        if metadata is not None:
            fields |= payload_fields(metadata)
        trimmed = {
            name: [v for value in values if (v := value.strip())] for name, values in fields.items()
        }
        return {name: values for name, values in trimmed.items() if values}


def parse_answer(body: bytes) -> Any:
    root = parse_xml(body)
    error = root.find(f"{OAI}error")
    if error is None:
        if root.find(f"{OAI}ListRecords") is None and root.find(f"{OAI}GetRecord") is None:
            raise BadDocument("is not an OAI-PMH list of records")
    elif error.get("code") == "badResumptionToken":
        raise ExpiredToken((error.text or "").strip())
    elif error.get("code") != "noRecordsMatch":
        raise BadDocument(f"answered {error.get('code')}: {(error.text or '').strip(' .')}")
    return root


def payload_fields(metadata: Any) -> dict[str, list[str]]:
    """Return every leaf below the payload's root, keyed by the names that lead to it."""
    root = next(metadata.iterdescendants(*PAYLOAD_ROOTS), metadata.find("*"))
    if root is None:
        return {}
    if root.find("{*}datafield") is not None or root.find("{*}leader") is not None:
        leader, fields = marc_fields(root)
        return {"leader": [leader], **flattened(fields)}
    leaves: dict[str, list[str]] = defaultdict(list)

    def collect(parent: Any, prefix: str) -> None:
        for child in parent.iterchildren("*"):
            key = prefix + local_name(child)
            if len(child) and not (child.text or "").strip():
                collect(child, key + "_")
            else:  # Markup inside a text is part of that text.
                leaves[key].append("".join(child.itertext()) if len(child) else child.text or "")

    collect(root, "")
    return {key: values for key, values in leaves.items() if any(map(str.strip, values))}
