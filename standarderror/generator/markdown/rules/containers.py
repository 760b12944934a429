"""`:::` containers, and Quarto's callouts, which become alerts.

The rule only marks each line of colons. They are paired afterwards, so that equal colons nest and
a `:::` inside a fence is code.
"""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from standarderror.generator.course.log import Log
from standarderror.generator.course.spelling import suggestion
from standarderror.generator.markdown.limits import check_nesting
from standarderror.generator.markdown.rules.attributes import (
    ATTRIBUTES,
    Attributes,
    read_attributes,
)
from standarderror.generator.markdown.tokens import new_part

ALERTS = ("note", "tip", "important", "warning", "caution")
KINDS = ("exercise", "solution", *(f"callout-{kind}" for kind in ALERTS))


def colons(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    begin = state.bMarks[start] + state.tShift[start]
    if not state.src.startswith(":::", begin) or state.is_code_block(start):
        return False
    if not silent:
        token = state.push("colons", "div", 0)
        token.info = state.src[begin : state.eMarks[start]].strip(": \t")
        token.map = [start, start + 1]
        state.line = start + 1
    return True


def pair_containers(tokens: list[Token], log: Log) -> list[Token]:
    paired: list[Token] = []
    stack: list[Token] = []

    def close() -> None:
        kind = stack.pop().type.replace("_open", "_close")
        paired.append(Token(kind, "div", -1, block=True))

    def close_unclosed() -> None:
        while stack and stack[-1].markup == ":::":
            advice = "End it with a line of `:::`, indented as this one is and not under raw HTML."
            log.error(stack[-1].meta["line"], "this container is never closed", advice)
            close()

    for token in tokens:
        if token.type == "colons" and not token.info:
            if stack and stack[-1].markup == ":::":
                close()
            else:
                advice = "Remove it, or indent it as the line that opens its container."
                log.error(token.meta["line"], "this `:::` closes no container", advice)
            continue
        if token.type == "colons":
            _open(token, log)
        if token.nesting < 0:
            close_unclosed()
            stack.pop()
        elif token.nesting > 0:
            stack.append(token)
            check_nesting(len(stack), token.meta["line"])
        paired.append(token)
    close_unclosed()
    return paired


def _open(token: Token, log: Log) -> None:
    line = token.meta["line"]
    if ATTRIBUTES.fullmatch(token.info):
        attributes = read_attributes(token.info)
        title = attributes.pairs.get("title", (0, ""))[1]
        names = attributes.classes
    else:
        name, title = [*re.split(r"\s+", token.info, maxsplit=1), ""][:2]
        attributes, names = Attributes(), (name.strip("{.}"),)
    kind = next((name.lower() for name in names if name.lower() in KINDS), "")
    if not kind:
        name = names[0] if names else token.info
        log.error(line, f"unknown container `{name}`", suggestion(name, KINDS))
    token.type = "alert_open" if kind.startswith("callout-") else "container_open"
    token.nesting, token.markup, token.info = 1, ":::", ""
    token.meta |= {"kind": kind.removeprefix("callout-") or "exercise", "label": attributes.label}
    token.children = [new_part("title", line, title)] if title else None
