"""Blocks side by side, as `layout`, `layout-ncol` or `layout-nrow` asks."""

import math
from collections.abc import Sequence
from itertools import chain, repeat

from standarderror.generator.model.nodes import Blocks, Container, Layout


def lay_out(line: int, cells: Sequence[Blocks], layout: Layout) -> Blocks:
    """A "columns" container for each row. The layout's last row repeats for as long as needed."""
    count = layout.columns or math.ceil(len(cells) / (layout.rows or 1))
    shares = layout.shares or ((1.0,) * count,)
    waiting = list(cells)[::-1]
    rows = []
    for row in chain(shares, repeat(shares[-1])):
        if not waiting:
            break
        columns = []
        for share in row:
            body = waiting.pop() if waiting and share > 0 else ()
            width = 100 * abs(share) / sum(map(abs, row))
            columns.append(Container(line, "column", (), body, width=width))
        rows.append(Container(line, "columns", (), tuple(columns)))
    return tuple(rows)
