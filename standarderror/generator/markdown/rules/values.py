"""Code spans, some of which are inline values."""

import re

from markdown_it.rules_inline import backtick
from markdown_it.token import Token

from standarderror.generator.course.spelling import near_miss
from standarderror.generator.markdown.expressions import read_field
from standarderror.generator.markdown.marks import VALUE
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.state import LineState

VALUE_SPAN = re.compile(VALUE)
MISSPELT = re.compile(r"`\{ *\.?(\w+) *\}\s*[^`\s]")


def code_span(state: LineState, silent: bool) -> bool:
    start, line = state.pos, state.line if state.src[state.pos] == "`" else 0
    if not line:
        return False
    found = VALUE_SPAN.match(state.src, start, state.posMax)
    if found and not state.reading.fragment:
        if not silent:
            for token in value_tokens(found, line, state.reading):
                pushed = state.push(token.type, token.tag, 0)
                pushed.content, pushed.markup, pushed.meta = token.content, "`", token.meta
        state.pos = found.end()
        return True
    backtick(state, silent)
    typed = state.src[start : state.pos]
    misspelt = MISSPELT.match(typed)
    if not silent and not (misspelt and near_miss(misspelt[1], ["python"])):
        # The space keeps a span that opens with ```python from passing as a quoted fence.
        state.reading.account_for(" ." + typed, line)
    return True


def value_tokens(found: re.Match[str], line: int, reading: Reading) -> list[Token]:
    """A `value` that waits for its step index, or a code span where it cannot be read."""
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
        return [Token("code_inline", "code", 0, content=source, meta={"line": line})]
    token = Token("value", "", 0, content=source, meta={"line": line, "pending": value})
    return [Token("text", "", 0, content=prefix, meta={"line": line}), token] if prefix else [token]
