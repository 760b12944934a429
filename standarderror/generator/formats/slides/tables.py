"""Splits a table that is too long or too wide for one slide."""

from dataclasses import replace
from itertools import accumulate

from standarderror.generator.formats.slides import measure
from standarderror.generator.formats.slides.measure import height
from standarderror.generator.formats.slides.runs import even_runs
from standarderror.generator.model import nodes
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import Blocks, Grid


def split_rows(grid: Grid, room: float) -> list[Grid]:
    """Each part has the head. A cell that spans rows is repeated where a part begins."""
    room -= height((replace(grid, body=()),))
    runs = even_runs(grid.body, measure.row_height, room)
    parts = []
    above: dict[int, tuple[nodes.Cell, int]] = {}  # by column: a cell, and the row it ends before
    for run, end in zip(runs, accumulate(map(len, runs)), strict=True):
        rows: list[tuple[nodes.Cell, ...]] = []
        for number, row in enumerate(run, end - len(run)):
            cells = list(row)
            for column, cell in enumerate(row):
                if cell.across:
                    above[column] = cell, number + cell.down
                elif rows or above.get(column, (cell, 0))[1] <= number:
                    continue
                spanning, until = above[column]
                cells[column] = replace(spanning, down=min(until, end) - number)
            rows.append(tuple(cells))
        parts.append(replace(grid, body=tuple(rows)))
    return parts


def split_columns(grid: Grid) -> Blocks:
    """A table that is too wide, as several that each start with its first column."""
    rows = (*grid.head, *grid.body)
    if any(cell.across > 1 for row in grid.body for cell in row):
        return (grid,)

    def least(column: int) -> float:
        texts = (plain_text(row[column].content) for row in rows if row[column:])
        return 2.5 + max((len(word) for text in texts for word in text.split()), default=0)

    keys = list(range(grid.row_headings or 1))
    others = range(len(keys), max(map(len, rows), default=0))
    runs = even_runs(others, least, measure.TABLE_LETTERS + 8 - sum(map(least, keys)))

    def cut(row: tuple[nodes.Cell, ...], columns: list[int]) -> tuple[nodes.Cell, ...]:
        """A heading over several columns is repeated over those that this part has."""
        owners = {at + n: at for at, cell in enumerate(row) for n in range(cell.across)}
        chosen = [owners.get(column) for column in columns]
        return tuple(
            replace(row[column], across=0)
            if owner is None or owner in chosen[:index]
            else replace(row[owner], across=chosen.count(owner))
            for index, (column, owner) in enumerate(zip(columns, chosen, strict=True))
            if row[column:]
        )

    def part(columns: list[int]) -> Grid:
        head, body = (tuple(cut(row, columns) for row in each) for each in (grid.head, grid.body))
        return replace(grid, head=head, body=body)

    return tuple(part(keys + run) for run in runs) if runs[1:] else (grid,)
