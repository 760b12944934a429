"""What figures, charts and drawings share: each is pinned and compared as a `Plot`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, ClassVar, Self

from standarderror.generator.model.output import Entry, Output, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.figure import pin
from standarderror.generator.outputs.figure.plot import Listed, Panel, Plot


class Plotted(Output):
    """A dataclass that is pinned by its `plot`. `stored` is its pin, which is kept as it was."""

    medium = "image"

    __dataclass_fields__: ClassVar[dict[str, Any]]
    plot: Plot
    stored: Entry | None

    def is_written(self, name: str) -> bool:
        """Whether a reader sees this one of a panel's words. Others describe the panel."""
        return True

    def to_pin(self) -> Entry:
        return {self.name: pin.to_pin(self.plot) if self.stored is None else self.stored}

    def rewritten(self, change: Callable[[str], str]) -> Self:
        def rewrite(panel: Panel) -> Panel:
            written = {
                name: "\n".join(map(change, text.split("\n")))
                for name, text in panel.words.items()
                if self.is_written(name)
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
        return replace(self, stored=pinned.stored)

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
