"""The variables in an inline value's source, and where a lecture names them."""

import re

from standarderror.generator.model.lecture import Block, Lecture

NAME = r"[^\W\d]\w*+"
# Not an attribute, a function, a quoted key or the letter of a format.
VARIABLE = re.compile(rf"""(?<![\w.:!'"]){NAME}(?![('"])""")


def variables_in(source: str) -> list[str]:
    return VARIABLE.findall(source)


def nameless(source: str) -> str:
    """What a rename leaves of it, however it is spaced and quoted."""
    return VARIABLE.sub("_", source).replace(" ", "").replace('"', "'")


def first_lines(lecture: Lecture) -> dict[str, int]:
    """Each name in the lecture's blocks, with the line where it first stands."""
    lines: dict[str, int] = {}
    for block in lecture.steps:
        if isinstance(block, Block):
            for line, code in enumerate(block.code.split("\n"), block.code_line):
                for name in re.findall(NAME, code):
                    lines.setdefault(name, line)
    return lines
