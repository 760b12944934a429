"""Writes a place on an axis of dates as a date."""

from collections.abc import Callable
from datetime import datetime, timedelta

_EPOCH = datetime(1970, 1, 1)


def _month(months: float) -> str:
    years, month = divmod(round(months), 12)
    return f"{_EPOCH.year + years}-{month + 1:02}"


def _moment(since: timedelta) -> str:
    text = (_EPOCH + timedelta(milliseconds=round(since / timedelta(milliseconds=1)))).isoformat(
        " "
    )
    return text.removesuffix("000").removesuffix(":00").removesuffix(" 00:00")


# matplotlib counts days since 1970. pandas counts the periods of a regular series instead.
UNITS: dict[str, Callable[[float], str]] = {
    "years": lambda count: str(_EPOCH.year + round(count)),
    "quarters": lambda count: f"{_EPOCH.year + round(count) // 4} Q{round(count) % 4 + 1}",
    "months": _month,
    "weeks": lambda count: f"the week of {_moment(timedelta(weeks=round(count), days=-10))}",
    "weekdays": lambda count: _moment(timedelta(round(count) + 2 * ((round(count) + 3) // 5))),
    "days": lambda count: _moment(timedelta(days=count)),
    "hours": lambda count: _moment(timedelta(hours=count)),
    "minutes": lambda count: _moment(timedelta(minutes=count)),
    "seconds": lambda count: _moment(timedelta(seconds=count)),
}


def as_date(count: float, unit: str) -> str | None:
    """None for a gap, and for a place that no calendar reaches."""
    try:
        return UNITS[unit](count)
    except (KeyError, OverflowError, ValueError):
        return None
