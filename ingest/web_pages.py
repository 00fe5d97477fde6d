"""Recognise an error or log-in page that stands in for data."""

import re

HTML = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype|html|head|body|\?xml|!--)", re.IGNORECASE)


def is_html(start: bytes) -> bool:
    return HTML.match(start) is not None
