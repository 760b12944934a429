"""The unit of work, one lecture: plain data in and plain data out."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from standarderror.generator.files import KnownDigests
from standarderror.generator.model.dependency import Dependencies
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.output import Output
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import Period, Result
from standarderror.generator.run.variation import Evidence, Variation

# For each of standard output and standard error in one block, and for any one value.
OUTPUT_LIMIT = 10_000_000


class Instruction(Frozen):
    """One step to run. Its place and its time limit are no part of what it computes."""

    kind: Literal["block", "value", "claim"]
    code: str
    line: int = field(compare=False)
    timeout: float = field(compare=False)
    must_raise: bool = False
    conversion: str = ""
    format_spec: str = ""
    float_format: str = ""
    seed: int | None = None  # the lecture's, so that a new seed counts as new code


class Study(Frozen):
    """A pickled result of a `@study` call. It is `confirmed` once two computations agree.

    When it is reused, the modules that it `imported` are loaded, and its `stderr` and `warnings`
    are given again, as a block may publish them. `turns` are the seeds that it took from the
    `seed` setting: each asker, with its count before and after. Its `dependencies` include those of
    earlier steps, while `used` has only the course's files that its own step read or wrote.
    """

    key: str
    name: str
    value: bytes
    dependencies: Dependencies
    written: frozenset[str]
    imported: tuple[str, ...] = ()
    turns: tuple[tuple[str, int, int], ...] = ()
    used: frozenset[str] = frozenset()
    stderr: bytes = b""
    warnings: tuple[str, ...] = ()
    confirmed: bool = False
    # When the run that computed it began, in seconds since 1970.
    began: float = 0


class Job(Frozen):
    """A lecture to run, with the installed `modules` it imports and the `studies` it may reuse."""

    path: str
    instructions: tuple[Instruction, ...]
    modules: frozenset[str] = frozenset()
    studies: tuple[Study, ...] = ()
    digests: KnownDigests = field(default_factory=dict)
    variation: Variation | None = None


class Notice(Frozen):
    """A warning raised while instruction `during` ran, `offset` lines into instruction `at`."""

    during: int
    at: int
    offset: int
    text: str


class Trace(Frozen):
    """What a run touched. `dependencies` is None where the process did not live to tell.

    `written` has the digest of each file of the course that the code wrote. `read` names those that
    it read or tried to read, by any means, before writing them. `written_outside` has the absolute
    paths of the other files that it wrote. A `pure` run wrote no file anywhere, started no process
    and did not use the network.
    """

    dependencies: Dependencies | None = None
    written: Mapping[str, str] = field(default_factory=dict)
    digests: KnownDigests = field(default_factory=dict)
    pure: bool = False
    read: frozenset[str] = frozenset()
    # By instruction: the files of the course that it read or wrote.
    used: Mapping[int, frozenset[str]] = field(default_factory=dict)
    written_outside: frozenset[str] = frozenset()


class Outcome(Frozen):
    """All that a job gave, by index into its instructions, whatever the page will show of it."""

    results: Mapping[int, Result] = field(default_factory=dict)
    stderr: Mapping[int, str] = field(default_factory=dict)
    seconds: Mapping[int, float] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()
    failures: tuple[Problem, ...] = ()
    computed_studies: tuple[Study, ...] = ()
    reused_studies: frozenset[str] = frozenset()
    trace: Trace = field(default_factory=Trace)
    versions: Mapping[str, str] = field(default_factory=dict)
    modules: frozenset[str] = frozenset()
    period: Period = (0, 0)
    evidence: Mapping[int, Evidence] = field(default_factory=dict)  # only under other seeds
    # The figure in each file that `savefig` wrote, by the file's digest.
    saved_figures: Mapping[str, Output] = field(default_factory=dict)
