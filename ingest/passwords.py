"""Keep the password in a URL out of every message, log and table.

It is taken out where the URL comes in, and goes only into the requests to that account and host.
"""

import re
from urllib.parse import unquote

MASK = "***"
# A password may hold any character, so it runs to the last @. Digits and a slash are a port.
WITH_PASSWORD = r"(\b[a-z][a-z0-9+]*://)([^\s/:@]*(?:@[^\s/:@]+)?):(?!\d+[/?#])({})@([^\s/?#@]*)"
WHOLE_URL = re.compile(r"\s*" + WITH_PASSWORD.format(r"[^/?#]+|[^@]+"), re.IGNORECASE)
IN_TEXT = re.compile(WITH_PASSWORD.format(r"[^\s/?#]+|[^\s@]+"), re.IGNORECASE)

passwords: dict[tuple[str, str, str], str] = {}


def set_password_aside(text: str) -> str:
    """If the text is a URL, return it with a mask in place of its password."""
    if not (found := WHOLE_URL.match(text)) or found[3] == MASK:
        return text
    passwords[account(found)] = found[3]
    return text[: found.start(3)] + MASK + text[found.end(3) :]


def credentials(url: str) -> tuple[str, str] | None:
    """Return the user and password that a masked URL stands for."""
    found = WHOLE_URL.match(url)
    if found and found[3] == MASK and (password := passwords.get(account(found))):
        # requests sends them as Latin-1, which gives back the bytes that were escaped.
        return unquote(found[2].encode(), "latin-1"), unquote(password.encode(), "latin-1")
    return None


def account(found: re.Match[str]) -> tuple[str, str, str]:
    return found[1].lower(), unquote(found[2]), found[4].lower()


def masked(message: str) -> str:
    """For URLs that did not come from the user, such as a redirect's or a proxy's."""
    return IN_TEXT.sub(rf"\1\2:{MASK}@\4", message)
