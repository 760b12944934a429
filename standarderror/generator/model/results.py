"""What running a lecture gives: the values that pins and pages are made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from standarderror.generator.model.output import Output
from standarderror.generator.model.problems import Problem

# When a run began and ended, in seconds since 1970.
Period = tuple[float, float]


@dataclass(frozen=True)
class BlockResult:
    outputs: tuple[Output, ...]


@dataclass(frozen=True)
class ValueResult:
    """An inline value. One that is maths also has `tex`, which a formula shows in its place."""

    text: str
    tex: str = ""


@dataclass(frozen=True)
class ClaimResult:
    """`operands` pairs each compared expression with the value that it last had."""

    holds: bool
    operands: tuple[tuple[str, str], ...] = ()


Result = BlockResult | ValueResult | ClaimResult


@dataclass(frozen=True)
class Run:
    """What a reader would see of one run, by index into `Lecture.steps`.

    Outputs that the options keep off the page are already gone. A step that failed, was not
    reached or is under `eval: false` has no result; `complete` is false after the first two.
    `files` holds the SHA-256 of each linked file that exists, and `written` names the course's
    files that the code wrote. `versions` has `python` and the packages that the code imports.
    """

    results: Mapping[int, Result] = field(default_factory=dict)
    complete: bool = False
    files: Mapping[str, str] = field(default_factory=dict)
    written: frozenset[str] = frozenset()
    versions: Mapping[str, str] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()
    period: Period = (0, 0)
    # What the pins hold of the files that are both written and linked.
    written_files: Mapping[str, Output] = field(default_factory=dict)
