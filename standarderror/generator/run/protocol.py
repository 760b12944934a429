"""How a lecture's process reports to its supervisor.

Events are pickled to a file in a scratch folder. After each, a marker goes down standard output
and standard error, so that printed text falls into place between events whoever printed it, and
survives a crash.
"""

import os

from standarderror.generator.files import KnownDigests
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.output import Output
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import ClaimResult, ValueResult
from standarderror.generator.run.job import Notice, Study, Trace
from standarderror.generator.run.variation import Evidence, Variation

# Files in the scratch folder. ORDERS holds an `Order`, then tuples of instructions to run, and
# last an empty tuple. USES is the log of what native code and child processes use.
ORDERS, EVENTS, STACK, USES = "orders", "events", "stack", "uses"
# Exists while a preview has started the run and no save has yet asked for it.
EARLY = "early"

# A marker is the run's token, one of these letters and a number.
BEGAN, FINISHED, EVENT, ENDED, EXITED = b"B", b"D", b"E", b"F", b"X"
MARKER_TAIL = 13


class Order(Frozen):
    """What a lecture's process must know before its first step."""

    path: str
    root: str
    environment: dict[str, str]
    studies: tuple[Study, ...]
    digests: KnownDigests
    seed: int | None
    variation: Variation | None


class Began(Frozen):
    """The instruction at `index` starts."""

    index: int


class Finished(Frozen):
    """The current instruction is over, with a `Problem` before this unless it `succeeded`."""

    succeeded: bool


class StudyBegan(Frozen):
    """A study is called and has no cached result."""

    name: str
    line: int


class StudyEnded(Frozen):
    """A study has returned. `study` is None if its result cannot stand in for a call."""

    study: Study | None


class StudyReused(Frozen):
    """A cached result is returned in place of a call."""

    key: str
    line: int


class FigureSaved(Frozen):
    """The event that `savefig` wrote this figure to a file with this digest."""

    digest: str
    figure: Output


class Named(Frozen):
    """An output with a display id. An `update` replaces those of the same name."""

    name: str
    output: Output
    update: bool


class Cleared(Frozen):
    """The block's outputs so far are dropped: now, or with `wait`, when the next one comes."""

    wait: bool


Event = (
    FigureSaved
    | Named
    | Cleared
    | Began
    | Output
    | ValueResult
    | ClaimResult
    | Evidence
    | Finished
    | Notice
    | Problem
    | StudyBegan
    | StudyEnded
    | StudyReused
    | Trace
)


def token(scratch: str) -> bytes:
    return b"\0" + os.path.basename(scratch).encode()


def marker(scratch: str, letter: bytes, number: int = 0) -> bytes:
    return token(scratch) + letter + b"%12d" % number
