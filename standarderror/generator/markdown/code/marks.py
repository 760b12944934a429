"""What looks like a Python fence, an inline value or a claim, even a misspelt one."""

import re
from typing import NamedTuple

from standarderror.generator.course.spelling import near_miss

PYTHON = r"(?i:python3?|py)"
VALUE_START = rf"\{{ *{PYTHON} *\}}"
VALUE = rf"`[ \n]?{VALUE_START}\s*+(?P<field>[^`]++)`(?!`)"
FENCE = rf"(?P<fence>`{{3,}}+|~{{3,}}+)[ \t]*+(?:\{{ *)?(?:{PYTHON}|code-cell)\b[^`\n]*+$"

MARK = re.compile(
    rf"""
      ^(?:[ \t>]|[-+*]\ |\d{{1,9}}[.)]\ |\[\^[^\]\s]+\]:)*+ (?-x:{FENCE})
    | (?<![\w\\{{}}^]) (?<!\\`) (?<!\\\])
      (?: (?P<value> (?-x:\{{ *(?i:python) *\}}) | \{{eval\}}(?=`) )
        | (?<=`) (?<!``) \{{\ *\.?(?P<language>\w{{2,8}})\ *\}} (?=\s*+[^`]) )
    | (?<!\\) (?<!\\\]) \{{\s*+\.?(?P<attribute>\w{{4,6}})\s*+(?:=|:?\s*+["'“])
    """,
    re.VERBOSE | re.MULTILINE,
)


class Mark(NamedTuple):
    """Source text that looks as if it should run. `kind` is what a message calls it."""

    line: int
    kind: str


def find_marks(text: str, line: int = 1) -> list[Mark]:
    """The marks in a text that starts on `line`."""
    marks, position = [], 0
    for found in MARK.finditer(text):
        if kind := _kind(found):
            line += text.count("\n", position, found.start())
            position = found.start()
            marks.append(Mark(line, kind))
    return marks


def _kind(found: re.Match[str]) -> str:
    if found["fence"]:
        return "Python fence"
    if found["attribute"]:
        return "claim" if near_miss(found["attribute"], ["check"]) else ""
    if found["value"] or found["language"].lower() == "py":
        return "inline value"
    return "inline value" if near_miss(found["language"], ["python"]) else ""
