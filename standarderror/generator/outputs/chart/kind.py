"""A plotly or Vega-Lite chart, pinned by its data and words."""

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from standarderror.generator.model.output import Caveat, Entry, Slot
from standarderror.generator.outputs.chart.scripts import script_path
from standarderror.generator.outputs.entry import take
from standarderror.generator.outputs.figure import pin
from standarderror.generator.outputs.figure.plot import Plot
from standarderror.generator.outputs.figure.plotted import Plotted

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import OutputNode


@dataclass(frozen=True)
class Chart(Plotted):
    """A chart from a pin file has only its plot.

    `library` is "plotly" or "vega", and `script` the file name of its JavaScript. `spec` is the
    JSON that the code made, of the type `mime`; `given` is what the library's drawer is given.
    `still` is an SVG of it, if the library can draw one here. `hosts` are those that it loads from.
    """

    library: str = ""
    script: str = ""
    mime: str = ""
    spec: str = ""
    given: str = ""
    width: int = 0
    height: int = 0
    still: bytes = b""
    hosts: tuple[str, ...] = ()
    plot: Plot = field(default_factory=Plot)
    stored: Entry | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        return "chart"

    def is_written(self, name: str) -> bool:
        return "color" not in name and "(rows" not in name

    @classmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        if "chart" not in entry:
            return None
        stored = take(entry, "chart", dict)
        return cls(plot=pin.from_pin(stored), stored=stored)

    def caveats(self) -> tuple[Caveat, ...]:
        if not self.hosts:
            return ()
        message = f"this chart loads from {', '.join(self.hosts)}, which no pin can guard"
        return (Caveat(message, "The page says so. To avoid it, put the data in the chart."),)

    def as_node(self, slot: Slot) -> "OutputNode":
        # Imported late, to keep a run's start quick.
        from standarderror.generator.model import nodes, words
        from standarderror.generator.outputs.live import live_page

        library = slot.to_root + script_path(self.script)
        drawer, given = f"chart/{self.library}.js", json.loads(self.given)
        page = live_page(drawer, given, library, is_sealed=not self.hosts)
        still = nodes.Picture(slot.line, self.still, None, self.width, self.height)
        note = words.LOADS_FROM.format(hosts=", ".join(self.hosts))
        return nodes.Interactive(
            slot.line,
            nodes.Embedded(slot.line, "", page, "", self.height),
            still if self.still else None,
            (self.mime, self.spec),
            self.script,
            (nodes.Remark(slot.line, note),) if self.hosts else (),
        )
