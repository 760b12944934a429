"""`[words]{check="EXPR"}`, `[0.54]{.literal}`, and other spans such as `[]{#label}`."""

import re
from typing import Literal

from markdown_it.helpers import parseLinkLabel

from standarderror.generator.course.spelling import near_miss
from standarderror.generator.markdown.code.expressions import check_expression, syntax_error
from standarderror.generator.markdown.limits import MAX_EXPRESSION
from standarderror.generator.markdown.rules.adapter import LineState
from standarderror.generator.markdown.rules.attributes import (
    ATTRIBUTES,
    read_attributes,
    report_unused,
)
from standarderror.generator.markdown.rules.hidden import CONDITIONS, is_hidden
from standarderror.generator.model.nodes import Claimed, Styled, TypedNumber

CHECK = re.compile(r"""\{\s*check\s*=\s*(["'])""")
LITERAL = re.compile(r"\{ *\.literal *\}")
OTHER = re.compile(r"\{ *(?:[.#]([\w-]+)|([\w-]+) *=|(literal) *\})")
SPELLINGS = {"check": '[words]{check="EXPRESSION"}', "literal": "[0.54]{.literal}"}
# By the class that an author types: the element, and the theme's class.
_LOOKS: dict[str, tuple[Literal["u", "mark", "span"], str]] = {
    "underline": ("u", ""),
    "mark": ("mark", ""),
    "smallcaps": ("span", "small-caps"),
    "aside": ("span", "margin"),
    "column-margin": ("span", "margin"),
}


def span(state: LineState, silent: bool) -> bool:
    # Looking ahead, a span passes as plain brackets, so that link text may hold one.
    if state.src[state.pos] != "[" or silent or (close := parseLinkLabel(state, state.pos)) < 0:
        return False
    node: Claimed | TypedNumber | Styled
    hidden = False
    if found := LITERAL.match(state.src, close + 1, state.posMax):
        node, end = TypedNumber(state.line), found.end()
    elif not state.reading.fragment and (condition := _condition(state, close + 1)):
        node, end = _claim(state, condition[0]), condition[1]
    elif plain := _plain_span(state, close + 1):
        node, end, hidden = plain
    else:
        _report_other(state, close + 1)
        return False
    state.add(node, nesting=1).hidden = hidden
    maximum = state.posMax
    state.pos, state.posMax = state.pos + 1, close
    state.md.inline.tokenize(state)
    state.push("node", "", -1)
    state.reading.account_for(state.src[close:end], state.line)
    state.pos, state.posMax = end, maximum
    return True


def _plain_span(state: LineState, start: int) -> tuple[Styled, int, bool] | None:
    """The span, where it ends and whether it is hidden. None for a misspelt claim or literal."""
    found = ATTRIBUTES.match(state.src, start, state.posMax)
    if not found or state.reading.fragment or found[0] == "{-}":
        return None
    attributes = read_attributes(found[0])
    if any(near_miss(name, SPELLINGS) for name in (*attributes.classes, *attributes.pairs)):
        return None
    look = next((name for name in attributes.classes if name in _LOOKS), "")
    report_unused(attributes, (look, "style", *CONDITIONS), "span", state.line, state.reading)
    tag, css_class = _LOOKS.get(look, ("span", ""))
    node = Styled(state.line, tag, "", (), attributes.label, css_class, attributes.get("style"))
    return node, found.end(), is_hidden(attributes, state.reading)


def _claim(state: LineState, expression: str) -> Claimed | TypedNumber:
    """A claim that cannot be read keeps its words, and does not run."""
    try:
        check_expression(expression)
    except ValueError as error:
        advice = "Write one Python expression that gives True or False."
        state.reading.error(state.line, f"cannot read this claim: {error}", advice)
        return TypedNumber(state.line)
    return Claimed(state.line, expression)


def skip_condition(state: LineState, silent: bool) -> bool:
    """Keep the brackets in a claim's expression out of the search for the end of a link."""
    if silent and state.src[state.pos - 1] == "]" and (found := _condition(state, state.pos)):
        state.pos = found[1]
        return True
    return False


def _condition(state: LineState, start: int) -> tuple[str, int] | None:
    """The expression, and where its attribute ends. It may hold both quotes and braces."""
    opening = CHECK.match(state.src, start, state.posMax)
    if not opening:
        return None
    quote = opening[1]
    text = state.src[opening.end() : min(state.posMax, opening.end() + MAX_EXPRESSION + 2)]
    first = None
    for _, end in zip(range(8), re.finditer(rf"{quote}\s*\}}", text), strict=False):
        expression = re.sub(r"\\?\n[ \t]*", " ", text[: end.start()])
        candidate = expression.replace("\\" + quote, quote).strip(), opening.end() + end.end()
        if not syntax_error(candidate[0]):
            return candidate
        first = first or candidate
    return first


def _report_other(state: LineState, start: int) -> None:
    found = OTHER.match(state.src, start, state.posMax)
    if not found or (name := found[found.lastindex or 0]) == "check":
        return  # an unfinished claim is found with the others that did not become steps
    line = state.line + state.src.count("\n", state.pos, start)
    state.reading.account_for(state.src[start : found.end() + 1], line)
    meant = near_miss(name, SPELLINGS)
    advice = (
        f"Did you mean {SPELLINGS[meant]}?"
        if meant
        else "Write it as in [words]{#label .class key=value}. For plain text, write \\{."
    )
    state.reading.error(line, f"unknown attribute `{name}` after these brackets", advice)
