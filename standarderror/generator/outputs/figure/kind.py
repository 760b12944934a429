"""A matplotlib figure, pinned by what it plots."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from standarderror.generator.model.output import Entry, Slot
from standarderror.generator.outputs.entry import take
from standarderror.generator.outputs.figure import pin
from standarderror.generator.outputs.figure.plot import Plot
from standarderror.generator.outputs.figure.plotted import Plotted

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import Picture


@dataclass(frozen=True)
class Figure(Plotted):
    """An SVG with its size in CSS pixels. Without a `dark_svg` it needs a light plate.

    A figure from a pin file has no SVG.
    """

    svg: bytes = b""
    dark_svg: bytes | None = None
    width: int = 0
    height: int = 0
    plot: Plot = field(default_factory=Plot)
    stored: Entry | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        return "figure"

    def is_written(self, name: str) -> bool:
        return name.endswith(("title", "text", "label", "table"))

    @classmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        if "figure" not in entry:
            return None
        stored = take(entry, "figure", dict)
        return cls(plot=pin.from_pin(stored), stored=stored)

    def as_approved(self, pinned: Self) -> Self:
        """A pin of format 1 gives way to today's, which also guards colours."""
        return self if pinned.plot.is_format_1 else super().as_approved(pinned)

    def as_node(self, slot: Slot) -> "Picture":
        from standarderror.generator.model.nodes import Picture  # late, to keep a run's start quick

        return Picture(slot.line, self.svg, self.dark_svg, self.width, self.height)
