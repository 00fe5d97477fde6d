"""Failures that the user can act on."""

from ingest.passwords import masked


class IngestError(Exception):
    """Says where, what was found, what state the data is in and what to do. Has no traceback."""

    def __str__(self) -> str:
        return masked(super().__str__())
