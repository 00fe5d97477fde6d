"""HathiTrust: a collection's MARC records from its catalogue, or volumes from our own hf."""

import csv
import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

import pyarrow as pa

from ingest.collections.harvest.documents import BadDocument, json_text, parse_xml, xml_text
from ingest.collections.harvest.drivers.base import Driver
from ingest.collections.harvest.drivers.paging import filled
from ingest.collections.harvest.drivers.tables import Table, not_a_page
from ingest.collections.harvest.drivers.visit import Item, Visit
from ingest.collections.harvest.marc import flattened, marc_fields
from ingest.collections.settings import Section
from ingest.engines import connect
from ingest.engines.results import stream, stream_among
from ingest.errors import IngestError
from ingest.hathifiles.filters import CODE_COLUMNS, Filters, years

VOLUMES = (
    "select hf.*, open_in, volume_url, record_url from hf inner join hf_access using (htid) where"
)


def hathi_trust(args: Section, metadata: Section) -> Driver:
    is_local = any(key in args for key in ("htids", "record_numbers", "filter"))
    return (OwnTables if is_local else Catalogue)(args, metadata)


class Catalogue(Driver):
    def __init__(self, args: Section, metadata: Section) -> None:
        super().__init__(args, metadata)
        self.url, self.column = args.url("collection_url"), args.get("object_path", str)
        self.record_url = metadata.url("catalog_url", "id")
        self.id_field = "001"  # DLME's catalogs say `leader`, which is no identifier.

    def fetch(self, visit: Visit) -> Iterator[Item]:
        listing = visit.page(self.url, not_a_page)
        table = Table(visit, self.url, "utf-8-sig", delimiter="\t", quoting=csv.QUOTE_NONE)
        numbers = [row.get(self.column, "").strip() for row in table.rows(listing, self.column)]
        if not all(numbers):
            visit.doubt(self.url, f"{self.url} has a row without {self.column}.")
        urls = [self.url_of(number) for number in numbers if number]
        visit.failed_keys.update(map(self.url_of, visit.failed_ids))
        return visit.items(urls, lambda url: visit.client.get(url, first_record))

    def url_of(self, record_number: str) -> str:
        return filled(self.record_url, id=quote(record_number, safe=""))

    def read(self, body: str) -> dict[str, Any]:
        leader, fields = marc_fields(parse_xml(body.encode()))
        return {"leader": leader, **flattened(fields)}


def first_record(body: bytes) -> str:
    record = next(parse_xml(body).iter("{*}record"), None)
    if record is None:
        raise BadDocument("holds no MARC record")
    return xml_text(record)


class OwnTables(Driver):
    """One record per volume, with the columns of hf and its links."""

    def __init__(self, args: Section, metadata: Section) -> None:
        super().__init__(args, metadata)
        self.id_field, numbers = "htid", args.texts("record_numbers")
        if not all(number.isdecimal() for number in numbers):
            raise args.mistake("record_numbers", "must be a list of numbers")
        self.wanted: dict[str, list[Any]] = {
            "htid": args.texts("htids"),
            "bib_num": list(map(int, numbers)),
        }
        given = args.section("filter")
        given.refuse_other_keys(*CODE_COLUMNS, "years", "open")
        try:
            span = years(given.get("years", str)) if "years" in given else None
        except ValueError:
            raise given.mistake("years", "must be like 1700-1799") from None
        codes = {
            column: given.texts(key) for key, column in CODE_COLUMNS.items() if given.texts(key)
        }
        self.filters = Filters(codes, span, given.get("open", bool, False))
        if bool(self.filters) == any(self.wanted.values()):
            raise args.mistake(
                "filter", "or else htids and record_numbers must be given, but not both"
            )

    def fetch(self, visit: Visit) -> Iterator[Item]:
        with connect(visit.target, write=False) as database:
            if "hf_access" not in database.relations():
                raise IngestError(f"{database.label} has no hf yet. Run `hathifiles update`.")
            batches = []
            if self.filters:
                condition, parameters = self.filters.condition("hf")
                batches = stream(database, f"{VOLUMES} {condition} order by htid", parameters, 5000)
            for column, values in self.wanted.items():
                if values:
                    found = stream_among(
                        database, f"{VOLUMES} hf.{column} in", pa.array(values).unique()
                    ).read_all()
                    present = set(found[column].to_pylist())
                    for value in (x for x in values if x not in present):
                        visit.fail(str(value), f"hf has no {column} {value}.")
                    batches += found.sort_by("htid").to_batches()
            for batch in batches:
                yield from (Item(json_text(volume)) for volume in batch.to_pylist())

    def read(self, body: str) -> dict[str, Any]:
        return {name: value for name, value in json.loads(body).items() if value not in ("", None)}

    def required_fields(self) -> list[str]:
        return []
