"""Hides the bars of a formula in a table, where markdown-it would take them for a cell's end."""

import re

from standarderror.generator.markdown.rules.adapter import split_cells
from standarderror.generator.markdown.rules.maths.delimiters import find_formula

# A noncharacter, which no text holds.
HIDDEN_BAR = "\ufdd0"
_UNDER_HEADING = re.compile(r"[> \t]*\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?)?\s*")
_OPENING = re.compile(r"(`+)[^`]*+\1|\$|\\\(|\\.")
_SIGN = re.compile(r"`[^`]*`|\\.|[][(){}|]")


def hide_bars(markdown: str) -> str:
    """The whole text, with every character in its place."""
    if "|" not in markdown or not ("$" in markdown or "\\(" in markdown):
        return markdown
    lines, columns = markdown.split("\n"), 0
    for index, line in enumerate(lines):
        below = lines[index + 1] if index + 1 < len(lines) else ""
        if not line.strip("> \t"):
            columns = 0
        elif not columns and "|" in below and _UNDER_HEADING.fullmatch(below):
            columns = _count_cells(below)
        if columns:
            lines[index] = hide_bars_of_row(line, columns)
    return "\n".join(lines)


def hide_bars_of_row(row: str, columns: int) -> str:
    """A formula runs past a bar only in a row with too many cells. `|US$|CA$|` has none."""
    has_surplus, position = _count_cells(row) > columns, 0
    while opening := _OPENING.search(row, position):
        position = opening.end()
        if opening[0] not in ("$", "\\("):
            continue
        found, _ = find_formula(row, opening.start(), len(row)) or (None, False)
        if not found or found["tex"].startswith((")", "]")):
            continue
        if has_surplus or not re.search(r"(?<!\\)\|", found[0]):
            row = row[: found.start("tex")] + _hidden(found["tex"]) + row[found.end("tex") :]
            position = found.end()
    return row


def _count_cells(row: str) -> int:
    return len(split_cells(re.sub(r"^[> \t]*\|?|(?<!\\)\|$", "", row)))


def _hidden(tex: str) -> str:
    """A lone `\\|` is the table's way to write one bar, as in `P(A\\|B)`. A pair is a norm."""
    characters = list(tex)
    # For each open bracket, where the `\|` is that awaits its partner.
    waiting: list[int | None] = [None]
    for sign in _SIGN.finditer(tex):
        at = sign.end() - 1
        if sign[0] == "|" or (sign[0] == "\\|" and "KL" in tex[:at]):
            characters[at] = HIDDEN_BAR
        elif sign[0] == "\\|" and (partner := waiting[-1]) is not None:
            characters[partner] = characters[at] = HIDDEN_BAR
            waiting[-1] = None
        elif sign[0] == "\\|":
            waiting[-1] = at
        elif sign[0][-1] in "([{":
            waiting.append(None)
        elif sign[0][-1] in ")]}":
            waiting = waiting[:-1] or [None]
    return "".join(characters)
