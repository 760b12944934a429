"""A matplotlib figure, pinned by what it plots."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from standarderror.generator.model.output import Entry, Output, Slot, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.entry import take
from standarderror.generator.outputs.figure import pin
from standarderror.generator.outputs.figure.plot import Listed, Panel, Plot

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import OutputNode

# The words of a panel that the author wrote. The others describe it, such as "y scale".
_WRITTEN = ("title", "text", "label", "table")


@dataclass(frozen=True)
class Figure(Output):
    """An SVG with its size in CSS pixels. Without a `dark_svg` it needs a light plate.

    A figure from a pin file has no SVG. `stored` is its pin, which is written back as it was.
    """

    svg: bytes
    dark_svg: bytes | None
    width: int
    height: int
    plot: Plot
    stored: Entry | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        return "figure"

    def to_pin(self) -> Entry:
        return {"figure": pin.to_pin(self.plot) if self.stored is None else self.stored}

    @classmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        if "figure" not in entry:
            return None
        stored = take(entry, "figure", dict)
        return cls(b"", None, 0, 0, pin.from_pin(stored), stored)

    def rewritten(self, change: Callable[[str], str]) -> Self:
        def rewrite(panel: Panel) -> Panel:
            written = {
                name: "\n".join(map(change, text.split("\n")))
                for name, text in panel.words.items()
                if name.endswith(_WRITTEN)
            }
            return replace(panel, words={**panel.words, **written})

        def rewrite_all(plot: Plot) -> Plot:
            panels = {name: rewrite(panel) for name, panel in plot.panels.items()}
            as_format_1 = plot.as_format_1 and rewrite_all(plot.as_format_1)
            return replace(plot, panels=panels, as_format_1=as_format_1)

        return replace(self, plot=rewrite_all(self.plot), stored=None)

    def matches(self, pinned: Self, tolerance: Tolerance) -> bool:
        """Figures have a tolerance of their own."""
        return self.to_pin() == pinned.to_pin() or not pin.differences(pinned.plot, self.plot)

    def differences(self, pinned: Self, tolerance: Tolerance) -> Iterator[Detail]:
        return map(Detail, pin.differences(pinned.plot, self.plot))

    def listing(self) -> list[str]:
        return []

    def as_approved(self, pinned: Self) -> Self:
        """A pin of format 1 gives way to today's, which also guards colours."""
        return self if pinned.plot.is_format_1 else replace(self, stored=pinned.stored)

    def as_node(self, slot: Slot) -> "OutputNode":
        from standarderror.generator.model.nodes import Picture  # not in a lecture's process

        return Picture(slot.line, self.svg, self.dark_svg, self.width, self.height)

    def plotted(self) -> list[float]:
        return [
            10**value if numbers.log else value
            for panel in self.plot.panels.values()
            for numbers in panel.numbers.values()
            if isinstance(numbers, Listed)
            for value in numbers.values
        ]

    def unreadable(self) -> tuple[str, ...]:
        return self.plot.unreadable
