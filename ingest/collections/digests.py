"""Short names for long texts."""

import hashlib


def digest(text: str) -> str:
    """Cryptographic, since the text is a stranger's."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]
