"""Keep the password in a URL out of every message, log and table.

It is taken out where the URL comes in, and goes only into the requests to that account and host.
"""

import re
from urllib.parse import unquote

MASK = "***"
# The password runs to the last @. After a colon, digits and a slash are a port instead.
ACCOUNT = r"(\b[a-z][a-z0-9+]*:/+)([^\s/:@]*(?:@[^\s/:@]+)?):(?!\d+[/?])({}+)@([^\s/?#@]*)"
WHOLE_URL = re.compile(r"\s*" + ACCOUNT.format("."), re.IGNORECASE)
IN_TEXT = re.compile(ACCOUNT.format(r"\S"), re.IGNORECASE)
MASKED_URL = re.compile(r"\s*" + ACCOUNT.format(r"\*"), re.IGNORECASE)

passwords: dict[tuple[str, str, str], str] = {}


class AmbiguousAddress(OSError):
    """An OSError, which every command reports without a traceback."""


def set_password_aside(text: str) -> str:
    """If the text is a URL, return it with a mask in place of its password."""
    if MASKED_URL.match(text) or not (found := WHOLE_URL.match(text)):
        return text
    if re.search("@.*[/?#]", found[3]):  # The first @ may end the password, or be part of it.
        raise AmbiguousAddress(
            f"an address for the user {found[2]} has several @, so its host is unclear."
            " Write each @ but the one before the host as %40."
        )
    passwords[account(found)] = found[3]
    return text[: found.start(3)] + MASK + text[found.end(3) :]


def credentials(url: str) -> tuple[str, str] | None:
    """Return the user and password that a masked URL stands for."""
    if (found := MASKED_URL.match(url)) and (password := passwords.get(account(found))):
        # requests sends them as Latin-1, which gives back the bytes that were escaped.
        return unquote(found[2].encode(), "latin-1"), unquote(password.encode(), "latin-1")
    return None


def account(found: re.Match[str]) -> tuple[str, str, str]:
    return found[1].lower(), unquote(found[2]), found[4].lower()


def masked(message: str) -> str:
    """For URLs that did not come from the user, such as a redirect's or a proxy's."""
    return IN_TEXT.sub(rf"\1\2:{MASK}@\4", message)
