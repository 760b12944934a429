"""The usual spellings of a date."""

import datetime
import re
from contextlib import suppress

from standarderror.generator.course.spelling import boolean
from standarderror.generator.model.edition import ALWAYS, NEVER


def read_date(text: str) -> datetime.date:
    """Raise ValueError, with what the date must be, where it is incomplete or ambiguous."""
    readings = set()
    with suppress(ValueError, OverflowError):
        if found := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[Tt ]\d.*)?", text):
            return datetime.date(*map(int, found.groups()))
        if re.fullmatch(r"\d{8}", text):
            return datetime.date.fromisoformat(text)
        if re.search(r"\b\d{4}\b", text) and len(text) < 100:
            readings = _readings(text)
    if len(readings) == 2:
        first, second = sorted(readings)
        if (first.day, first.month) == (second.month, second.day):
            raise ValueError(f"{first} or {second}: the order of day and month is ambiguous")
    if len(readings) != 1:
        raise ValueError("a real date with a day, a month and a full year, such as 2027-01-04")
    return readings.pop()


def read_release(text: str) -> datetime.date:
    """To drop a time of day, as `read_date` does, would publish hours too early."""
    if re.search(r"(?i)\d(?::\d| ?[ap]\.?m\b|h|t\d)|\d[-/.]\d+[-/.]\d+ \d", text):
        raise ValueError("a date with no time of day, such as 2027-01-04: a day starts at 0:00 UTC")
    return read_date(text)


def read_solutions(text: str) -> datetime.date:
    with suppress(ValueError):
        return ALWAYS if boolean(text) else NEVER
    try:
        return read_release(text)
    except ValueError as error:
        raise ValueError(f"true, false or {error}") from None


def _readings(text: str) -> set[datetime.date]:
    from dateutil.parser import parse

    # A part that is missing comes from the default, and so shows as a second reading.
    defaults = (datetime.datetime(2000, 1, 20), datetime.datetime(2004, 3, 21))
    return {
        parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
        for default, day_first in zip(defaults, (False, True), strict=True)
    }
