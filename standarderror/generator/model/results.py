"""What running a lecture gives: the values that pins and pages are made from."""

from collections.abc import Mapping
from dataclasses import field

from standarderror.generator.model.correction import Correction
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.output import Output
from standarderror.generator.model.problems import Problem

# When a run began and ended, in seconds since 1970.
Period = tuple[float, float]


class BlockResult(Frozen):
    """What one block showed, in order."""

    outputs: tuple[Output, ...]


class ValueResult(Frozen):
    """An inline value. One that is maths also has `tex`, which a formula shows in its place."""

    text: str
    tex: str = ""


class ClaimResult(Frozen):
    """A claim's verdict. `operands` pairs each compared expression with its last value."""

    holds: bool
    operands: tuple[tuple[str, str], ...] = ()


Result = BlockResult | ValueResult | ClaimResult


class Run(Frozen):
    """What a reader would see of one run, by index into `Lecture.steps`.

    Outputs that the options keep off the page are already gone. A step that failed, was not
    reached or is under `eval: false` has no result; `complete` is false after the first two.
    `files` holds the SHA-256 of each linked file that exists. `written` has the course's files
    that the code wrote, each with what its pin would hold, or None if the page does not link to it.
    `versions` has `python` and the packages that the code imports.
    """

    results: Mapping[int, Result] = field(default_factory=dict)
    complete: bool = False
    files: Mapping[str, str] = field(default_factory=dict)
    written: Mapping[str, Output | None] = field(default_factory=dict)
    versions: Mapping[str, str] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()
    period: Period = (0, 0)
    # The course's files that the code read as inputs; and by step, those that it read or wrote.
    read: frozenset[str] = frozenset()
    used: Mapping[int, frozenset[str]] = field(default_factory=dict)
    corrections: tuple[Correction, ...] = ()
    # Those of `versions` that may be named while the solutions are withheld.
    outside_solutions: frozenset[str] = frozenset()
