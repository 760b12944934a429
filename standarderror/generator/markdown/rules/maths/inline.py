"""A formula within a line, with the inline values in it."""

import re

from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.adapter import LineState
from standarderror.generator.markdown.rules.maths.delimiters import BEGIN, find_formula
from standarderror.generator.markdown.rules.values import VALUE_SPAN, read_value
from standarderror.generator.model.nodes import Code, Formula, InlineValue

_ANY_BEGIN = re.compile(r"\\begin\{[A-Za-z]+\*?\}")


def inline_maths(state: LineState, silent: bool) -> bool:
    if state.src[state.pos] not in "$\\":
        return False
    if formula := find_formula(state.src, state.pos, state.posMax):
        found, display = formula
        if not silent:
            line = state.line
            state.add(read_formula(found["tex"], found["label"], display, line, state.reading))
        state.pos = found.end()
        return True
    if state.src.startswith("$$", state.pos, state.posMax):
        if not silent:
            advice = "Close it with `$$`. For two dollar signs as text, write \\$\\$."
            state.reading.error(state.line, "this `$$` is never closed", advice)
            state.append_pending("$$")
        state.pos += 2
        return True
    if not silent and (begin := _ANY_BEGIN.match(state.src, state.pos)):
        cause = "is never ended" if BEGIN.match(begin[0]) else "is not maths"
        message = f"this {begin[0]} {cause}, and shows as text"
        state.reading.warn(state.line, message, "To quote it, put it in backticks.")
    return False


def read_formula(
    tex: str, label: str | None, display: bool, first_line: int, reading: Reading
) -> Formula:
    line, position = first_line, 0
    parts: list[Code | InlineValue] = []
    for span in () if reading.fragment else VALUE_SPAN.finditer(tex):
        parts.append(Code(line, tex[position : span.start()]))
        line += tex.count("\n", position, span.start())
        prefix, value = read_value(span, line, reading)
        parts += [Code(line, prefix), value]
        line, position = line + span[0].count("\n"), span.end()
    parts.append(Code(line, tex[position:]))
    kept = tuple(part for part in parts if part.text)
    return Formula(first_line, tex, kept, display, label or "")
