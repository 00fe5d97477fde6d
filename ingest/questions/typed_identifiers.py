"""Bring identifiers, as people type them, to the form that the stored ones' rules expect."""

import re

from ingest.hathifiles.identifiers.rules import RULES

# In the order in which `match` tries them. Each is also the end of its table's name.
KINDS = {
    "oclc": RULES["oclc_num"],
    "isbn": RULES["isbn"],
    "issn": RULES["issn"],
    "lccn": RULES["lccn"],
}

DASHES = "[\u2010-\u2015\u2212]"
# Pairs of pattern and replacement, which both Python and Arrow's RE2 can read.
COMMON_REPAIRS = [
    (DASHES, "-"),
    (r"""^\s*=?["']|"\s*$""", ""),
    (r"[;|\r\n]", ","),
    (r"^(\d+)\.00?$", r"\1"),
]
REPAIRS = {
    "oclc": [(r"(\d)\s+", r"\1,"), (r"(?i)\boclc\s*(no\.?|[#:])?", "")],
    "isbn": [
        (r"\b(97[89]) (\d{1,5}) (\d{1,7}) (\d{1,6}) (\d)\b", r"\1\2\3\4\5"),
        (r"\b(\d{1,5}) (\d{1,7}) (\d{1,6}) ([\dxX])\b", r"\1\2\3\4"),
        (r"\b(97[89]) (\d{10})\b", r"\1\2"),
        (r"^(\d{8})$", r"0\1"),  # Zeros that a spreadsheet dropped; the check digit will tell.
    ],
    "issn": [
        (r"\b(\d{4}) (\d{3}[\dxX])\b", r"\1\2"),
        (r"^(\d{5,6}[\dxX])$", r"0\1"),
        (r"^(\d{7})$", r"0\1"),
    ],
    "lccn": [(r"^(\d{7})$", r"0\1")],
}

# Numbers that catalogues use for "none", and which unrelated books therefore share.
STEMS = "|".join([*(digit * 9 for digit in "0123456789"), "012345678", "123456789"])
PLACEHOLDERS = {
    "isbn": f"^(97[89])?({STEMS}).$",
    "issn": "^(0000000|9999999|1234567).$",
    "lccn": "^0+$",
}


def repaired(kind: str, text: str) -> str:
    for pattern, replacement in COMMON_REPAIRS + REPAIRS[kind]:
        text = re.sub(pattern, replacement, text)
    return text
