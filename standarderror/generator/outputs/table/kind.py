"""A table, pinned by its cells, caption and highlights."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import TYPE_CHECKING, Self

from standarderror.generator.model.output import Caveat, Entry, Output, Slot, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.entry import take, take_rows
from standarderror.generator.outputs.table.report import differences
from standarderror.generator.outputs.text.compare import lines_of, same_text
from standarderror.generator.outputs.untypeset import untypeset_tex

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import OutputNode

Rows = tuple[tuple[str, ...], ...]
# A row, counted from the first of the header, and a column.
Place = tuple[int, int]

GAP = "…"
# A table of more rows than this shows its first ones, and unfolds on request.
LONG, FIRST_ROWS = 30, 15


@dataclass(frozen=True)
class Table(Output):
    """A table, cell by cell as the page shows it.

    The first `index_columns` cells of a row are its headings. `note` stands below it.
    """

    header: Rows
    rows: Rows
    index_columns: int = 0
    note: str = ""
    caption: str = ""
    highlights: Mapping[Place, str] = field(default_factory=dict)
    # The rest is layout, and is not pinned. A span is rows and columns, or (0, 0) if covered.
    spans: Mapping[Place, Place] = field(default_factory=dict)
    strong: frozenset[Place] = frozenset()
    folds: bool = True
    # The rows of the frame, if the author's `display.max_rows` left some out.
    cut_from: int = 0
    # Format 1 pinned no caption and no highlights, and took no notice of `display.max_rows`.
    is_format_1: bool = False

    @property
    def name(self) -> str:
        return "table"

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.index_columns, len(self.header), len(self.rows)

    def to_pin(self) -> Entry:
        looks = tuple((f"{y},{x}", look) for (y, x), look in sorted(self.highlights.items()))
        extras = {"index-columns": self.index_columns, "caption": self.caption, "note": self.note}
        given = {key: value for key, value in (extras | {"highlights": looks}).items() if value}
        return {"header": self.header, "rows": self.rows, **given}

    @classmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        if "rows" not in entry:
            return None
        header, rows = take_rows(entry, "header"), take_rows(entry, "rows")
        note, caption = take(entry, "note", str, ""), take(entry, "caption", str, "")
        highlights = {}
        for place, look in take_rows(entry, "highlights") if "highlights" in entry else ():
            y, x = map(int, place.split(","))
            if not (0 <= y < len(header + rows) and x >= 0):
                raise ValueError("a highlight lies outside its table")
            highlights[y, x] = look
        return cls(header, rows, take(entry, "index-columns", int, 0), note, caption, highlights)

    def as_format_1(self) -> Self:
        return replace(self, is_format_1=True)

    def rewritten(self, change: Callable[[str], str]) -> Self:
        header = tuple(tuple(map(change, row)) for row in self.header)
        rows = tuple(tuple(map(change, row)) for row in self.rows)
        caption, note = (text and change(text) for text in (self.caption, self.note))
        return replace(self, header=header, rows=rows, caption=caption, note=note)

    def matches(self, pinned: Self, tolerance: Tolerance) -> bool:
        pinned = self._completed(pinned)
        # An empty cell at the end of a row shows nothing, so it need not be there.
        return (
            self.shape == pinned.shape
            and not self.highlights_moved(pinned, tolerance)
            and all(
                old == new or same_text(old, new, tolerance)
                for rows in zip(pinned._lines(), self._lines(), strict=True)
                for old, new in zip_longest(*rows, fillvalue="")
            )
        )

    def highlights_moved(self, pinned: "Table", tolerance: Tolerance) -> list[Place]:
        old, new = pinned.highlights, self.highlights
        places = sorted(old.keys() | new.keys())
        return [at for at in places if not same_text(old.get(at, ""), new.get(at, ""), tolerance)]

    def differences(self, pinned: Self, tolerance: Tolerance) -> Iterator[Detail]:
        return differences(self._completed(pinned), self, tolerance)

    def listing(self) -> list[str]:
        caption = [self.caption] * bool(self.caption)
        rows = (" | ".join(row).replace("\n", " ") for row in self.header + self.rows)
        return lines_of("\n".join((*caption, *rows, self.note)))

    def caveats(self) -> tuple[Caveat, ...]:
        return untypeset_tex(self.texts())

    def as_node(self, slot: Slot) -> "OutputNode":
        from standarderror.generator.model import nodes

        def cell(place: Place, text: str) -> nodes.Cell:
            content: nodes.Inlines = (nodes.Words(slot.line, text),)
            if place in self.strong and text:
                content = (nodes.Styled(slot.line, "strong", "**", content),)
            down, across = self.spans.get(place, (1, 1))
            return nodes.Cell(slot.line, content, "", across, down, self.highlights.get(place, ""))

        grid = tuple(
            tuple(cell((y, x), text) for x, text in enumerate(row))
            for y, row in enumerate(self.header + self.rows)
        )
        head, body = grid[: len(self.header)], grid[len(self.header) :]
        first_rows = FIRST_ROWS if self.folds and len(body) > LONG else 0
        # The fold must not cut through a cell.
        while first_rows and body[first_rows:] and not all(c.down for c in body[first_rows]):
            first_rows += 1
        return nodes.Grid(
            slot.line, head, body, self.index_columns, self.note, self.caption, first_rows
        )

    def as_approved(self, pinned: Self) -> Self:
        layout = replace(self._completed(pinned), spans=self.spans, strong=self.strong)
        return replace(layout, folds=self.folds)

    def _lines(self) -> Rows:
        return ((self.caption, self.note), *self.header, *self.rows)

    def _completed(self, pinned: Self) -> Self:
        """The pin, with this table's own wherever format 1 held nothing."""
        if not pinned.is_format_1:
            return pinned
        pinned = replace(pinned, caption=self.caption, highlights=self.highlights)
        if self.cut_from and (
            self.cut_from == len(pinned.rows) or f" {self.cut_from:,} rows" in pinned.note
        ):
            rows = two_ends(pinned.rows, len(self.rows) // 2)
            pinned = replace(pinned, rows=rows, note=self.note)
        return replace(pinned, is_format_1=False)


def two_ends(rows: Rows, each: int) -> Rows:
    return (*rows[:each], (GAP,) * len(rows[0]), *rows[-each:])
