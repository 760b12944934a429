"""A formula on lines of its own, where a line such as `=` or `- b` must not be read as Markdown."""

import re

from markdown_it.rules_block import StateBlock

from standarderror.generator.markdown.rules.adapter import row
from standarderror.generator.markdown.rules.maths.definitions import DEFINITION
from standarderror.generator.markdown.rules.maths.delimiters import BEGIN, find_formula
from standarderror.generator.markdown.rules.maths.inline import read_formula

# Where notebooks keep their macros.
_HIDDEN_HTML = re.compile(r"<(div|span|p)\s[^<>]*(?:hidden|display: *none)[^<>]*>")
_DELIMITER = re.compile(r"(?<!\\)(?:\$|\\[][()])")
# These bound the search for the end of a formula that has none.
_MOST_LINES = 500
_DEEPEST = 10

# A block's last line, its TeX and its label.
_Block = tuple[int, str, str | None]


def block_maths(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    begin = state.bMarks[start] + state.tShift[start]
    if not state.src.startswith(("$$", "\\", "<"), begin) or state.is_code_block(start):
        return False
    text = row(state, start)
    if text.startswith("$$"):
        if silent and _closes_earlier_maths(state, begin):
            return False
        block = _formula(state, start, _closing_dollars(state, start, end), end)
    elif opening := BEGIN.match(text) or re.match(r"\\\[", text):
        closing = "\\]" if text[1] == "[" else f"\\end{{{opening['name']}}}"
        block = _formula(state, start, _line_with(closing, state, start, end), end)
    else:
        block = _definitions(state, start, end) or _hidden_definitions(state, start, end)
    if block and silent and text[0] != "$":
        return text[0] == "\\" and not _is_inside_earlier_maths(state, begin)
    if block and not silent:
        last, tex, label = block
        token = state.push("math_block", "math", 0)
        token.map, state.line = [start, last + 1], last + 1
        token.meta["node"] = read_formula(tex, label, True, start + 1, state.env["reading"])
    return bool(block)


def _rows(state: StateBlock, first: int, last: int) -> str:
    return "\n".join(row(state, line) for line in range(first, last + 1))


def _formula(state: StateBlock, start: int, last: int, end: int) -> _Block | None:
    if last + 1 < end and re.fullmatch(r"\{ *#eq-\S+ *\}", row(state, last + 1)):
        last += 1
    text = _rows(state, start, last)
    found, _ = find_formula(text, 0, len(text)) or (None, False)
    return (last, found["tex"], found["label"]) if found and found.end() == len(text) else None


def _definitions(state: StateBlock, start: int, end: int) -> _Block | None:
    """Lines of `\\newcommand` with no dollar signs, as Pandoc allows."""
    last, depth = start - 1, 0
    for line in range(start, min(end, start + _MOST_LINES)):
        text = row(state, line)
        if not (text and (depth or DEFINITION.match(text))) or depth > _DEEPEST:
            break
        signs = re.findall(r"\\.|[{}]", text)
        depth += signs.count("{") - signs.count("}")
        last = line if depth == 0 else last
    return (last, _rows(state, start, last), None) if last >= start else None


def _hidden_definitions(state: StateBlock, start: int, end: int) -> _Block | None:
    if not (opening := _HIDDEN_HTML.match(row(state, start))):
        return None
    last = _line_with(closing := f"</{opening[1]}>", state, start, end)
    text = _rows(state, start, last)[opening.end() :]
    tex = _DELIMITER.sub("", text.removesuffix(closing))
    is_only_macros = DEFINITION.match(tex) and tex.rstrip().endswith("}")
    return (last, tex, None) if text.endswith(closing) and is_only_macros else None


def _closes_earlier_maths(state: StateBlock, begin: int) -> bool:
    """Whether the paragraph that this line would interrupt left a `$$` open."""
    top = state.bMarks[state.line]
    previous = state.src.rfind("$$", top, begin)
    if state.parentType != "paragraph" or previous < 0:
        return False
    text = state.src[max(state.src.rfind("\n", top, previous), top) : previous + 2]
    return re.sub(r"`[^`]*`", "", text + "`" * (text.count("`") % 2)).count("$$") % 2 == 1


def _is_inside_earlier_maths(state: StateBlock, begin: int) -> bool:
    """Whether the paragraph that this line would interrupt left any formula open."""
    if state.parentType != "paragraph":
        return False
    above = state.src[max(state.bMarks[state.line], begin - 6000) : begin]
    signs = re.findall(r"\\begin|\\end|\\.|\$\$?", re.sub(r"`[^`]*`", "", above))
    pairs = (("\\begin", "\\end"), ("\\(", "\\)"), ("\\[", "\\]"))
    is_open = any(signs.count(opening) > signs.count(closing) for opening, closing in pairs)
    return is_open or bool(signs.count("$") % 2 or signs.count("$$") % 2)


def _ends_any_formula(state: StateBlock, line: int) -> bool:
    text = row(state, line)
    is_outdented = bool(text) and state.sCount[line] < state.blkIndent
    return is_outdented or text.startswith(("```", "~~~", ":::"))


def _line_with(closing: str, state: StateBlock, start: int, end: int) -> int:
    """`start` itself if there is none."""
    opening = row(state, start)
    for line in range(start, min(end, start + _MOST_LINES)):
        if line > start and (_ends_any_formula(state, line) or row(state, line) == opening):
            break
        if closing in row(state, line):
            return line
    return start


def _closing_dollars(state: StateBlock, start: int, end: int) -> int:
    """The next line with `$$`; `start` itself if there is none that could close the formula."""
    if "$$" in row(state, start)[2:]:
        return start
    gap = False
    for line in range(start + 1, end):
        if _ends_any_formula(state, line):
            break
        text = row(state, line)
        if "$$" in text:
            # After a blank line, a `$$` with text right under it opens the next formula.
            opens = gap and text == "$$" and line + 1 < end and row(state, line + 1).strip(":")
            return start if opens else line
        gap = gap or not text
    return start
