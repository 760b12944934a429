"""A typed table, and the `: Caption {#tbl-x}` under it."""

import re
from collections import deque
from collections.abc import Callable

from markdown_it.token import Token

from standarderror.generator.course.log import Log
from standarderror.generator.markdown.code.marks import find_marks
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.adapter import split_cells
from standarderror.generator.markdown.rules.attributes import report_unused, split_attributes
from standarderror.generator.markdown.rules.maths.bars import hide_bars_of_row
from standarderror.generator.markdown.tree.containers import placed
from standarderror.generator.model.containers import PLACES
from standarderror.generator.model.nodes import BlockNode, Captioned, Cell, Grid, Inlines

CAPTION = re.compile(r"(?:[Tt]able)?: +")

# A row's line, and the Markdown and the alignment of each of its cells.
_Row = tuple[int, list[tuple[str, str]]]


def read_table(
    line: int,
    rest: deque[Token],
    lines: list[str],
    inlines: Callable[[str, int], Inlines],
    log: Log,
) -> tuple[Grid, tuple[int, str]]:
    """A pipe table, and the line and text of a caption in its last row.

    `rest` holds the tokens after the table's opening one, and loses those that are read.
    """
    rows = _take_rows(rest)
    caption = _take_caption(rows, lines)
    for row_line, cells in rows[1:]:
        text = hide_bars_of_row(lines[row_line - 1], len(cells)).lstrip("> \t").removeprefix("|")
        if any(cell.strip() for cell in split_cells(text)[len(cells) :]) and not find_marks(text):
            advice = "Write a `|` inside a cell as `\\|`, or add a column to the heading."
            log.warn(row_line, "this row has more cells than the table, and loses the rest", advice)
    head, *body = (
        tuple(Cell(row_line, inlines(text, row_line), align) for text, align in cells)
        for row_line, cells in rows
    )
    return Grid(line, (head,), tuple(body)), caption


def with_caption(
    grid: Grid, line: int, typed: str, inlines: Callable[[str, int], Inlines], reading: Reading
) -> BlockNode:
    caption, attributes = split_attributes(CAPTION.sub("", typed, count=1))
    report_unused(attributes, PLACES, "table", line, reading)
    node = Captioned(grid.line, "tbl", inlines(caption, line), (grid,), attributes.label)
    return placed(node, attributes)


def report_simple_table(line: int, lines: list[str], log: Log) -> None:
    """Pandoc's tables of spaced dashes are, to CommonMark, text around a horizontal rule."""
    is_above_text = "".join(lines[line : line + 1]).strip()
    if is_above_text and re.fullmatch(r"\s*-{2,}(?: +-{2,})+", lines[line - 1]):
        advice = "Write it with `|` between the cells, or as a grid table."
        log.warn(line, "a table ruled only with dashes shows as plain text", advice)


def _take_rows(rest: deque[Token]) -> list[_Row]:
    rows: list[_Row] = []
    while (token := rest.popleft()).type != "table_close":
        if token.type == "tr_open":
            rows.append((token.require_map()[0] + 1, []))
        elif token.type in ("th_open", "td_open"):
            align = str(token.attrs.get("style", "")).removeprefix("text-align:")
            rows[-1][1].append((rest.popleft().content, align))
    return rows


def _take_caption(rows: list[_Row], lines: list[str]) -> tuple[int, str]:
    line, ((first, _), *others) = rows[-1]
    # A caption with no blank line above it was read as one more row.
    is_bare = rows[1:] and not lines[line - 1].lstrip("> \t").startswith("|")
    if is_bare and CAPTION.match(first) and not any(text for text, _ in others):
        rows.pop()
        return line, first
    return line, ""
