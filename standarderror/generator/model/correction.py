"""A change that its author has owned up to, with `pin --note`."""

import datetime
from dataclasses import field
from typing import NamedTuple

from standarderror.generator.model.change import Subject
from standarderror.generator.model.frozen import Frozen


class Correction(Frozen):
    """What readers are told of one result. Everything in it is plain text.

    A value went from `old` to `new`, in a sentence that reads `before` and `after` it. An empty
    one of the two means that it was added or withdrawn. For a block or a file, `difference` has
    the lines of the drift report. `key` and `near` are those of the result's pin, and follow it.
    """

    date: datetime.date
    note: str
    subject: Subject
    old: str = ""
    new: str = ""
    before: str = ""
    after: str = ""
    difference: str = ""
    key: str = field(default="", compare=False)
    near: str = field(default="", compare=False)
    in_solution: bool = field(default=False, compare=False)
    # Where the result is now. This is not stored.
    steps: tuple[int, ...] = field(default=(), compare=False)


class Erratum(NamedTuple):
    """All that one note corrected in one lecture. `html` lists the changes."""

    date: datetime.date
    note: str
    anchor: str
    html: str = ""
