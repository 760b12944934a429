"""Where each line of a lecture came from, once other files are included in it.

Every stage counts lines in the whole text. A problem is moved to its own file as it is shown.
"""

import re
from bisect import bisect_right
from dataclasses import replace
from typing import NamedTuple

from standarderror.generator.model.problems import Problem


class Origin(NamedTuple):
    """The source of a stretch of a lecture that includes other files.

    From line `start` of the whole text on, the lines are those of `path` from `line` on.
    """

    start: int
    path: str
    line: int


def at_its_origin(problem: Problem, origins: tuple[Origin, ...]) -> Problem:
    """`origins` are those of the lecture at `problem.path`: none if it includes nothing."""
    if not origins:
        return problem

    def locate(line: int) -> tuple[str, int]:
        origin = origins[max(bisect_right(origins, line, key=lambda each: each.start) - 1, 0)]
        return origin.path, origin.line + line - origin.start

    path, line = locate(problem.line)

    def mention(found: re.Match[str]) -> str:
        other, number = locate(int(found[1]))
        return f"at line {number}" + (f" of {other}" if other != path else "")

    def with_places(text: str) -> str:
        place = re.compile(re.escape(problem.path) + r":(\d+)")
        return place.sub(lambda found: "{}:{}".format(*locate(int(found[1]))), text)

    # Marks count characters, so a detail that has some must keep its text.
    details = tuple(
        each if each.marks else replace(each, text=with_places(each.text))
        for each in problem.details
    )
    message = re.sub(r"\bat line (\d+)", mention, problem.message)
    return replace(problem, path=path, line=line, message=message, details=details)
