"""The rules that turn an identifier field into its normal values, in order and each once.

Any change to the code of this file makes the next run recompute every stored identifier.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import mul

from stdnum import issn

# In each piece between separators, the first run of seven or more digits and hyphens.
NUMBER = re.compile(r"([0-9][0-9-]{6,}[xX]?)[^\s,;|]*")
OCLC = re.compile(r"(?:\(ocolc\))?\s*(?:ocm|ocn|on)?\s*0*([1-9][0-9]*)", re.IGNORECASE)
HYPHENATED_LCCN = re.compile(r"([a-zA-Z]*)([0-9]*)-0*([0-9]{1,6})")
VALID_LCCN = re.compile(r"(?:[a-zA-Z]{0,3}|[a-zA-Z]{0,2}[0-9]{2})[0-9]{8}")
DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


def isbns(field: str) -> list[str]:
    """Return each ISBN in its 13- and its 10-character form.

    >>> isbns("0405047223 (v.2)")
    ['9780405047220', '0405047223']
    """
    return distinct([form for number in numbers(field) for form in isbn_forms(number)])


def isbn_forms(number: str) -> list[str]:
    if len(number) == 13:
        return [number, isbn10(number[3:12])] if number[:3] == "978" else [number]
    if len(number) in (9, 10):
        padded = number.zfill(10)
        if isbn10(padded[:9]) == padded:
            return [isbn13("978" + padded[:9]), padded]
    return [number] if len(number) == 10 else []


# With stdnum's check digits, `isbns` takes nearly twice as long. A test holds ours to its answers.
@lru_cache(maxsize=16)  # A field often has both forms of one number.
def isbn10(stem: str) -> str:
    return stem + "0123456789X"[weighted_sum(stem, range(1, 10)) % 11]


def isbn13(stem: str) -> str:
    return stem + str(-weighted_sum(stem, (1, 3) * 6) % 10)


def weighted_sum(digits: str, weights: Iterable[int]) -> int:
    return sum(map(mul, digits.encode().translate(DIGIT_VALUES), weights))


@lru_cache(maxsize=1 << 17)  # A serial's many volumes repeat its field.
def issns(field: str) -> list[str]:
    """Return the valid ISSNs, without hyphens.

    >>> issns("0134-045x (Print),0134-045X")
    ['0134045X']
    """
    return distinct(
        n for n in numbers(field) if len(n) == 8 and issn.calc_check_digit(n[:7]) == n[7]
    )


def lccns(field: str) -> list[str]:
    """Return each LCCN as written, and then in its normal form if it has one.

    >>> lccns("sn 84-1122//r87,4-32453")
    ['sn 84-1122//r87', 'sn84001122', '4-32453', '04032453']
    """
    return distinct([form for item in items(field) for form in (item, normal_lccn(item) or item)])


def normal_lccn(item: str) -> str | None:
    number = "".join(item.split()).removeprefix("http://lccn.loc.gov/").partition("/")[0]
    if parts := HYPHENATED_LCCN.fullmatch(number):
        prefix, year, serial = parts.groups()
        number = prefix + (year and year.zfill(2)) + serial.zfill(6)
    return number if VALID_LCCN.fullmatch(number) else None


def oclc_numbers(field: str) -> list[str]:
    """Return the OCLC numbers, without prefixes or leading zeros.

    >>> oclc_numbers("217097625,(OCoLC)ocm00000252,0,n/a")
    ['217097625', '252']
    """
    return distinct([match[1] for item in items(field) if (match := OCLC.fullmatch(item))])


def items(field: str) -> list[str]:
    """Return the parts between commas, as written.

    >>> items("GLAD67115051-B, .b136904981,")
    ['GLAD67115051-B', '.b136904981']
    """
    return distinct(filter(None, map(str.strip, field.split(","))))


def numbers(field: str) -> list[str]:
    return [number.replace("-", "").upper() for number in NUMBER.findall(field)]


def distinct(values: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(values))


@dataclass(frozen=True)
class Rule:
    values: Callable[[str], list[str]]
    # Matches only fields that `values` would leave as they are, so that most never reach Python.
    settled: str = ""


RULES = {
    "source_bib_num": Rule(items, settled="[!-+.-~-]*"),
    "oclc_num": Rule(oclc_numbers, settled="([1-9][0-9]*)?"),
    "isbn": Rule(isbns),
    "issn": Rule(issns),
    "lccn": Rule(lccns, settled="[a-z0-9]*"),
}
