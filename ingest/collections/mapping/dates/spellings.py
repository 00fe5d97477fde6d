"""Words with too many spellings to list: above all Hijri months, which come by way of Arabic,
Persian and Turkish into several European languages."""

import re
from functools import lru_cache

ARTICLE = "(?:[aeiouy]{0,3}[lst]?)"
# A word of the vocabulary, and the folded spellings that it stands for.
SPELLINGS = {
    "muharram": "m[ou]u?h+arr?[ae]m|muh",
    "safar": "saff?[ae]r|saf",
    "rabi": "r[ae]bi+[aeou]?l?|rabee|rab",
    "jumada": "(?:d?[jg]|dsch|[cy])[aeou]u?m[ai](?:dh?|z)[aeiouy]{0,3}[hl]?|jum",
    "awwal": "[aeo][uvw]{1,2}[ae]l|ula|ulla",
    "thani": "(?:th?|s)an[iy]+(?:[ae]h?)?|a(?:kh?|h)[aei]r(?:[ae]h?)?",
    "rajab": "r[ae](?:d?[jg]|dsch|[cy])[ae][bp]|raj",
    "shaban": "(?:s|sh|ch|sch)aa?ba+ne?|shab",
    "ramadan": "ram[ae](?:dh?|z)h?a+n|ram",
    "shawwal": "(?:s|sh|ch|sch)[ae][ouvw]{1,3}a+l|shavv|shaww",
    "dhu": "(?:dh|z|th)(?:[iu]|ou|oo)l?|d[iu]l",
    "qadah": "[kq][ai]a?da?[ae]?h?",
    "hijjah": "h[ai](?:jj?|djdj|dj|cc|gg|yy)(?:[ae]h?)?",
    "century": "cent[st]|cen|cent[ru]{1,2}a?y",
}
# Months of two words are also written as one.
SPELLINGS |= {
    whole: f"(?:{SPELLINGS[head]}){ARTICLE}(?:{SPELLINGS[tail]})"
    for whole, head, tail in (
        ("rebiulevvel", "rabi", "awwal"),
        ("rebiulahir", "rabi", "thani"),
        ("cemaziyelevvel", "jumada", "awwal"),
        ("cemaziyelahir", "jumada", "thani"),
        ("zilkade", "dhu", "qadah"),
        ("zilhicce", "dhu", "hijjah"),
    )
}
SPELLING = re.compile("|".join(f"(?P<{word}>{pattern})" for word, pattern in SPELLINGS.items()))


@lru_cache(maxsize=1 << 14)
def respelled(word: str) -> str:
    """Return the vocabulary's spelling of a folded word, or else the word itself."""
    match = SPELLING.fullmatch(word)
    return str(match.lastgroup) if match else word
