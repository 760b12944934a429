"""A picture made of pixels, and one drawn in SVG. Neither is pinned by its encoding."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from standarderror.generator.model.output import Caveat, Entry, Output, Slot, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.entry import take
from standarderror.generator.outputs.figure import pin
from standarderror.generator.outputs.figure.plot import Plot
from standarderror.generator.outputs.figure.plotted import Plotted
from standarderror.generator.outputs.figure.spelling import from_text
from standarderror.generator.outputs.figure.tolerance import pixels_differ

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import OutputNode


@dataclass(frozen=True)
class Raster(Output):
    """A picture made of pixels, such as a PNG.

    `size` says how many it has, and `regions` summarise each ninth of them. One from a pin file has
    no `content`. `width` and `height` are in CSS pixels.
    """

    medium = "image"

    size: str
    regions: Mapping[str, str]
    content: bytes = b""
    mime: str = ""
    width: int = 0
    height: int = 0

    @property
    def name(self) -> str:
        return "picture"

    def to_pin(self) -> Entry:
        return {"picture": {"size": self.size, **self.regions}}

    @classmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        if "picture" not in entry:
            return None
        lines = dict(take(entry, "picture", dict))
        size = take(lines, "size", str)
        regions = {name: take(lines, name, str) for name in list(lines)}
        for text in regions.values():
            from_text(text)  # raises for damage
        return cls(size, regions)

    def rewritten(self, change: Callable[[str], str]) -> Self:
        return self

    def matches(self, pinned: Self, tolerance: Tolerance) -> bool:
        return not any(self.differences(pinned, tolerance))

    def differences(self, pinned: Self, tolerance: Tolerance) -> Iterator[Detail]:
        if self.size != pinned.size:
            yield Detail(f"was {pinned.size}, now {self.size}")
        elif moved := [
            name
            for name, text in self.regions.items()
            if pixels_differ(from_text(pinned.regions.get(name, "")), from_text(text))
        ]:
            where = "all over" if len(moved) == len(self.regions) else f"at the {', '.join(moved)}"
            yield Detail(f"the pixels changed {where}")

    def listing(self) -> list[str]:
        return [f"a picture of {self.size}"]

    def as_approved(self, pinned: Self) -> Self:
        return replace(self, regions=pinned.regions)

    def as_node(self, slot: Slot) -> "OutputNode":
        from standarderror.generator.model.nodes import Picture  # late, to keep a run's start quick

        return Picture(slot.line, self.content, None, self.width, self.height, self.mime)


@dataclass(frozen=True)
class Drawing(Plotted):
    """An SVG, pinned by its shapes and words. `is_linked` if it refers to another file."""

    svg: bytes = b""
    width: int = 0
    height: int = 0
    is_linked: bool = False
    plot: Plot = field(default_factory=Plot)
    stored: Entry | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        return "drawing"

    def is_written(self, name: str) -> bool:
        return " words" in name

    @classmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        if "drawing" not in entry:
            return None
        stored = take(entry, "drawing", dict)
        return cls(plot=pin.from_pin(stored), stored=stored)

    def plotted(self) -> list[float]:
        return []  # its coordinates are no results

    def caveats(self) -> tuple[Caveat, ...]:
        message = "this SVG refers to another file, which a browser does not load for a picture"
        advice = "Put what it refers to in the SVG, as a data: URL."
        return (Caveat(message, advice),) * self.is_linked

    def as_node(self, slot: Slot) -> "OutputNode":
        from standarderror.generator.model.nodes import Picture  # late, to keep a run's start quick

        return Picture(slot.line, self.svg, None, self.width, self.height)
