"""Failures that the user can act on."""


class IngestError(Exception):
    """Says where, what was found, what state the data is in and what to do. Has no traceback."""
