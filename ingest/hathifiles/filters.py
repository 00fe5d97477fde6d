"""Turn the options that narrow a set of volumes into a condition on the columns of hf."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

CODE_COLUMNS = {
    "rights": "rights_code",
    "provider": "content_provider_code",
    "collection": "collection_code",
    "language": "lang_code",
    "bib_fmt": "bib_fmt",
}
UNKNOWN_YEAR = 9999


@dataclass(frozen=True)
class Filters:
    codes: Mapping[str, Sequence[str]] = field(default_factory=dict)  # By column.
    years: tuple[int, int] | None = None
    only_open: bool = False

    def __bool__(self) -> bool:
        return bool(self.codes or self.years or self.only_open)

    def condition(self, table: str) -> tuple[str, list[Any]]:
        conditions, parameters = ["true"], list[Any]()
        for column, codes in self.codes.items():
            # Codes are all in upper or all in lower case, and this form keeps a server's index.
            forms = [form for code in codes for form in (code, code.lower(), code.upper())]
            conditions.append(f"{table}.{column} in ({', '.join('?' * len(forms))})")
            parameters += forms
        if self.years:
            conditions.append(f"{table}.rights_date_used between ? and ?")
            parameters += self.years
        if self.only_open:
            conditions.append(f"{table}.access")
        return " and ".join(conditions), parameters


def years(text: str) -> tuple[int, int]:
    first, dash, last = text.partition("-")
    span = int(first or 0), int(last or UNKNOWN_YEAR - 1) if dash else int(first)
    if span[0] > span[1]:
        raise ValueError("the first year is after the last")
    return span
