"""Which destinations the environment configures."""

import os
import re
from email.utils import getaddresses
from pathlib import Path

from ingest.collections.publish.mail import PORTS, Mail
from ingest.collections.publish.parcel import Destination
from ingest.collections.publish.s3 import Bucket
from ingest.collections.publish.site import PRODUCTION, REVIEW, Site
from ingest.collections.publish.store import Folder
from ingest.errors import IngestError


def setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def required(name: str, needed_by: str) -> str:
    if not (value := setting(name)):
        raise IngestError(f"${name} is not set, and {needed_by} needs it.")
    return value


def folder(name: str) -> Path | None:
    if "://" in setting(name):
        raise IngestError(f"${name} must be a folder. For S3, set $S3_BUCKET.")
    return Path(setting(name)).resolve() if setting(name) else None


def destinations(*, production: bool = False) -> list[Destination]:
    """Return them in the order of their steps."""
    if production:
        return [site(PRODUCTION)]
    found: list[Destination] = []
    if archive := folder("ARCHIVE_PATH"):
        found.append(Folder(archive))
    if setting("S3_BUCKET"):
        found.append(Bucket(setting("S3_BUCKET"), setting("DEV_ROLE_ARN")))
    if setting("API_ENDPOINT"):
        found.append(site(REVIEW))
    if (server := mail()) and setting("SKIP_REPORT").lower() in ("", "0", "false", "no"):
        found.append(server)
    return found


def site(step: str) -> Site:
    prefix = "PRODUCTION_API_" if step == PRODUCTION else "API_"
    endpoint, token = (required(prefix + x, f"the {step} site") for x in ("ENDPOINT", "TOKEN"))
    if not re.fullmatch(
        r"https?://(?:[^\s/\[\]]*@)?(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?(?:/\S*)?", endpoint
    ):
        raise IngestError(f"${prefix}ENDPOINT must be an http or https address.")
    if not (token.isascii() and token.isprintable()):
        raise IngestError(f"${prefix}TOKEN holds characters that a header cannot.")
    return Site(step, endpoint, token, folder(f"{prefix}FOLDER"))


def mail() -> Mail | None:
    if not setting("MAIL_TO"):
        return None
    port = setting("SMTP_PORT")
    security = setting("SMTP_SECURITY") or ("tls" if port == "465" else "starttls")
    if security not in PORTS:
        raise IngestError(f"$SMTP_SECURITY is {security!r}. Set it to {' or '.join(PORTS)}.")
    if port and not (port.isdecimal() and int(port) < 65536):
        raise IngestError(f"$SMTP_PORT is {port!r}, which is not a port's number.")
    if security == "none" and setting("SMTP_USER"):
        raise IngestError("$SMTP_SECURITY is none, so the password would be sent in the clear.")
    return Mail(
        host=required("SMTP_HOST", "$MAIL_TO"),
        port=int(port or PORTS[security]),
        security=security,
        user=setting("SMTP_USER"),
        password=os.environ.get("SMTP_PASSWORD", ""),
        sender=addresses("MAIL_FROM"),
        label=addresses("MAIL_TO"),
    )


def addresses(name: str) -> str:
    text = required(name, "mail")
    found = [address for _, address in getaddresses([text])]
    if not text.isprintable() or not all(re.fullmatch(r"[^\s@]+@[^\s@]+", x) for x in found):
        raise IngestError(f"${name} must be mail addresses, with commas between them.")
    return text
