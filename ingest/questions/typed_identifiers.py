"""Read identifiers as people and library systems write them. `lookup` and `match` both use this."""

import re
from collections.abc import Callable

from ingest.hathifiles.identifiers import rules
from ingest.hathifiles.identifiers.rules import Rule

PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\xa0\u202f\t", " ")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff", "")
    | {digit: str(int(digit)) for digit in filter(str.isdecimal, map(chr, range(128, 0x10000)))}
)
# $z is a number that is cancelled, or that belongs to another edition.
SUBFIELD = re.compile(r"[$|\u2021\u01c2](?:z(?=[\s(0-9])[^$|\u2021\u01c2;]*|a(?=[\s(0-9])|a(?=oc))")
SEPARATOR = re.compile(r"[;|\r\n\"]")
ZERO_DECIMALS = re.compile(r"^(\d+)\.00?$")
# What people put for "none", and numbers that unrelated books share for the same reason.
NOTHING = r"(?i)^[\s\pP]*(0+|n/?a|none|null|unknown|no( \w+)*)?[\s\pP]*$"
STEMS = "|".join([*(digit * 9 for digit in "0123456789"), "012345678", "123456789"])
PLACEHOLDERS = {
    "oclc": "^0$",
    "isbn": f"^(97[89])?({STEMS}).$",
    "issn": "^(0000000|9999999|1234567).$",
    "lccn": "^0+$",
}

OCLC_MARK = (
    r"(?:\((?:ocolc(?:-m)?|oclc|ocm|ocn)\)|\S*worldcat\.org/(?:\S*/)?(?:oclc|title)/"
    r"|\b(?:ocolc|oclc(?: ?(?:no\b\.?|number))?|ocl7|ocm|ocn|on(?=\d{8})))[\s:#]*"
)
OCLC_PARTS = re.compile(
    # Old records follow an eight-digit number with the date of their entry.
    rf"(?:(?:{OCLC_MARK})+(?:on)?(?P<marked>\d+)(?:(?<=\d{{8}}) [6-9]\d[01]\d[0-3]\d\b)?"
    r"|(?P<bare>\d+))(?![\w-]|\.\d)"
    r"|(?P<foreign>\([a-z][\w:-]*\)\s*[^\s,(]+)"
    r"|\([^)]*\)|[a-z]+\.\s*\d+|\w[\w.-]*",
    re.IGNORECASE,
)
SPACED_ISBN = re.compile(r"\b(?:97[89][ .-]?)?\d(?:[ .-]?\d){8}[ .-]?[\dxX]\b")
SPACED_ISSN = re.compile(r"(?<![\d-])(\d{4})\s*[ -]\s*(\d{3}[\dxX])\b")
LCCN_TRIMMINGS = re.compile(
    r"(?i)^\W*(?:\(?dlc\)|lccn\b|\S*lccn\.loc\.gov/)?[\s:#\[(]*|[\s#.\])]+$"
)


def cleaned(text: str) -> str:
    """Undo what spreadsheets and exports do to any kind of number. Commas separate the items."""
    text = SUBFIELD.sub(",", text.translate(PLAIN))
    return ZERO_DECIMALS.sub(r"\1", SEPARATOR.sub(",", text).strip(" ,='"))


def oclc_numbers(text: str, *, only_marked: bool = False) -> list[str]:
    """A bare number beside another agency's is a local one.

    >>> oclc_numbers("1042/ocm00001356 (v.2)"), oclc_numbers("1356; (DLC) 17; (OCoLC)ocl70001042")
    (['1042', '1356'], ['1042'])
    """
    parts = OCLC_PARTS.findall(cleaned(text))
    only_marked = only_marked or any(foreign for _, _, foreign in parts)
    numbers = (marked or ("" if only_marked else bare) for marked, bare, _ in parts)
    return rules.distinct(filter(None, (number.lstrip("0") for number in numbers)))


def marked_oclc_numbers(text: str) -> list[str]:
    return oclc_numbers(text, only_marked=True)


def isbns(text: str) -> list[str]:
    return rules.isbns(SPACED_ISBN.sub(lambda found: re.sub("[ .]", "", found[0]), cleaned(text)))


def issns(text: str) -> list[str]:
    return rules.issns(SPACED_ISSN.sub(r"\1\2", SPACED_ISBN.sub("", cleaned(text))))


def lccns(text: str) -> list[str]:
    """As written, since the tables keep that form too, and in normal form."""
    found = []
    for item in rules.items(cleaned(text)):
        trimmed = LCCN_TRIMMINGS.sub("", item)
        normal = rules.normal_lccn(trimmed.lower().replace("#", " "))
        if normal or re.search(r"\d{5}|\d-\d", item):
            found += [item, trimmed, normal or item]
    return rules.distinct(found)


def with_lost_zeros(read: Callable[[str], list[str]], length: int) -> Callable[[str], list[str]]:
    """Put back the one or two leading zeros that a spreadsheet drops from a lone number."""
    short = re.compile(rf"\d{{{length - 3},{length - 2}}}[\dxX]")
    return lambda text: read(x.zfill(length) if short.fullmatch(x := cleaned(text)) else text)


def labelled(label: str, read: Callable[[str], list[str]]) -> Callable[[str], list[str]]:
    after_label = re.compile(rf"(?<!invalid )(?:{label})(?:-1[03]\b)?[\s:#]*([^;|,]+)", re.I)
    return lambda text: read(",".join(after_label.findall(text)))


# By kind, in the order in which `match` tries them. Each is also the end of its table's name.
READERS: dict[str, Callable[[str], list[str]]] = {
    "oclc": oclc_numbers,
    "isbn": isbns,
    "issn": issns,
    "lccn": lccns,
}
# For a column of one kind alone. In any other, a short number need not have lost its zeros.
OWN_COLUMN = {
    "oclc": Rule(oclc_numbers, settled="([1-9][0-9]*(,[1-9][0-9]*)*)?"),
    "isbn": Rule(with_lost_zeros(isbns, 10)),
    "issn": Rule(with_lost_zeros(issns, 8)),
    "lccn": Rule(with_lost_zeros(lccns, 8), settled="([a-z]{0,3}([0-9]{2})?[0-9]{8})?"),
}
ISBN_OR_ISSN_COLUMN = {"isbn": Rule(isbns), "issn": Rule(issns)}
# For a column that mixes agencies, such as MARC 035.
MIXED_COLUMN = {
    "oclc": Rule(marked_oclc_numbers),
    "isbn": Rule(labelled(r"\bisbn", isbns)),
    "issn": Rule(labelled(r"\bissn", issns)),
    "lccn": Rule(labelled(r"\blccn", lccns)),
}
