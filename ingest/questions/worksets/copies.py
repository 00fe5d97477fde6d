"""Say which of a record's descriptions name the same volume."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence

from ingest.questions.enumerations.reading import Piece, read


def volume_numbers(descriptions: Sequence[str]) -> list[int]:
    """Return one number for each. In doubt they differ, so that no volume is lost."""
    keys = [key_of(text) for text in descriptions]
    dated: dict[Hashable, set[Hashable]] = defaultdict(set)
    for key in keys:
        if isinstance(key, Piece) and key.levels and key.months and not key.has_named_months:
            dated[key._replace(months=(), is_split_year=False)].add(key)
    # `v.1` is `v.1 1921`, unless there is a `v.1 1950` too.
    same = {undated: found.pop() for undated, found in dated.items() if len(found) == 1}
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(same.get(key, key), len(numbers)) for key in keys]


def key_of(description: str) -> Hashable:
    pieces = read(description)
    if any(piece.is_vague or piece.is_incomplete for piece in pieces):  # These keep too little.
        return tuple(re.findall(r"\d+|[^\W\d]+|-", description.lower()))
    return pieces[0] if len(pieces) == 1 else pieces
