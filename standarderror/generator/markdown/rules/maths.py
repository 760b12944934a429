"""`$maths$` and `$$maths$$ {#eq-label}`, with inline values in them."""

import re

from markdown_it.rules_block import StateBlock

from standarderror.generator.markdown.code.marks import VALUE_START
from standarderror.generator.markdown.code.options import LABEL
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.adapter import LineState, row
from standarderror.generator.markdown.rules.values import VALUE_SPAN, read_value
from standarderror.generator.model.nodes import Code, Formula, InlineValue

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
        state.add(_formula(found, state.line, state.reading, display=display))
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
    if last + 1 < end and re.fullmatch(r"\{ *#eq-\S+ *\}", row(state, last + 1)):
        last += 1
    rows = (row(state, line) for line in range(start, last + 1))
    if not (found := DISPLAY.fullmatch("\n".join(rows))):
        return False
    if not silent:
        token = state.push("math_block", "math", 0)
        token.map = [start, last + 1]
        token.meta["node"] = _formula(found, start + 1, state.env["reading"], display=True)
        state.line = last + 1
    return True


def _closes_earlier_maths(state: StateBlock, begin: int) -> bool:
    """Whether the paragraph that this line would interrupt left a `$$` open."""
    top = state.bMarks[state.line]
    previous = state.src.rfind("$$", top, begin)
    if state.parentType != "paragraph" or previous < 0:
        return False
    text = state.src[max(state.src.rfind("\n", top, previous), top) : previous + 2]
    return re.sub(r"`[^`]*`", "", text + "`" * (text.count("`") % 2)).count("$$") % 2 == 1


def _closing_line(state: StateBlock, start: int, end: int) -> int:
    """The next line with `$$`; `start` itself if there is none that could close the formula."""
    if "$$" in row(state, start)[2:]:
        return start
    gap = False
    for line in range(start + 1, end):
        text = row(state, line)
        is_outdented = text and state.sCount[line] < state.blkIndent
        if is_outdented or text.startswith(("```", "~~~", ":::")):
            break
        if "$$" in text:
            # After a blank line, a `$$` with text right under it opens the next formula.
            opens = gap and text == "$$" and line + 1 < end and row(state, line + 1).strip(":")
            return start if opens else line
        gap = gap or not text
    return start


def _formula(found: re.Match[str], first_line: int, reading: Reading, *, display: bool) -> Formula:
    tex, line, position = found["tex"], first_line, 0
    parts: list[Code | InlineValue] = []
    for span in () if reading.fragment else VALUE_SPAN.finditer(tex):
        parts.append(Code(line, tex[position : span.start()]))
        line += tex.count("\n", position, span.start())
        prefix, value = read_value(span, line, reading)
        parts += [Code(line, prefix), value]
        line, position = line + span[0].count("\n"), span.end()
    parts.append(Code(line, tex[position:]))
    kept = tuple(part for part in parts if part.text)
    return Formula(first_line, tex, kept, display, found["label"] or "")
