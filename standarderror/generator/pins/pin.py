"""Pins, and the results that they are compared with."""

from collections.abc import Mapping
from dataclasses import field

from standarderror.generator.model.change import Subject
from standarderror.generator.model.correction import Correction
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.output import Output, Tolerance

FORMAT = 2


class Pin(Frozen):
    """The approved outputs of one block, one use of an inline value, or one written file.

    `key` is a value's source, a file's path or, for a block with no label, its code's digest.
    `clock` lists the dates and times in the outputs that were those of the run. `near` is a
    digest of the words around the result: it helps to find the result, and is no part of it.
    """

    subject: Subject
    key: str
    outputs: tuple[Output, ...]
    label: str = ""
    clock: tuple[str, ...] = ()
    near: str = field(default="", compare=False)


class PinFile(Frozen):
    """A lecture's pins, and the versions of the packages that gave them.

    `typed` has a digest of each number in the prose that then quoted a long output.
    """

    pins: tuple[Pin, ...] = ()
    versions: Mapping[str, str] = field(default_factory=dict)
    format: int = FORMAT
    typed: tuple[str, ...] = field(default=(), compare=False)
    corrections: tuple[Correction, ...] = ()


class Candidate(Frozen):
    """A place in the lecture that can have a pin, and the `pin` that it would get now.

    `keys` are those that an earlier pin of it could have, the surest first.
    """

    pin: Pin
    line: int
    keys: tuple[str, str]
    step: int | None = None
    tolerance: Tolerance = field(default_factory=Tolerance)
    mask: str = ""
    was_run: bool = True
