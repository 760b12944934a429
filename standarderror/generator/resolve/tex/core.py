"""The calls to math-core, which lays out the TeX that the other stages have simplified."""

from __future__ import annotations

import re
from functools import cache

from math_core import LatexError, LatexToMathML

from standarderror.generator.resolve.tex.errors import TexError, unknown

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
# math-core's complaints about TeX that is wrong anywhere. The rest are about its own limits.
_MISTAKES = {
    "Duplicate subscript": "a symbol has two subscripts or two superscripts",
    "'^' or '_' directly": "a ^ or _ is followed by another",
    "Expected argument": "a command, ^ or _ lacks an argument",
    'Found "&"': "an & stands outside an environment such as aligned",
    "There must be a parenthesis": "\\left, \\right or \\big lacks its bracket",
    "Found more than one infix": "one group has two of \\over, \\atop and \\choose",
    'Unexpected "$"': "a $ stands inside it",
}


def convert(tex: str, *, display: bool) -> str:
    try:
        return _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        complaint = str(error).partition(": ")[2].rstrip(".")
    if name := re.fullmatch(r'Unknown command "(.*)"', complaint):
        raise unknown(name[1])
    for start, fault in _MISTAKES.items():
        if complaint.startswith(start):
            raise TexError(fault)
    raise TexError(f"something in it is not supported ({complaint})", "Write it another way.")


@cache
def complaint_about(tex: str) -> str:
    """What math-core has against this TeX, or ""."""
    try:
        _CONVERTER.convert_with_local_state(tex, displaystyle=False)
    except LatexError as error:
        return str(error)
    return ""


def is_built_in(command: str) -> bool:
    """Whether math-core knows the command, in maths."""
    return not re.search("Unknown command|Not valid in math mode", complaint_about(command))
