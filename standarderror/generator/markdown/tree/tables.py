"""A typed table, and the `: Caption {#tbl-x}` under it."""

import re
from collections import deque
from collections.abc import Callable

from markdown_it.token import Token

from standarderror.generator.course.log import Log
from standarderror.generator.markdown.code.marks import find_marks
from standarderror.generator.markdown.rules.adapter import split_cells
from standarderror.generator.markdown.rules.attributes import split_attributes
from standarderror.generator.markdown.rules.maths.bars import hide_bars_of_row
from standarderror.generator.model.nodes import Captioned, Cell, Grid, Inlines

CAPTION = re.compile(r"(?:[Tt]able)?: +")

# A row's line, and the Markdown and the alignment of each of its cells.
_Row = tuple[int, list[tuple[str, str]]]


def read_table(
    line: int,
    rest: deque[Token],
    lines: list[str],
    inlines: Callable[[str, int], Inlines],
    log: Log,
) -> Captioned:
    """`rest` holds the tokens after the table's opening one, and loses those that are read."""
    rows = _take_rows(rest)
    caption_line, typed = _take_caption(rows, rest, lines)
    for row_line, cells in rows[1:]:
        text = hide_bars_of_row(lines[row_line - 1], len(cells)).lstrip("> \t").removeprefix("|")
        if any(cell.strip() for cell in split_cells(text)[len(cells) :]) and not find_marks(text):
            advice = "Write a `|` inside a cell as `\\|`, or add a column to the heading."
            log.warn(row_line, "this row has more cells than the table, and loses the rest", advice)
    caption, attributes = split_attributes(CAPTION.sub("", typed, count=1))
    head, *body = (
        tuple(Cell(row_line, inlines(text, row_line), align) for text, align in cells)
        for row_line, cells in rows
    )
    grid = Grid(line, (head,), tuple(body))
    return Captioned(line, "tbl", inlines(caption, caption_line), (grid,), attributes.label)


def _take_rows(rest: deque[Token]) -> list[_Row]:
    rows: list[_Row] = []
    while (token := rest.popleft()).type != "table_close":
        if token.type == "tr_open":
            rows.append((token.require_map()[0] + 1, []))
        elif token.type in ("th_open", "td_open"):
            align = str(token.attrs.get("style", "")).removeprefix("text-align:")
            rows[-1][1].append((rest.popleft().content, align))
    return rows


def _take_caption(rows: list[_Row], rest: deque[Token], lines: list[str]) -> tuple[int, str]:
    line, ((first, _), *others) = rows[-1]
    # A caption with no blank line above it was read as one more row.
    is_bare = rows[1:] and not lines[line - 1].lstrip("> \t").startswith("|")
    if is_bare and CAPTION.match(first) and not any(text for text, _ in others):
        rows.pop()
        return line, first
    if rest and rest[0].type == "paragraph_open" and CAPTION.match(rest[1].content):
        opening, inline, _closing = (rest.popleft() for _ in range(3))
        return opening.require_map()[0] + 1, inline.content
    return line, ""
