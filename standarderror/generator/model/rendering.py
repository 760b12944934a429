"""What rendering finds out about a lecture. A warm build reads some of it from the cache."""

from typing import NamedTuple

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.problems import Problem


class LectureLink(Frozen):
    """A link, at `line`, to the lecture with this slug."""

    line: int
    slug: str
    fragment: str


class Work(NamedTuple):
    """A cited work. Its entry in the reference list is `html`, or `text` where that cannot go."""

    anchor: str
    authors: str
    year: str
    html: str
    text: str


class Guard(Frozen):
    """How many of a page's results are held by pins, and how many things on it are not."""

    values: int = 0
    claims: int = 0
    figures: int = 0
    outputs: int = 0
    unpinned: int = 0
    literals: int = 0


class RenderError(Exception):
    """A fault that ends the making of a file: a mistake in a template, say."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.problem = problem
