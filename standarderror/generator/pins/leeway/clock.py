"""Finds the run's own date and time of day in a text, such as a statsmodels summary."""

import re
import time
from collections.abc import Iterable

from standarderror.generator.model.results import Period

# Lectures run in UTC and in the C locale, so the names are English.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}"
_WEEKDAY = r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},?\ )?"
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+|,\d{3})?)?( ?[AP]M)?")
# The spaces around it belong to a stamp, since a table pads a shorter one with more of them.
STAMP = re.compile(
    rf"""(?:(?<!\ )\ ++)? (?P<stamp> (?<!\d) (?<!\d:) (?:
        {_WEEKDAY} (?:
            \d{{4}}[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.](?:\d\d){{1,2}}
          | \d\d?[- ]{_MONTH}[- ]\d{{4}}
          | {_MONTH}\ +\d\d?,?\ (?:\d\d:\d\d:\d\d\ (?:UTC\ )?)?\d{{4}} )
      | \d\d?:\d\d(?::\d\d(?:\.\d+|,\d{{3}})?)?(?:\ ?[AP]M)?
      | (?:datetime\.)?date(?:time)?\(\d{{4}}(?:,\ \d+){{2,6}}
    ) (?!\d) ) \ *""",
    re.VERBOSE,
)


def own_stamps(texts: Iterable[str], period: Period) -> tuple[str, ...]:
    """The dates and times in `texts` that a clock showed during `period`."""
    stamps = {found["stamp"] for found in STAMP.finditer("\n".join(texts))}
    return tuple(sorted(stamp for stamp in stamps if _is_within(stamp, period)))


def _is_within(stamp: str, period: Period) -> bool:
    numbers = [int(digits) for digits in re.findall(r"\d+", _TIME.sub("", stamp))]
    if stamp.startswith("date"):  # the repr of a date or a datetime
        is_now = not numbers[4:] or _is_time(numbers[3], numbers[4], None, period)
        return is_now and _is_date(numbers[:3], period)
    if found := _TIME.search(stamp):
        hour, half = int(found[1]), found[4] or ""
        hour = hour % 12 + 12 * ("PM" in half) if half else hour
        if not _is_time(hour, int(found[2]), int(found[3]) if found[3] else None, period):
            return False
    months = [number for number, name in enumerate(_MONTHS, 1) if name in stamp]
    return not numbers or _is_date(numbers + months, period)


def _is_date(numbers: list[int], period: Period) -> bool:
    """Year, month and day may come in any order."""
    return any(
        sorted(numbers) == sorted((year, day.tm_mon, day.tm_mday))
        for day in map(time.gmtime, period)
        for year in (day.tm_year, day.tm_year % 100)
    )


def _is_time(hour: int, minute: int, second: int | None, period: Period) -> bool:
    earliest = int(period[0]) - (int(period[0]) % 60 if second is None else 0)
    return (3600 * hour + 60 * minute + (second or 0) - earliest) % 86400 <= period[1] - earliest
