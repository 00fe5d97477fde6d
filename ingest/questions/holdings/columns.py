"""Find a holdings file's header, and its columns of identifiers, enumerations and titles."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ingest.errors import IngestError
from ingest.hathifiles.folding import fold
from ingest.hathifiles.identifiers.rules import Rule
from ingest.questions.typed_identifiers import (
    ISBN_OR_ISSN_COLUMN,
    MIXED_COLUMN,
    OCLC_PARTS,
    OWN_COLUMN,
    marked_oclc_numbers,
)

ROWS_SEARCHED = 30
ROWS_SAMPLED = 1000
# Headings are compared in lower case, with only their letters and digits.
BEFORE = (
    "(?:bib|biblio|biblioitems|title|instance|marc|print|online|electronic|linking|normali[sz]ed"
    "|valid|primary|other|current|[epl]){0,2}"
)
AFTER = (
    "(?:control|accession|record|card|catalog|system)*(?:numbers?|nums?|nos?|nr|ids?|s)?"
    "(?:print|online|electronic|normali[sz]ed|valid|bib|biblio|bibliographic|[el])?(?:[0-9]{0,3}a?z?)"
)
MIXED = "mixed"
HEADINGS = {
    "oclc": "oclc|ocn|ocolc|worldcat",
    "isbn": "isbn|020a?",
    "issn": "issn|022a?",
    "isbn or issn": "isbn(?:or)?issn|issn(?:or)?isbn|isn|isxn|standard|(?:print|online)identifier",
    "lccn": "lccn|(?:lc|loc|libraryofcongress)(?:control|card|catalogcard)|010a?",
    MIXED: "035|001|network|originalnetwork|system|control|(?:resource)?identifier",
}
# The first group that a file has is used, with its columns joined.
ENUMERATION_HEADINGS = (
    "(?:items?|serial)?enum(?:eration)?(?:and)?c(?:h)?ron(?:ology)?|952h",
    "(?:items?|monograph)?(?:vol(?:ume)?s?(?:no|number|info|issue|statement)?|enum(?:eration)?"
    "|chron(?:ology)?)",
    "(?:item)?description|(?:summary|textual)holdings?|holdings?statement|866a?",
    "enum(?:eration)?[ab]|chron(?:ology)?i",
)
BOOK_HEADINGS = {
    "title": "(?:bib|biblio|instance|book|main|full|short|publication|marc)?title"
    "(?:proper|statement|complete|normali[sz]ed)?(?:245a?b?)?|245a?b?|titel|titre|titulo",
    "author": "(?:bib|biblio|main|first|primary|marc)?(?:authors?|creators?|contributors?)(?:name)?"
    "(?:100a?)?|100a?|mainentry|autor|auteur",
    "year": "(?:pub|publication|published|publishing|imprint|copyright)?(?:year|date)1?"
    "(?:of)?(?:pub|publication|published)?|published|26[04]c|datemonographpublishedprint",
}


@dataclass(frozen=True)
class Column:
    place: int
    rule: Rule
    is_mixed: bool = False  # Then it is no fault that a cell has no identifier of this kind.


@dataclass(frozen=True)
class Layout:
    header: int | None  # The index of the header row.
    headings: list[str]
    columns: dict[str, list[Column]]  # By kind of identifier.
    enumeration: list[int]
    book: dict[str, int]  # The places of the title, author and year, if rows are matched by those.

    @property
    def first_row(self) -> int:
        return 0 if self.header is None else self.header + 1

    def name(self, place: int) -> str:
        heading = self.headings[place] if place < len(self.headings) else ""
        return f"column {place + 1}" + (f" {heading!r}" if heading else "")


def find_layout(
    rows: Sequence[Sequence[Any]],
    chosen: Mapping[str, Sequence[str]],
    enumeration: Sequence[str],
    book: Mapping[str, str] | None = None,
) -> Layout:
    """`chosen` gives headings or column numbers by kind. If it gives any, only those are used.

    `book` gives those of the title, author and year. It is None if rows are not matched by title.
    """
    start = [[str(cell).strip() for cell in row] for row in rows[:ROWS_SEARCHED]]
    width = max(map(len, start), default=0)
    choices = [*(x for picks in chosen.values() for x in picks), *enumeration]
    header = find_header(start, [*choices, *(book or {}).values()], by_title=book is not None)
    headings = [] if header is None else start[header]
    places = {kind: [place(x, headings, width) for x in picks] for kind, picks in chosen.items()}
    if header is None and places:
        cells = [c for i, c in enumerate(start[0]) if any(i in found for found in places.values())]
        if cells and all(cell and not re.search("[0-9]{3}", cell) for cell in cells):
            header, headings = 0, start[0]

    sample = rows[0 if header is None else header + 1 :][:ROWS_SAMPLED]
    roles = dict(enumerate(map(role_of, headings)))
    if not (places or any(roles.values())):
        places = {"oclc": marked_columns(sample, width)}
    columns: dict[str, list[Column]] = {}
    for kind in OWN_COLUMN:
        found = (
            places.get(kind, [])
            if places
            else [i for i in roles if holds(roles[i], kind, i, sample)]
        )
        if found:
            columns[kind] = [column(kind, i, roles.get(i), sample) for i in found]
    if not columns and book is None:
        raise IngestError(
            "found no column headed OCLC, ISBN, ISSN or LCCN."
            " Name one by its heading or its number, as in --oclc 1, or add --by-title."
        )
    named = [place(choice, headings, width) for choice in enumeration]
    parts = {} if book is None else book_columns(book, headings, width)
    return Layout(header, headings, columns, named or enumeration_columns(headings), parts)


def book_columns(chosen: Mapping[str, str], headings: Sequence[str], width: int) -> dict[str, int]:
    places = {}
    for part in BOOK_HEADINGS:
        found = [index for index, heading in enumerate(headings) if part_of(heading) == part]
        if part in chosen:
            places[part] = place(chosen[part], headings, width)
        elif found:  # A bare `Date` may be that of a loan or a purchase.
            places[part] = min(found, key=lambda index: plain(headings[index]) == "date")
    if "title" not in places:
        raise IngestError(
            "found no column headed Title. Name one by its heading or its number, as in --title 1."
        )
    return places


def part_of(heading: str) -> str | None:
    text = re.sub("[^a-z0-9]", "", fold(heading[:50]))
    return next((part for part, form in BOOK_HEADINGS.items() if re.fullmatch(form, text)), None)


def find_header(start: list[list[str]], choices: Sequence[str], *, by_title: bool) -> int | None:
    names = {choice.lower() for choice in choices if not choice.isdecimal()}
    for index, row in enumerate(start):
        is_known = any(map(role_of, row)) or (by_title and "title" in map(part_of, row))
        is_header = names & {cell.lower() for cell in row} if names else is_known
        if is_header and not any(looks_like_data(above, row) for above in start[:index]):
            return index
    return None


def looks_like_data(above: Sequence[str], header: Sequence[str]) -> bool:
    """A title above a header fills fewer cells than the header does."""
    filled = sum(map(bool, above))
    return filled >= sum(map(bool, header)) and (
        filled > 1 or bool(re.match(r"\W*[0-9]", "".join(above)))
    )


def plain(heading: str) -> str:
    is_data = len(heading) >= 50 or re.search(r"[0-9][.,][0-9]", heading)
    text = "" if is_data else re.sub("[^a-z0-9]", "", heading.lower())
    # A cell that ends in a number of its own, such as "OCLC 252", is data too.
    return "" if re.search(r"[a-z](?!(?:0[0-3][0-259]|1[03]|866)$)[0-9]{2,}$", text) else text


def role_of(heading: str) -> str | None:
    text = plain(heading)
    for role in "isbn or issn", *HEADINGS:
        if re.fullmatch(f"{BEFORE}(?:{HEADINGS[role]}){AFTER}", text):
            return role
    return None


def cells_of(place: int, sample: Sequence[Sequence[Any]]) -> list[str]:
    return [str(row[place]) for row in sample if place < len(row) and row[place] != ""]


def holds(role: str | None, kind: str, place: int, sample: Sequence[Sequence[Any]]) -> bool:
    if role == MIXED:
        return kind == "oclc" or any(kind in cell.lower() for cell in cells_of(place, sample))
    return kind in (role or "").split()


def column(kind: str, place: int, role: str | None, sample: Sequence[Sequence[Any]]) -> Column:
    if kind == "oclc" and role != "oclc":
        parts = (part for cell in cells_of(place, sample) for part in OCLC_PARTS.findall(cell))
        role = MIXED if any(foreign for _, _, foreign in parts) else role
    if role == MIXED:
        return Column(place, MIXED_COLUMN[kind], is_mixed=True)
    if role == "isbn or issn" and kind in ISBN_OR_ISSN_COLUMN:
        return Column(place, ISBN_OR_ISSN_COLUMN[kind])
    return Column(place, OWN_COLUMN[kind])


def enumeration_columns(headings: Sequence[str]) -> list[int]:
    for pattern in ENUMERATION_HEADINGS:
        if found := [i for i, text in enumerate(headings) if re.fullmatch(pattern, plain(text))]:
            return found
    return []


def place(choice: str, headings: Sequence[str], width: int) -> int:
    lowered = [heading.lower() for heading in headings]
    if choice.lower() in lowered:
        return lowered.index(choice.lower())
    if choice.isdecimal() and 1 <= int(choice) <= width:
        return int(choice) - 1
    raise IngestError(
        f"there is no column {choice!r}. Give a heading, or a number from 1 to {width}."
    )


def marked_columns(sample: Sequence[Sequence[Any]], width: int) -> list[int]:
    """With no known heading, only OCLC numbers announce themselves."""
    for index in range(width):
        cells = cells_of(index, sample)
        if sum(bool(marked_oclc_numbers(cell)) for cell in cells) > len(cells) / 2:
            return [index]
    return []
