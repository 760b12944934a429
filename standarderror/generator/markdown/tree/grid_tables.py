"""The drawing of a grid table to a `Grid`."""

from collections.abc import Callable
from textwrap import dedent

from standarderror.generator.markdown.rules.grid_tables import TypedGrid
from standarderror.generator.model.nodes import Blocks, Cell, Grid, Paragraph


def read_grid(line: int, drawing: TypedGrid, blocks: Callable[[str, int], Blocks]) -> Grid:
    """`blocks` reads a cell's Markdown, which starts at the line that it is given."""
    tops = {y: index for index, y in enumerate(sorted({box.top for box in drawing.cells}))}
    lefts = {x: index for index, x in enumerate(sorted({box.left for box in drawing.cells}))}
    rows = [[Cell(line + top, (), across=0)] * len(lefts) for top in tops]
    for box, lines in drawing.cells.items():
        first, y, x = line + box.top + 1, tops[box.top], lefts[box.left]
        body = blocks(dedent("\n".join(lines)), first)
        content = body[0].content if len(body) == 1 and isinstance(body[0], Paragraph) else ()
        rows[y][x] = Cell(
            first,
            content,
            drawing.aligns.get(box.left, ""),
            across=lefts.get(box.right, len(lefts)) - x,
            down=tops.get(box.bottom, len(tops)) - y,
            body=() if content else body,
        )
    whole, heads = tuple(map(tuple, rows)), tops[drawing.head_end]
    return Grid(line, whole[:heads], whole[heads:])
