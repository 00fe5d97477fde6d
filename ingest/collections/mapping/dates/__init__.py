"""Cataloguers' date strings, read as runs of Gregorian and Hijri years."""

from ingest.collections.mapping.dates.calendars import CALENDARS, merged
from ingest.collections.mapping.dates.years import Years, read_years, years_between

__all__ = ["CALENDARS", "Years", "merged", "read_years", "years_between"]
