"""`$maths$` and `$$maths$$ {#eq-label}`, with inline values in them."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from standarderror.generator.markdown.marks import VALUE_START
from standarderror.generator.markdown.options import LABEL
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.state import LineState
from standarderror.generator.markdown.rules.values import VALUE_SPAN, value_tokens

_VALUE = rf"`{VALUE_START}[^`]*+`"
_LABEL = rf"(?:\s*+\{{ *#(?P<label>{LABEL}) *\}})?"
# Prices stay text: no space just inside the signs, and no number just outside them.
INLINE = re.compile(
    rf"(?:(?<!\d)\$|\$(?=[\\^_]))(?!\s)(?P<tex>(?:\\.|{_VALUE}|[^$`\\])++)(?<!\s)\$"
    rf"(?!\d|`{VALUE_START})(?P<label>)",
    re.DOTALL,
)
DISPLAY = re.compile(rf"\$\$(?P<tex>(?:\\.|{_VALUE}|[^$\\]|\$(?!\$))++)\$\${_LABEL}", re.DOTALL)


def inline_maths(state: LineState, silent: bool) -> bool:
    if state.src[state.pos] != "$":
        return False
    display = state.src.startswith("$$", state.pos, state.posMax)
    found = (DISPLAY if display else INLINE).match(state.src, state.pos, state.posMax)
    if not (found or display):
        return False
    if found and not silent:
        token = state.push("math_inline", "math", 0)
        token.meta["display"] = display
        _fill(token, found, state.reading)
    elif not silent:
        advice = "Close it with `$$`. For two dollar signs as text, write \\$\\$."
        state.reading.error(state.line, "this `$$` is never closed", advice)
        state.append_pending("$$")
    state.pos = found.end() if found else state.pos + 2
    return True


def block_maths(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    begin = state.bMarks[start] + state.tShift[start]
    if not state.src.startswith("$$", begin) or state.is_code_block(start):
        return False
    if silent and _closes_earlier_maths(state, begin):
        return False
    last = _closing_line(state, start, end)
    if last + 1 < end and re.fullmatch(r"\{ *#eq-\S+ *\}", _row(state, last + 1)):
        last += 1
    rows = (_row(state, line) for line in range(start, last + 1))
    if not (found := DISPLAY.fullmatch("\n".join(rows))):
        return False
    if not silent:
        token = state.push("math_block", "math", 0)
        token.map, token.meta["line"] = [start, last + 1], start + 1
        _fill(token, found, state.env["reading"])
        state.line = last + 1
    return True


def _row(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _closes_earlier_maths(state: StateBlock, begin: int) -> bool:
    """Whether the paragraph that this line would interrupt left a `$$` open."""
    top = state.bMarks[state.line]
    previous = state.src.rfind("$$", top, begin)
    if state.parentType != "paragraph" or previous < 0:
        return False
    row = state.src[max(state.src.rfind("\n", top, previous), top) : previous + 2]
    return re.sub(r"`[^`]*`", "", row + "`" * (row.count("`") % 2)).count("$$") % 2 == 1


def _closing_line(state: StateBlock, start: int, end: int) -> int:
    """The next line with `$$`; `start` itself if there is none that could close the formula."""
    if "$$" in _row(state, start)[2:]:
        return start
    gap = False
    for line in range(start + 1, end):
        row = _row(state, line)
        if row.startswith(("```", "~~~", ":::")) or (row and state.sCount[line] < state.blkIndent):
            break
        if "$$" in row:
            # After a blank line, a `$$` with text right under it opens the next formula.
            opens = gap and row == "$$" and line + 1 < end and _row(state, line + 1).strip(":")
            return start if opens else line
        gap = gap or not row
    return start


def _fill(token: Token, found: re.Match[str], reading: Reading) -> None:
    """The children are TeX and values in turn, and become `parts` once the steps have indexes."""
    tex, line = found["tex"], token.meta["line"]
    token.content, token.meta["label"] = tex, found["label"] or ""
    token.children, position = [], 0
    for value in () if reading.fragment else VALUE_SPAN.finditer(tex):
        before = tex[position : value.start()]
        token.children.append(Token("text", "", 0, content=before, meta={"line": line}))
        line += before.count("\n")
        token.children += value_tokens(value, line, reading)
        line, position = line + value[0].count("\n"), value.end()
    token.children.append(Token("text", "", 0, content=tex[position:], meta={"line": line}))
