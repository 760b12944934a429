"""Code spans, some of which are inline values."""

import re

from markdown_it.rules_inline import backtick

from standarderror.generator.course.spelling import near_miss
from standarderror.generator.markdown.code.expressions import read_field
from standarderror.generator.markdown.code.marks import VALUE
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.adapter import LineState
from standarderror.generator.markdown.rules.attributes import (
    ATTRIBUTES,
    read_attributes,
    report_unused,
)
from standarderror.generator.model.nodes import Code, InlineValue

VALUE_SPAN = re.compile(VALUE)
_AFTER_CODE = re.compile(rf"\{{=(?P<format>\w+)\}}|(?=\{{\.){ATTRIBUTES.pattern}")
MISSPELT = re.compile(r"`\{ *\.?(\w+) *\}\s*[^`\s]")


def code_span(state: LineState, silent: bool) -> bool:
    start, line = state.pos, state.line if state.src[state.pos] == "`" else 0
    if not line:
        return False
    found = VALUE_SPAN.match(state.src, start, state.posMax)
    if found and not state.reading.fragment:
        if not silent:
            prefix, value = read_value(found, line, state.reading)
            state.append_pending(prefix)
            state.add(value)
        state.pos = found.end()
        return True
    backtick(state, silent)
    typed = state.src[start : state.pos]
    misspelt = MISSPELT.match(typed)
    if not silent and not (misspelt and near_miss(misspelt[1], ["python"])):
        # The space keeps a span that opens with ```python from passing as a quoted fence.
        state.reading.account_for(" ." + typed, line)
    found = _AFTER_CODE.match(state.src, state.pos, state.posMax)
    if found and typed.strip("`") and not state.reading.fragment:
        if not silent:
            _apply(found, state)
        state.pos = found.end()
    return True


def _apply(found: re.Match[str], state: LineState) -> None:
    """`{=html}` makes a code span raw HTML, and one for another format is left out."""
    if found["format"] == "html":
        state.tokens[-1].type = "html_inline"
    elif found["format"]:
        state.tokens[-1].type, state.tokens[-1].content = "text", ""
    else:
        attributes = read_attributes(found[0])
        report_unused(attributes, ("python",), "code span", state.line, state.reading)


def read_value(found: re.Match[str], line: int, reading: Reading) -> tuple[str, InlineValue | Code]:
    """The text that a `=` puts before a value, and the value: a code span if it cannot be read."""
    reading.account_for(found[0], line)
    source = re.sub(r"\n[ \t]*", " ", found["field"]).strip()
    try:
        prefix, value = read_field(source, line)
    except ValueError as error:
        reading.error(
            line,
            f"cannot read the inline value `{source[:80]}`: {error}",
            "Write `{python} EXPRESSION:FORMAT` as in an f-string, with a lambda in parentheses. "
            "To show it as text, use double backticks.",
        )
        return "", Code(line, source)
    return prefix, InlineValue(line, value)
