"""Read MARC 21 records, binary or MARCXML, one at a time, keeping a short row of each."""

import codecs
import re
from pathlib import Path
from typing import Any
from xml.sax import SAXException

from ingest.errors import IngestError

HEADER = ["001", "title", "035", "020", "022", "010", "author", "year"]


def start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100).removeprefix(codecs.BOM_UTF8).lstrip()


def is_marc(path: Path) -> bool:
    """By its name, by an XML tag, or by a leader and the start of its directory."""
    start = re.match(rb"<[?!a-zA-Z]|\d{5}[a-z ]{2}.{5}\d{5}.{7}\d{12}", start_of(path))
    return bool(start) or path.suffix.lower() in (".mrc", ".marc")


def read_records(path: Path) -> tuple[list[list[Any]], set[int]]:
    """Return a header and a row for each record, and the indexes of the unreadable ones."""
    import pymarc

    rows: list[list[Any]] = [HEADER]
    broken = set()

    def keep(record: Any) -> None:
        if record:  # The end of a wrapper's own `record`, as in OAI-PMH, comes as None.
            rows.append(row_of(record))

    def failure(cause: object) -> IngestError:
        return IngestError(
            f"{path} cannot be read as MARC at record {len(rows):,} ({cause}). Export it again."
        )

    with path.open("rb") as file:
        if start_of(path).startswith(b"<"):
            try:
                pymarc.map_xml(keep, file)
            except (SAXException, pymarc.PymarcException, KeyError) as error:
                raise failure(error) from error
        else:
            reader = pymarc.MARCReader(file, hide_utf8_warnings=True, utf8_handling="replace")
            for record in reader:
                if isinstance(reader.current_exception, pymarc.FatalReaderError):
                    if not (reader.current_chunk + file.read(1000)).strip(b"\r\n \x1a"):
                        break  # Only a line end follows the last record.
                    raise failure(reader.current_exception)
                if record is None:
                    broken.add(len(rows))
                rows.append([""] * len(HEADER) if record is None else row_of(record))
    if len(rows) == 1:
        raise failure("it has no MARC record")
    return rows, broken


def row_of(record: Any) -> list[str]:
    def control(tag: str, place: slice = slice(None)) -> str:
        return str(record[tag].data or "")[place].strip() if tag in record else ""

    def values(tag: str, *codes: str) -> list[str]:
        fields = record.get_fields(tag)
        return [value.strip() for field in fields for value in field.get_subfields(*codes or "a")]

    # 019 has the numbers of the records that OCLC merged into this one.
    own = [control("001")] if control("003").lower() == "ocolc" else []
    numbers = values("035") + [f"(OCoLC){number}" for number in own + values("019")]
    title = " ".join(values("245", "a", "b", "n", "p")).rstrip(" /:;")
    lists = [numbers, values("020"), values("022"), values("010")]
    author = " ".join(values("100") or values("110", "a", "b") or values("111"))
    year = [*values("260", "c"), *values("264", "c"), control("008", slice(7, 11))][0]
    return [control("001"), title, *("; ".join(found) for found in lists), author, year]
