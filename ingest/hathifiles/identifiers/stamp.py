"""Tell one version of the identifier rules from another."""

import hashlib
from pathlib import Path


def rules_stamp() -> str:
    """Return a digest of the rules' source, blind to blank lines and comment lines."""
    source = Path(__file__).with_name("rules.py").read_text(encoding="utf-8")
    code = [line for line in source.splitlines() if line.strip()[:1] not in ("", "#")]
    return hashlib.sha256("\n".join(code).encode()).hexdigest()[:16]
