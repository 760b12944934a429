"""IPython's syntax in a block, rewritten as Python with every line kept in its place."""

import re
from collections.abc import Callable
from typing import NamedTuple

# The kernel puts its `Magics` among the built-ins under this name.
RUNNER = "__standarderror_magics__"
# Magics that prepare a notebook, and have nothing to do in a build.
_SET_UP = re.compile(
    r"%(?:matplotlib|config|autoreload|aimport|xmode|colors|gui|autosave)\b"
    r"|%(?:re)?load_ext +autoreload\b"
)
# A build skips these too: it must not change the packages that other lectures are using.
INSTALLS = re.compile(
    r"[%!] *(?:(?:\S*python[\d.]*|\{sys.executable\}) +-m +|uv +)?(?:pip3?|conda|mamba)"
    r"(?: +-\S+)* +install\b"
)
_PYLAB = "from pylab import *; import numpy as np, matplotlib.pyplot as plt"
_LINE = re.compile(
    r"(?P<indent>[ \t]*)(?P<target>[\w.]+(?:, *[\w.]+)* *= *)?"
    r"(?P<magic>%%?(?P<name>[A-Za-z_]\w*)|!!?)[ \t]*(?P<rest>.*)"
)
_HELP = re.compile(r"([ \t]*)(?=.*\?)(\?{0,2})([\w.]+)(\?{0,2})[ \t]*")
# Those that run the Python that follows them, and the options that come first.
_WRAPPERS = {
    "time": re.compile(r"(?:--no-raise-error\s*)?"),
    "timeit": re.compile(r"(?:-[qotc]*(?:[nrp] *\d+|[qotc])+(?:\s+|$))*"),
    "capture": re.compile(r".*"),
}


class Wrapper(NamedTuple):
    """A magic that runs the code after it: `%time`, `%timeit` or `%%capture`.

    It was taken off the code at `line`, counted from 1. The code of a cell's magic is all that
    follows that line.
    """

    line: int
    name: str
    options: str
    is_cell: bool
    has_target: bool


class Translation(NamedTuple):
    """A block as plain Python, with the `Wrapper`s to put back and each magic by its line."""

    code: str
    wrappers: tuple[Wrapper, ...]
    magics: dict[int, str]


def is_set_up(typed: str) -> bool:
    return bool(_SET_UP.match(typed) or INSTALLS.match(typed))


def translate(code: str, fault_line: Callable[[str], int | None]) -> Translation:
    """Rewrites only lines at which Python stops, so a `%` in a string or a sum is left alone."""
    lines = code.split("\n")
    wrappers: list[Wrapper] = []
    magics: dict[int, str] = {}
    # A cell's magic goes first, as its body need not be Python.
    first = next((n for n, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#")), 1)
    number = first if lines[first - 1].startswith("%%") else fault_line(code)
    while number and number <= len(lines):
        at = number - 1
        if asked := _HELP.fullmatch(lines[at]):
            lines[at] = f"{asked[1]}%pinfo{'2' * (len(asked[2] + asked[4]) > 1)} {asked[3]}"
        if not (found := _LINE.fullmatch(lines[at])):
            break
        magics[number], rest, name = found["magic"], found["rest"], found["name"]
        is_cell = found["magic"].startswith("%%")
        if is_cell and number != first:
            break
        end = at + 1
        while rest.endswith("\\") and end < len(lines):
            rest, lines[end], end = f"{rest[:-1]} {lines[end]}", "", end + 1
        if name in _WRAPPERS and (is_cell or name != "capture"):
            options = _WRAPPERS[name].match(rest)
            assert options
            wrappers.append(Wrapper(number, name, options[0], is_cell, bool(found["target"])))
            python = rest[options.end() :]
            python = python if python.strip()[:1] not in ("", "#") else "" if is_cell else "None"
        elif is_cell:
            python = f"{RUNNER}.cell({name!r}, {rest!r}, {chr(10).join([*lines[end:], ''])!r})"
            del lines[end:]
        else:
            python = _call(found["magic"], rest, bool(found["target"]))
            # Nothing may stand before an import from __future__.
            python = "" if (number, python, found["target"]) == (first, "None", None) else python
        lines[at] = found["indent"] + (found["target"] or "") + python
        number = fault_line("\n".join(lines))
    return Translation("\n".join(lines), tuple(wrappers), magics)


def _call(magic: str, rest: str, has_target: bool) -> str:
    if is_set_up(f"{magic} {rest}"):
        return "None"
    if magic == "%pylab":
        return _PYLAB
    if magic.startswith("%"):
        return f"{RUNNER}.line({magic[1:]!r}, {rest!r})"
    return f"{RUNNER}.{'lines_of' if has_target or magic == '!!' else 'system'}({rest!r})"
