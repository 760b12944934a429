"""The rows and cells of an alignment."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from standarderror.generator.resolve.tex.lengths import in_ems
from standarderror.generator.resolve.tex.tree import Cursor, Item, source, visible

BREAKS = ("\\\\", "\\cr", "\\newline")


class Row(NamedTuple):
    """One row. `ending` is its line break as typed, and `gap` the ems of `\\\\[4pt]`."""

    items: tuple[Item, ...]
    ending: tuple[Item, ...] = ()
    gap: float = 0


def split_rows(items: Iterable[Item]) -> list[Row]:
    """A line break at the very end starts no row."""
    cursor, rows = Cursor(items), []
    row: list[Item] = []
    while cursor:
        start = cursor.position
        if (item := cursor.pop()) not in BREAKS:
            row.append(item)
            continue
        gap = _gap(cursor)
        rows.append(Row(tuple(row), ("\\\\", *cursor.items[start + 1 : cursor.position]), gap))
        row = []
    return [*rows, Row(tuple(row))] if visible(row) or not rows else rows


def _gap(cursor: Cursor) -> float:
    """Brackets that hold no length are maths, as in a row that starts with `[a, b]`."""
    start = cursor.position
    is_bracketed = cursor.peek() == "[" and "]" in cursor.items[start : start + 24]
    if is_bracketed and (gap := in_ems(source(cursor.optional("\\\\")))) is not None:
        return gap
    cursor.position = start
    return 0


def split_cells(items: Iterable[Item]) -> list[list[Item]]:
    cells: list[list[Item]] = [[]]
    for item in items:
        if item == "&":
            cells.append([])
        else:
            cells[-1].append(item)
    return cells
