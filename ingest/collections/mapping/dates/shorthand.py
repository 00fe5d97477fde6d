"""Cataloguers' shorthand, written out in words and marks that the tokens know."""

import re

from ingest.collections.mapping.dates.vocabulary import folded

# Only a capital R means Rumi: "r. 1310-41" is a reign.
RUMI = re.compile(r"\bR\.? ?(?=1[23]\d\d\b)|(?<=\b1[23]\d\d) ?R\b")
# Palaeographers write the part after the century: s. xiv in., s. xv2, XII 3/4.
LATIN_CENTURY = re.compile(
    r"""\b(?P<saeculum>(?:s|saec|sec)\b\.?\ ?)? (?P<century>x[ivx]{0,4}|i?v|ix|vi{1,3}|iii)
    (?: [ .^(]{0,2} (?P<third>in(?!\ \w)|med|ex)
      | (?(saeculum)[ .^(]{0,2}|\^?) (?P<position>[1-4](?=/[2-4])|[12]) (?:/(?P<shares>[2-4]))?
    )\b""",
    re.VERBOSE,
)
THIRDS = {"in": "early", "med": "mid", "ex": "late"}
SHARES = {None: "half", "2": "half", "3": "tiers", "4": "quarter"}
NOT_DIGIT = re.compile(r"\D")


def with_part_first(match: re.Match[str]) -> str:
    part = THIRDS.get(match["third"]) or f"{match['position']} {SHARES[match['shares']]}"
    return f"{part} saec {match['century']}"


def unbracketed(match: re.Match[str]) -> str:
    digits = NOT_DIGIT.sub("", match[0])
    return digits if len(digits) <= 4 else match[0]


# Each pattern is tried only on a text that holds its clue, which is much quicker to look for.
REWRITES = (
    # A code such as SEL.SE.131.05.02 counts in a ruler's years.
    (".", re.compile(r"^[^\s.]+\.[a-z][a-z\d]+(?:\.[^\s.]+){3}$"), ""),
    ("?", re.compile(r"\(\?\)|\[\?\]"), "?"),
    ("sic", re.compile(r"[(\[]sic[.!]?[)\]]"), " "),
    # Digits that the cataloguer supplied: [169]5, 169[5].
    ("]", re.compile(r"(?<!\d)\d{1,3}(?:\??[\[\]]\d{1,3}){1,2}(?!\d)"), unbracketed),
    ("..", re.compile(r"(?<=\d{3})\.\.(?=\d)"), "-"),  # EDTF's 1850..1860
    (" x ", re.compile(r"(?:(?<=\d{3})|(?<=0s)) x (?=\d{3})"), "-"),
    # After a decade, the 1800s are one too.
    ("00s", re.compile(r"(?<=[1-9]0s)( ?(?:-|to) ?\d\d?0)0s"), r"\1u"),
    # Iran counted Imperial years for a while, with the Solar Hijri one in brackets.
    ("253", re.compile(r"\b253\d ?\((135\d)\)"), r"\1 sh"),
    # A date as exact as a month is never "circa", so c1905-12 is a range.
    ("-", re.compile(r"(c(?<![a-z]c)(?:a|irca)?\.? ?\d{4})-(?=\d\d\b(?!-))"), r"\1/"),
    ("m", re.compile(r"a(?<!\wa)\.?m\.? (?=\d{4})"), "anno mundi "),  # Before a day, it is German.
    ("x", LATIN_CENTURY, with_part_first),
    ("s. v", LATIN_CENTURY, with_part_first),
)


def written_out(text: str) -> str:
    """Return the text folded, and without shorthand."""
    text = folded(RUMI.sub(" rumi ", text) if "R" in text else text)
    for clue, pattern, longhand in REWRITES:
        if clue in text:
            text = pattern.sub(longhand, text)
    return text
