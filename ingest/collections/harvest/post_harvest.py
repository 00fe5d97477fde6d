"""The catalog's `post_harvest` steps. Each turns a stream of records into another."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ingest.collections.harvest.client import Client, Gone
from ingest.collections.harvest.documents import as_list, parse_html, parse_xml
from ingest.collections.harvest.marc import flattened, marc_fields
from ingest.collections.harvest.spool import LOOKUP, Spool
from ingest.collections.notices import FAILED, Notice
from ingest.errors import IngestError


@dataclass(frozen=True)
class Record:
    id: str
    fields: dict[str, Any]
    raw_digests: tuple[str, ...]
    body: str = ""


@dataclass(frozen=True)
class Tools:
    spool: Spool
    client: Client | None  # None when no request may be made.
    note: Callable[[str, str], None]  # Takes a problem, and the record that has it.
    failures: list[Notice]


def add_thumbnails(records: Iterable[Record], tools: Tools) -> Iterator[Record]:
    """Copy the thumbnail that each record's page names. A record without one is kept."""

    def look_up(client: Client, url: str) -> str:
        found = client.outcome(lambda: client.get(url, thumbnail_url))
        if isinstance(found, Gone):
            return ""
        if isinstance(found, IngestError):
            tools.failures.append(Notice.of(FAILED, url, found))
            return tools.spool.find(LOOKUP, url, "held") or ""
        return found

    def with_thumbnail(record: Record) -> Record:
        url = str(record.fields.get("Record URL", "")).strip()
        thumbnail = tools.spool.find(LOOKUP, url)
        if thumbnail is None and url and tools.client:
            thumbnail = look_up(tools.client, url)
            tools.spool.add(LOOKUP, url, thumbnail)
        return (
            replace(record, fields=record.fields | {"thumbnail": thumbnail})
            if thumbnail
            else record
        )

    for record in (tools.client.each if tools.client else map)(with_thumbnail, records):
        if "thumbnail" not in record.fields:
            tools.note("no thumbnail", record.id)
        yield record


def thumbnail_url(page: bytes) -> str:
    script = parse_html(page).findtext(".//script[@type='application/ld+json']")
    try:
        found = json.loads(script or "", strict=False)["thumbnailUrl"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
    return str(found[0] if isinstance(found, list) and found else found or "")


def merge_records(records: Iterable[Record], tools: Tools) -> Iterator[Record]:
    """Join the Arabic and English records that share a shelf mark. The first one's id stands."""
    merged: dict[object, Record] = {}
    for record in records:
        shelf_marks = as_list(record.fields.get("location_shelfLocator"))
        key = str(shelf_marks[0]) if shelf_marks else object()
        if first := merged.get(key):
            for name, value in record.fields.items():
                if name != "id" and value is not None:
                    first.fields[name] = as_list(first.fields.get(name)) + as_list(value)
            merged[key] = replace(first, raw_digests=first.raw_digests + record.raw_digests)
        else:
            merged[key] = replace(record, body="")
    return iter(merged.values())


def split_marc_serials(records: Iterable[Record], tools: Tools) -> Iterator[Record]:
    """Give each volume (field 974) a record of its own, whose id is its htid."""
    for record in records:
        if not record.body.startswith("<"):
            raise IngestError("split_marc_serials needs MARC records, and this driver gives none.")
        root = parse_xml(record.body.encode())
        datafield = root.find(".//{*}datafield")
        fields = [] if datafield is None else marc_fields(datafield.getparent())[1]
        volumes = [flattened([field]) for field in fields if field.tag == "974"]
        shared = {
            name: value for name, value in record.fields.items() if not name.startswith("974_")
        }
        for number, volume in enumerate(volumes, 1):
            htid = volume.get("974_u", [f"{record.id}-{number}"])[0]
            yield Record(htid, shared | volume | {"id": htid}, record.raw_digests)
        if not volumes:
            tools.note("no volume to split off", record.id)
            yield record


STEPS: dict[str, Callable[[Iterable[Record], Tools], Iterator[Record]]] = {
    "add_thumbnails": add_thumbnails,
    "merge_records": merge_records,
    "split_marc_serials": split_marc_serials,
}
