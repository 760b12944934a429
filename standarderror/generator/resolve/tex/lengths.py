"""Lengths such as `4pt`."""

from __future__ import annotations

import re

from standarderror.generator.resolve.tex.errors import unsupported
from standarderror.generator.resolve.tex.tree import Cursor, TexGroup

# As in a document set in 10pt type.
_EMS = {
    "em": 1,
    "ex": 0.431,
    "mu": 1 / 18,
    "pt": 0.1,
    "bp": 0.1,
    "pc": 1.2,
    "px": 1 / 16,
    "mm": 0.2845,
    "cm": 2.845,
    "in": 7.227,
    "\\jot": 0.3,
    "\\baselineskip": 1.2,
}
_LENGTH = re.compile(r"([-+]?)(\d+[.,]?\d*|[.,]\d+|(?=\\))([a-z]{2}|\\[a-z]+)")


def in_ems(length: str) -> float | None:
    found = _LENGTH.fullmatch("".join(length.split()))
    if not found or found[3] not in _EMS:
        return None
    return round(float(found[1] + (found[2] or "1").replace(",", ".")) * _EMS[found[3]], 4)


def read_length(command: str, cursor: Cursor) -> float:
    """In braces, or bare as in `\\kern 3pt`."""
    length = ""
    if isinstance(cursor.peek(), TexGroup):
        length = cursor.word(command)
    else:
        while in_ems(length) is None and len(length) < 20 and cursor.peek():
            length += cursor.word(command)
    if (ems := in_ems(length)) is None:
        raise unsupported(f"the length `{length}` after {command}")
    return ems
