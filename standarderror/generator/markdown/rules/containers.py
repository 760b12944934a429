"""Lines of colons, which open and close containers.

The rule only marks each such line. They are paired as the tree is built, so that equal colons nest
and a `:::` inside a fence is code.
"""

import re
from dataclasses import replace

from markdown_it.rules_block import StateBlock, html_block

from standarderror.generator.course.log import Log
from standarderror.generator.course.spelling import near_miss, suggestion
from standarderror.generator.markdown.rules.adapter import row
from standarderror.generator.markdown.rules.attributes import (
    ATTRIBUTES,
    Attributes,
    read_attributes,
)
from standarderror.generator.model.containers import PLACES, TYPED

_LITERAL_HTML = re.compile(r"(?i)<(?:[!?]|(?:script|pre|style|textarea)\b)")


def colons(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not row(state, start).startswith(":::") or state.is_code_block(start):
        return False
    if not silent:
        token = state.push("colons", "div", 0)
        token.info, token.map = row(state, start).strip(": \t"), [start, start + 1]
        state.line = start + 1
    return True


def html_up_to_colons(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Raw HTML runs to a blank line or, as in Pandoc, to a line of colons."""
    text = row(state, start)
    if not silent and text.startswith("<") and not _LITERAL_HTML.match(text):
        for line in range(start + 1, end):
            if state.isEmpty(line) or colons(state, line, end, silent=True):
                return html_block(state, start, line, silent)
    return html_block(state, start, end, silent)


def read_opening(text: str, line: int, log: Log) -> Attributes:
    """What follows the colons. `exercise Two dice` is short for `{.exercise title="Two dice"}`."""
    if re.fullmatch(r"\{\s*\}", text):
        return Attributes()
    if is_braced := bool(ATTRIBUTES.fullmatch(text)):
        attributes = read_attributes(text)
    else:
        name, title = [*re.split(r"\s+", text, maxsplit=1), ""][:2]
        attributes = Attributes("", (name.strip("{.}"),), {"title": (0, title)} if title else {})
    classes, known = [], (*TYPED, *PLACES, "content-visible", "content-hidden")
    for name in attributes.classes:
        is_readable = is_braced or re.fullmatch(r"[\w-]+|\{[\w-]+\}", text)
        # A misspelt `solution` or `hidden` must not publish what it was meant to hold back.
        if name.lower() not in known and (not is_readable or near_miss(name, known)):
            log.error(line, f"unknown container `{name}`", suggestion(name, TYPED | PLACES))
        else:
            classes.append(name.lower() if name.lower() in known else name)
    return replace(attributes, classes=tuple(classes))
