"""Syntax that no rule took, and that would be published as text against the author's intent."""

import re

from standarderror.generator.markdown.rules.adapter import LineState
from standarderror.generator.model.containers import PREFIXES

LABEL_START = re.compile(rf"\{{ *#(?:{'|'.join(PREFIXES)})-")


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
            "a table, right after an image, or after the `:::` of a container."
        )
        state.reading.warn(state.line, "this label names nothing, and shows as text", advice)
    return False
