"""What a file's name says about it."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Literal

Kind = Literal["full", "update", "undated"]

# Browsers put " (1)" before, between or after the extensions.
DATED = re.compile(
    r"hathi_(full|upd)_([0-9]{8})(?: ?\([0-9]+\)|\.txt|\.tsv|\.csv|\.gz)*", re.IGNORECASE
)


@dataclass(frozen=True)
class Name:
    text: str

    def __str__(self) -> str:
        return self.text

    @cached_property
    def date(self) -> date | None:
        match = DATED.fullmatch(self.text)
        try:
            return date.fromisoformat(match[2]) if match else None
        except ValueError:
            return None

    @property
    def kind(self) -> Kind:
        if not self.date:
            return "undated"
        return "full" if self.text.lower().startswith("hathi_full") else "update"

    @property
    def is_in_future(self) -> bool:
        """Tomorrow is allowed, since it is already today in some time zone."""
        return bool(self.date and self.date > date.today() + timedelta(1))

    @property
    def order(self) -> int:
        """Rises with the date, and on one date puts the full file first. 0 if undated."""
        return int(f"{self.date:%Y%m%d}{int(self.kind == 'update')}") if self.date else 0

    @property
    def identity(self) -> int | str:
        """The same for every copy of one published file, however it was saved."""
        return self.order or self.text
