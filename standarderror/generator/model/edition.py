"""Which copy of the site is being made, and so what it withholds."""

import datetime
import time
from typing import Literal, NamedTuple

from standarderror.generator.model.frozen import Frozen

# `solutions: true` and `solutions: false`, as the dates from which they are published.
ALWAYS, NEVER = datetime.date.min, datetime.date.max

# The teacher's copy and the preview show what is not yet due, and mark it as such.
State = Literal["published", "withheld", "marked"]


class Due(NamedTuple):
    """The dates from which a lecture, and its solutions, are published."""

    release: datetime.date
    solutions: datetime.date


class Edition(Frozen):
    """The site as of `today`, for students or for the teacher. By default no date has come."""

    today: datetime.date = ALWAYS
    is_teachers: bool = False

    def state(self, due: datetime.date) -> State:
        if due <= self.today:
            return "published"
        return "marked" if self.is_teachers else "withheld"


def today_in_utc() -> datetime.date:
    return datetime.datetime.fromtimestamp(time.time(), datetime.UTC).date()


def spelt_out(date: datetime.date, language: str) -> str:
    return f"{date.day} {date:%B %Y}" if language.startswith("en") else date.isoformat()
