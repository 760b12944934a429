"""Naming the cells of a table that differ from its pin."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from standarderror.generator.model.output import Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.text.compare import same_text
from standarderror.generator.outputs.text.diff import WIDTH, line_diff, shortened

if TYPE_CHECKING:
    from standarderror.generator.outputs.table.kind import Place, Table

NAMED_CELLS = 3


def differences(old: "Table", new: "Table", tolerance: Tolerance) -> Iterator[Detail]:
    lines = line_diff(old.listing(), new.listing(), tolerance)
    if old.shape != new.shape:
        yield next(lines, Detail("its headings or cells are arranged differently"))
        yield from lines
        return
    before, after = old.header + old.rows, new.header + new.rows
    moved = (
        Detail(f"{_name(new, (y, x))}: {_quoted(was)} is now {_quoted(now)}")
        for y in range(len(new.header), len(after))
        for x, (was, now) in enumerate(zip(before[y], after[y], strict=False))
        if not same_text(was, now, tolerance)
    )
    yield from islice(moved, NAMED_CELLS)
    yield from lines
    for place in new.highlights_moved(old, tolerance):
        was, now = (table.highlights.get(place, "none") for table in (old, new))
        yield Detail(shortened(f"{_name(new, place)}: highlight was {was}, now {now}", 2 * WIDTH))


def _name(table: "Table", place: "Place") -> str:
    """By its headings, or else by its position, counted from 1."""
    y, x = place
    row = (table.header + table.rows)[y]
    headings = [each[x] for each in table.header if each[x:]]
    beside = row[x - 1 : x] if (y, x - 1) in table.strong else row[: min(x, table.index_columns)]
    across = " ".join(filter(None, beside)) or f"#{y - len(table.header) + 1}"
    down = " ".join(filter(None, headings)) or f"#{x + 1}"
    where = "heading" if y < len(table.header) else f"row {shortened(across, 40)}"
    return f"{where}, column {shortened(down, 40)}"


def _quoted(cell: str) -> str:
    return shortened(cell, 40) or "empty"
