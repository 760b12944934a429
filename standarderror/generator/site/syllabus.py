"""The order of the course: as `contents` lists it, and then by series, arc and episode."""

import datetime
import re
from collections.abc import Iterable
from itertools import groupby

from standarderror.generator.model.course import Course
from standarderror.generator.site.model import Outline

# Series, each a list of arcs, each a list of lectures.
Syllabus = list[list[list[Outline]]]

_DIGITS = re.compile(r"([0-9]+)")


def arrange(outlines: Iterable[Outline], course: Course) -> Syllabus:
    """What `contents` lists comes first, in its order. A part is shown as a series is."""
    places, ranked = course.places, sorted(outlines, key=_rank)
    listed = [outline for outline in ranked if outline.source.slug in places]
    listed.sort(key=lambda outline: places[outline.source.slug].rank)
    others = (outline for outline in ranked if outline.source.slug not in places)
    in_order = [*listed, *_by_series(others, course.settings.title)]
    return [
        [list(arc) for _, arc in groupby(series, lambda outline: outline.front.arc)]
        for _, series in groupby(in_order, lambda outline: series_of(outline, course))
    ]


def series_of(outline: Outline, course: Course) -> str:
    place = course.places.get(outline.source.slug)
    return (place and place.part) or outline.front.series


def _by_series(ranked: Iterable[Outline], course_title: str) -> list[Outline]:
    """The series named after the course comes first, and the rest as they began.

    An arc stands where its first episode does.
    """
    series: dict[str, dict[str | int, list[Outline]]] = {}
    for outline in ranked:
        arcs = series.setdefault(outline.front.series, {})
        # Lectures with no arc keep their place between the arcs that have names.
        last = next(reversed(arcs), None)
        name = outline.front.arc or (last if isinstance(last, int) else len(arcs))
        arcs.setdefault(name, []).append(outline)

    def beginning(name: str) -> tuple[bool, datetime.date]:
        dates = (_date(outline) for arc in series[name].values() for outline in arc)
        return name != course_title, min(dates)

    names = sorted(series, key=beginning)
    return [outline for name in names for arc in series[name].values() for outline in arc]


def _date(outline: Outline) -> datetime.date:
    return outline.front.date or datetime.date.max


def _rank(outline: Outline) -> tuple[object, ...]:
    front = outline.front
    pieces = _DIGITS.split(outline.source.slug.casefold())
    naturally = [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]
    return front.episode is None, front.episode or 0, _date(outline), naturally, outline.source.slug
