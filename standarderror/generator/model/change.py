"""A result that is not the one that its author approved."""

from dataclasses import field
from typing import Literal

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.output import Output, Tolerance
from standarderror.generator.model.problems import Detail

Subject = Literal["block", "value", "file"]


class Change(Frozen):
    """A result that is new (no `old`), has vanished (no `new`) or differs from its pin.

    `name` is a value's expression, a file's path or a block's label. `sentence` quotes a value,
    marked, as readers last saw it, or the words that lead up to a block. An `unsure` result may
    equal `old`, but `old` may be another result's pin.
    """

    subject: Subject
    name: str
    line: int
    old: tuple[Output, ...]
    new: tuple[Output, ...]
    sentence: Detail | None = None
    tolerance: Tolerance = field(default_factory=Tolerance)
    unsure: bool = False
    step: int | None = None  # its index in `Lecture.steps`, if it is still there

    @property
    def is_new(self) -> bool:
        return not self.old and not self.unsure
