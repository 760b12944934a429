"""The order of the course: by series, arc and episode."""

import datetime
import re
from collections.abc import Iterable

from standarderror.generator.site.model import Outline

# Series, each a list of arcs, each a list of lectures.
Syllabus = list[list[list[Outline]]]

_DIGITS = re.compile(r"([0-9]+)")


def arrange(outlines: Iterable[Outline], course_title: str) -> Syllabus:
    """The series named after the course comes first, and the rest as they began.

    An arc stands where its first episode does.
    """
    series: dict[str, dict[str | int, list[Outline]]] = {}
    for outline in sorted(outlines, key=_rank):
        arcs = series.setdefault(outline.front.series, {})
        # Lectures with no arc keep their place between the arcs that have names.
        last = next(reversed(arcs), None)
        name = outline.front.arc or (last if isinstance(last, int) else len(arcs))
        arcs.setdefault(name, []).append(outline)

    def beginning(name: str) -> tuple[bool, datetime.date]:
        dates = (_date(outline) for arc in series[name].values() for outline in arc)
        return name != course_title, min(dates)

    return [list(series[name].values()) for name in sorted(series, key=beginning)]


def _date(outline: Outline) -> datetime.date:
    return outline.front.date or datetime.date.max


def _rank(outline: Outline) -> tuple[object, ...]:
    front = outline.front
    pieces = _DIGITS.split(outline.source.slug.casefold())
    naturally = [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]
    return front.episode is None, front.episode or 0, _date(outline), naturally, outline.source.slug
