"""Turn what people give to a filter into codes, or name the nearest ones."""

from collections import defaultdict
from collections.abc import Sequence

from ingest.engines import Database
from ingest.errors import IngestError
from ingest.hathifiles.filters import CODE_COLUMNS, Filters

CODE_LISTS = {"rights_code": "hf_rights_codes", "bib_fmt": "hf_format_codes"}
OPTIONS = {column: f"--{name.replace('_', '-')}" for name, column in CODE_COLUMNS.items()}
MOST_SUGGESTIONS = 5


def codes_for(database: Database, column: str, given: Sequence[str], *, in_past: bool) -> list[str]:
    """A code is good if a volume has it, or a code list. So is its meaning, such as `English`."""
    codes = []
    for text in given:
        if has_code(database, "hf", column, text):
            codes.append(text)
        elif named := codes_by_name(database, column).get(text.lower()):
            codes += named
        elif in_past and has_code(database, "stg_hathifiles__rows", column, text):
            codes.append(text)
        else:
            nearest = ", ".join(nearest_codes(database, column, text)) or "none"
            raise IngestError(
                f"no volume can match {OPTIONS[column]} {text!r}. The nearest codes are: {nearest}."
            )
    return codes


def has_code(database: Database, table: str, column: str, code: str) -> bool:
    condition, parameters = Filters({column: [code]}).condition(table)
    return bool(database.query(f"select 1 from {table} where {condition} limit 1", parameters))


def codes_by_name(database: Database, column: str) -> dict[str, list[str]]:
    """The names are in lower case, and each code is among them."""
    if column == "lang_code":
        return language_codes()
    found = defaultdict(list)
    if column in CODE_LISTS:
        for code, meaning in database.query(f"select code, meaning from {CODE_LISTS[column]}"):
            found[code.lower()].append(code)
            found[meaning.lower()].append(code)
    return found


def language_codes() -> dict[str, list[str]]:
    """MARC's code is one of a language's three-letter ones, such as `fre` and `fra` for `fr`."""
    from babel import Locale
    from babel.core import get_global

    aliases = defaultdict(list)
    for alias, tag in get_global("language_aliases").items():
        aliases[tag.partition("_")[0]].append(alias)
    found: dict[str, list[str]] = {}
    for tag, name in Locale("en").languages.items():
        codes = sorted(code for code in (tag, *aliases[tag]) if len(code) == 3)
        if codes:
            found |= dict.fromkeys([tag, *codes, name.lower()], codes)
    return found


def nearest_codes(database: Database, column: str, text: str) -> list[str]:
    """Of the codes that volumes have, each with its name if that is the nearer."""
    from rapidfuzz import fuzz

    present = {code for (code,) in database.query(f"select distinct {column} from hf")}
    names = [(code, code.lower()) for code in present if code.strip()]
    for name, codes in codes_by_name(database, column).items():
        names += [(code, name) for code in codes if code in present and len(name) > 3]
    names.sort(key=lambda pair: (-fuzz.WRatio(text.lower(), pair[1]), pair))
    labels: dict[str, str] = {}
    for code, name in names:
        labels.setdefault(code, code if name == code.lower() else f"{code} ({name})")
    return list(labels.values())[:MOST_SUGGESTIONS]
