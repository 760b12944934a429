"""When a text equals its pin."""

import re
from collections.abc import Iterator

from standarderror.generator.model.output import Tolerance
from standarderror.generator.outputs.text.numbers import moved_numbers

EXACT = Tolerance()
SIGNS = "-+\u2212"
# The second term of 1.0-0.0x, whose sign would else be read as a hyphen.
ZERO_TERM = re.compile(r"(?<=[\w)])-(?=0\.0+(?![0-9]))")


def same_text(old: str, new: str, tolerance: Tolerance) -> bool:
    """Exact, but for line ends, trailing spaces, the sign of zero and the tolerance.

    numpy and pandas pad every column to its widest number. So once one number is respelt within
    these bounds, spacing stops counting, and so does where an array wraps.
    """
    old, new = ZERO_TERM.sub("+", old), ZERO_TERM.sub("+", new)
    if old == new or lines_of(old) == lines_of(new):
        return True
    before, after = list(_unwrapped(old)), list(_unwrapped(new))
    if len(before) != len(after):
        return False
    respelt = False
    for old_line, new_line in zip(before, after, strict=True):
        moved = [] if old_line == new_line else moved_numbers(old_line, new_line)
        if moved is None:
            return False
        for was, now in moved:
            signed_zero = was.value == 0 and was.text.lstrip(SIGNS) == now.text.lstrip(SIGNS)
            if not (signed_zero or (tolerance != EXACT and tolerance.allows(was.value, now.value))):
                return False
            respelt = True
    return respelt


def same_words(old: str, new: str, tolerance: Tolerance) -> bool:
    """As `same_text`, where white space does not count."""
    return old == new or same_text(" ".join(old.split()), " ".join(new.split()), tolerance)


def lines_of(text: str) -> list[str]:
    return [line.rstrip(" \t") for line in re.split(r"\r\n?|\n", text.rstrip(" \t\r\n"))]


def _unwrapped(text: str) -> Iterator[str]:
    """Lines, with those inside square brackets joined."""
    pending, depth = [], 0
    for line in lines_of(text):
        pending.append(line)
        depth += line.count("[") - line.count("]")
        if depth <= 0:
            yield " ".join(pending)
            pending, depth = [], 0
    yield from pending
