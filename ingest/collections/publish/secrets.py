"""Keep credentials out of messages. A server may echo one, and a library may quote an address."""

import os
from urllib.parse import urlsplit

SECRETS = (
    *("API_TOKEN", "PRODUCTION_API_TOKEN", "SMTP_PASSWORD"),
    *("AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"),
)
ADDRESSES = ("API_ENDPOINT", "PRODUCTION_API_ENDPOINT", "AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3")


def redacted(text: str) -> str:
    secrets = [os.environ.get(name, "").strip() for name in SECRETS]
    for name in ADDRESSES:
        try:
            parts = urlsplit(os.environ.get(name, ""))
            secrets += [parts.password or "", parts.query]
        except ValueError:
            secrets.append(os.environ[name])
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        text = text.replace(secret, "***")
    return text
