"""Lines of colons, which open and close containers.

The rule only marks each such line. They are paired as the tree is built, so that equal colons nest
and a `:::` inside a fence is code.
"""

import re

from markdown_it.rules_block import StateBlock

from standarderror.generator.course.log import Log
from standarderror.generator.course.spelling import suggestion
from standarderror.generator.markdown.rules.adapter import row
from standarderror.generator.markdown.rules.attributes import (
    ATTRIBUTES,
    Attributes,
    read_attributes,
)
from standarderror.generator.model.containers import CONTAINERS


def colons(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not row(state, start).startswith(":::") or state.is_code_block(start):
        return False
    if not silent:
        token = state.push("colons", "div", 0)
        token.info, token.map = row(state, start).strip(": \t"), [start, start + 1]
        state.line = start + 1
    return True


def read_opening(text: str, line: int, log: Log) -> tuple[str, str, str]:
    """The kind, title and label in what follows the colons: `exercise Title`, or attributes."""
    if ATTRIBUTES.fullmatch(text):
        attributes = read_attributes(text)
        title = attributes.pairs.get("title", (0, ""))[1]
        names = attributes.classes
    else:
        name, title = [*re.split(r"\s+", text, maxsplit=1), ""][:2]
        attributes, names = Attributes(), (name.strip("{.}"),)
    kind = next((name.lower() for name in names if name.lower() in CONTAINERS), "")
    if not kind:
        name = names[0] if names else text
        log.error(line, f"unknown container `{name}`", suggestion(name, CONTAINERS))
    return kind or "exercise", title, attributes.label
