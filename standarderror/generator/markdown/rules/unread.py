"""Syntax that no rule took, and that would be published as text against the author's intent."""

import re

from standarderror.generator.markdown.rules.adapter import LineState
from standarderror.generator.markdown.rules.attributes import ATTRIBUTES

LABEL_START = re.compile(r"\{ *#(?:fig|tbl|eq|sec)-")
AFTER_SPAN = re.compile(r"(?<=[)`])\{(?:\.|target=)")


def stray(state: LineState, silent: bool) -> bool:
    """The last rule. It only reports, and leaves the characters to become text."""
    if silent:
        return False
    if state.src.startswith("<!--", state.pos):
        advice = "End it with `-->`. A comment that holds blank lines must start a line."
        state.reading.error(state.line, "this comment is not closed in its paragraph", advice)
    elif LABEL_START.match(state.src, state.pos):
        advice = (
            "A label goes at the end of a heading, of a `$$` formula or of a `: Caption` under "
            "a table, or right after an image."
        )
        state.reading.warn(state.line, "this label names nothing, and shows as text", advice)
    elif AFTER_SPAN.match(state.src, state.pos) and ATTRIBUTES.match(state.src, state.pos):
        message = "attributes on a link or a code span have no effect, and show as text"
        state.reading.warn(state.line, message, "Remove them, or write the element in HTML.")
    return False
