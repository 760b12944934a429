"""How a lecture's process reports to its supervisor.

Events are pickled to a file in a scratch folder. After each, a marker goes down standard output
and standard error, so that printed text falls into place between events whoever printed it, and
survives a crash.
"""

import os
from dataclasses import dataclass
from typing import Literal

from standarderror.generator.model.output import Output
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import ClaimResult, ValueResult
from standarderror.generator.run.job import Job, Notice, Study, Trace

# Files in the scratch folder.
ORDER, SEQUEL, EVENTS, STACK, OPENED = "order", "sequel", "events", "stack", "opened"

# A marker is the run's token, one of these letters and a number.
BEGAN, EVENT, ENDED, EXITED = b"B", b"E", b"F", b"X"
MARKER_TAIL = 13
# In place of an instruction's index: the process waits for its sequel.
WAITING = -1


@dataclass(frozen=True)
class Order:
    """With `awaits_sequel`, `job` is only the start of one that will come in the file SEQUEL."""

    job: Job
    root: str
    environment: dict[str, str]
    awaits_sequel: bool


@dataclass(frozen=True)
class Began:
    index: int


@dataclass(frozen=True)
class StudyBegan:
    name: str
    line: int


@dataclass(frozen=True)
class StudyEnded:
    """`study` is None when the call raised, or its result cannot stand in for it."""

    study: Study | None


@dataclass(frozen=True)
class StudyReused:
    key: str
    line: int


@dataclass(frozen=True)
class FigureSaved:
    """`savefig` wrote this figure to a file with this digest."""

    digest: str
    figure: Output


Event = (
    FigureSaved
    | Began
    | Output
    | ValueResult
    | ClaimResult
    | Literal["block finished"]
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
