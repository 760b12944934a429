"""A table, pinned by its cells."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import TYPE_CHECKING, Self

from standarderror.generator.model.output import Entry, Output, Slot, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.entry import take
from standarderror.generator.outputs.text.compare import lines_of, same_text
from standarderror.generator.outputs.text.diff import line_diff

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import OutputNode

Rows = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Table(Output):
    """A table, cell by cell as the page shows it.

    The first `index_columns` cells of a row are its headings. `note` says what a very large
    frame leaves out.
    """

    header: Rows
    rows: Rows
    index_columns: int = 0
    note: str = ""

    @property
    def name(self) -> str:
        return "table"

    def to_pin(self) -> Entry:
        extras = {"index-columns": self.index_columns, "note": self.note}
        given = {key: value for key, value in extras.items() if value}
        return {"header": self.header, "rows": self.rows, **given}

    @classmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        if "rows" not in entry:
            return None
        header, rows = _take_rows(entry, "header"), _take_rows(entry, "rows")
        return cls(header, rows, take(entry, "index-columns", int, 0), take(entry, "note", str, ""))

    def rewritten(self, change: Callable[[str], str]) -> Self:
        header = tuple(tuple(map(change, row)) for row in self.header)
        return replace(self, header=header, rows=tuple(tuple(map(change, r)) for r in self.rows))

    def matches(self, pinned: Self, tolerance: Tolerance) -> bool:
        # An empty cell at the end of a row shows nothing, so it need not be there.
        return self._layout() == pinned._layout() and all(
            old == new or same_text(old, new, tolerance)
            for rows in zip(pinned.header + pinned.rows, self.header + self.rows, strict=True)
            for old, new in zip_longest(*rows, fillvalue="")
        )

    def differences(self, pinned: Self, tolerance: Tolerance) -> Iterator[Detail]:
        details = line_diff(pinned.listing(), self.listing(), tolerance)
        yield next(details, Detail("its headings or cells are arranged differently"))
        yield from details

    def listing(self) -> list[str]:
        return lines_of("\n".join((*map(" | ".join, self.header + self.rows), self.note)))

    def as_node(self, slot: Slot) -> "OutputNode":
        from standarderror.generator.model import nodes

        line = slot.line
        head, body = (
            tuple(tuple(nodes.Cell(line, (nodes.Words(line, x),)) for x in row) for row in rows)
            for rows in (self.header, self.rows)
        )
        return nodes.Grid(line, head, body, self.index_columns, self.note)

    def as_approved(self, pinned: Self) -> Self:
        return pinned

    def _layout(self) -> tuple[int, int, int, str]:
        return self.index_columns, len(self.header), len(self.rows), self.note


def _take_rows(entry: Entry, key: str) -> Rows:
    rows = take(entry, key, list)
    if not all(type(row) is list and all(type(cell) is str for cell in row) for row in rows):
        raise ValueError(f"`{key}` should hold lists of strings")
    return tuple(map(tuple, rows))
