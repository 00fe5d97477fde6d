"""Text as a string of token kinds and a list of their values. The vocabulary lists the kinds."""

import re
from typing import Any

from ingest.collections.mapping.dates.calendars import GREGORIAN, HIJRI, latest
from ingest.collections.mapping.dates.shorthand import NOT_DIGIT, written_out
from ingest.collections.mapping.dates.spellings import respelled
from ingest.collections.mapping.dates.vocabulary import Token, dictionary

MONTH, DAY = r"(?:1[0-2]|0?[1-9])", r"(?:3[01]|[12]\d|0?[1-9])"
TOKEN = re.compile(
    rf"""
      (?P<roman>m[. ]{{0,2}}(?:d|cm|cd|cccc)(?:[. ]{{0,2}}[clxvi]{{1,12}}\b){{1,4}})
    | (?P<time>t?\d\d?:\d\d(?!\d)(?::\d\d(?:\.\d+)?)?
        (?:z|\ ?[ap]\.?m\b|\ ?[+-][01]\d:?[034][05]\b)?)
    | (?P<word>[^\W\d_]+)
    | (?P<minus>-(?=\d)) | (?P<mark>[-/()\[\],;:=&])
    | (?=\d)(?:
        (?P<ymd>\d{{3,4}}(?P<s>[-/.])(?:{MONTH}|00)(?P=s)(?:{DAY}|00)(?!\d))
      | (?P<packed_ymd>(?:0[1-9]|1\d|20)\d\d(?:(?:0[1-9]|1[0-2])[0-3]\d|0000)(?:\d{{6}})?(?!\d))
      | (?P<packed_dmy>(?:[0-3]\d(?:0[1-9]|1[0-2])|(?:0[1-9]|1[0-2])[0-3]\d)(?:1[5-9]|20)\d\d(?!\d))
      | (?P<leaf>(?:\d{{1,3}}[rv][ab]?|\d{{3}}[ab])\b(?!\.?\ ?(?:[cdhmu]|chr)\b))
      | (?P<dmy>{DAY}(?P<t>[-/.]){DAY}(?P=t)\d{{2,4}}(?!\d))
      | (?P<decade>\d{{1,3}}0(?:s|er|l[ae]r\w*|l[iu])\b)
      | (?P<masked>\d{{3}}[ux_](?![a-z]) | \d\d[ux_?]{{2}} | [12][ux_?-]{{3}}
          | (?:1\d|20)(?:--|\.\.|-\?|-(?=\]))(?!\d)
          | (?:1\d|20)\d(?:-(?!\w|\ \d)|\?|\.(?=[]?]))(?!\ ?(?:b\.?c|c\.?e|a\.?[dh])))
      | (?P<ordinal>\d\d?(?:[th]{{1,3}}(?=[\ -]?cent)
          | (?:st|nd|rd|th|d|e|er|ere|re|i?eme|[iu]?nc[iu]|o|a)\b(?!\.\ ?[cdh]\b)))
      | (?P<number>\d\d?[,.]\d00(?!\d)|\d+)(?:\.0+(?!\d))?
    )""",
    re.VERBOSE,
)
CHOICE_OF_PARTS = re.compile(r"(?<!P)o[-/&]P$")  # Second or third quarter
MIDDLE = ("P", (1, 2, 3))
MARKS = {"[": "(", "]": ")", ";": ",", ":": ","}
ROMAN = dict(zip("mdclxvi", (1000, 500, 100, 50, 10, 5, 1), strict=True))


def tokens(text: str) -> tuple[str, list[Any]]:
    """Return the kinds and the values. Numbers stay text, since their length and sign matter."""
    words, beginnings = dictionary()
    found: list[Token] = []
    phrase, phrase_at, sign, signed = "", 0, "", False
    for match in TOKEN.finditer(written_out(text)):
        group = match.lastgroup or ""
        piece = match[group]
        if group == "word":
            piece = piece if piece in words else respelled(piece)
            token = words.get(piece, ("w", None))
            if phrase and (longer := f"{phrase} {piece}") in beginnings:
                phrase = longer
                if phrase in words:
                    del found[phrase_at:]
                    token = words[phrase]
            elif piece in beginnings:
                phrase, phrase_at = piece, len(found)
            elif token[0]:
                phrase = ""
            if token[0]:
                add_word(found, phrase or piece, token)
        elif group == "minus" and (not found or (signed and found[-1][0] in "-/&,<")):
            sign, signed = "-", True
        elif group == "minus" and found[-1] == MIDDLE:
            continue  # The hyphen of "mid-19th" opens no range.
        elif group in ("mark", "minus"):
            found.append((MARKS.get(piece, piece), None))
            phrase = phrase if piece in "-," else ""
        elif group != "time":
            found.append(number(group, piece, sign))
            phrase = sign = ""
    return "".join([kind for kind, _ in found]), [value for _, value in found]


def add_word(found: list[Token], word: str, token: Token) -> None:
    """Append a word whose meaning may depend on the token before it."""
    before, value = found[-1] if found else ("w", 0)
    if word in ("third", "cuarto") and before == "o":
        token = ("H", token[1])
    elif word == "ق":  # Short for "lunar" after a number, and for "century" before one.
        token = ("E", HIJRI) if before in "YDnC" else ("C", 100)
    elif word == "c" and not any(kind in "nor" for kind, _ in found[-2:]):
        return  # Circa or copyright, not century.
    if token[0] == "H" and before in "no":
        found[-1] = part(int(value), token[1])
        is_choice = CHOICE_OF_PARTS.search("".join(kind for kind, _ in found[-4:]))
        if is_choice and found[-3][1] <= token[1]:
            found[-3] = part(found[-3][1], token[1])
    elif token[0] == "o" and before == "H":
        found[-1] = part(token[1], value)
    else:
        found.append(token)


def part(position: int, count: int) -> Token:
    position = position if 0 < position < count else count
    return "P", (position - 1, position, count)


def number(group: str, piece: str, sign: str) -> Token:
    if group == "number":
        piece = NOT_DIGIT.sub("", piece)
        return "Y" if sign or len(piece) > 2 else "n", sign + piece
    if group == "roman":
        values = [ROMAN[letter] for letter in piece if letter in ROMAN]
        pairs = zip(values, [*values[1:], 0], strict=True)
        return "Y", str(sum(-value if value < after else value for value, after in pairs))
    if group == "packed_ymd":
        return "F", (piece[:4], int(piece[4:6]), int(piece[6:8]))
    if group == "packed_dmy":
        return "F", (piece[4:], 0, 0)
    if group == "leaf":
        return "L", None
    fields = NOT_DIGIT.split(piece)
    if group == "ymd":
        return "F", (sign + fields[0], int(fields[1]), int(fields[2]))
    if group == "dmy":  # Day and month can come in either order, so neither is kept.
        return "F", (recent(fields[2]), 0, 0)
    lead = int(fields[0])
    if group == "ordinal":
        return "o", lead
    if group == "decade":  # The 1800s are a century, but the 1900s are usually a decade.
        return "D", (lead, 100 if lead % 100 == 0 and lead < 1900 else 10)
    length = 10 ** (4 - len(fields[0]))
    return "D", (lead * length, length)


def recent(year: str) -> str:
    """Complete a two-digit year to the latest one that is not in the future."""
    now = latest(GREGORIAN) - 1
    return str(now - (now - int(year)) % 100) if len(year) == 2 else year
