"""Turning what code printed into what a reader should see."""

import os
import re
from collections.abc import Callable

from standarderror.generator.run.child.sitecustomize import PACKAGE_FOLDERS

_TERMINAL_CODE = re.compile(
    r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])"
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def text_cleaner(root: str) -> Callable[[str], str]:
    """A function that also makes paths the same on every machine: relative to the course."""
    home = os.path.expanduser("~")
    places = {home: "~/", os.path.dirname(os.__file__): "<python>/", root: ""}
    places |= dict.fromkeys(PACKAGE_FOLDERS, "<packages>/")
    # A repr doubles the backslashes of a Windows path.
    spellings = {
        spelling: name
        for folder, name in places.items()
        if folder != os.path.dirname(folder)
        for spelling in (folder, folder.replace("\\", "/"), folder.replace("\\", "\\\\"))
    }
    folders = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w.])({folders})(?:(?:/|\\\\?)([\w.-]*)|(?![\w-]|\.\w))")

    def relative(found: re.Match[str]) -> str:
        folder, name = found.groups()
        if name is None:
            return spellings[folder].rstrip("/") or "."
        # Under a home such as /root, "/root/child" may well be no path at all.
        if folder == home and folder.count("/") == 1 and not os.path.exists(found[0]):
            return found[0]
        return spellings[folder] + name

    return lambda text: pattern.sub(relative, as_on_a_terminal(text))


def as_on_a_terminal(text: str) -> str:
    """Without colour, and with only the last state of a line that was written over."""
    if text.isprintable():
        return text
    lines = _TERMINAL_CODE.sub("", _SURROGATE.sub("\ufffd", text)).split("\n")
    last_states = (line.rstrip("\r").rpartition("\r")[2] for line in lines)
    return _CONTROL.sub("", "\n".join(map(_backspaced, last_states))).rstrip("\n")


def _backspaced(line: str) -> str:
    if "\b" not in line:
        return line
    kept: list[str] = []
    for character in line:
        if character != "\b":
            kept.append(character)
        elif kept:
            kept.pop()
    return "".join(kept)
