"""An animation: a figure for each frame, and a player."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING, Any, Self

from standarderror.generator.model.output import Entry, Output, Slot, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.animation import pin
from standarderror.generator.outputs.entry import take
from standarderror.generator.outputs.figure.kind import Figure

if TYPE_CHECKING:
    from standarderror.generator.model.nodes import OutputNode

_FRAMES_REPORTED = 3
_CONTROLS_HEIGHT = 52


@dataclass(frozen=True)
class Animation(Output):
    """An animation: frames of one size, `interval` milliseconds apart.

    `stored` is its pin, kept as it was read.
    """

    medium = "image"

    frames: tuple[Figure, ...]
    interval: float = 0
    repeats: bool = False
    stored: Entry | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        return "animation"

    def to_pin(self) -> Entry:
        return {"animation": self.stored or pin.to_pin(self.frames)}

    @classmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        if "animation" not in entry:
            return None
        stored = take(entry, "animation", dict)
        return cls(pin.from_pin(stored), stored=stored)

    def rewritten(self, change: Callable[[str], str]) -> Self:
        frames = tuple(frame.rewritten(change) for frame in self.frames)
        return replace(self, frames=frames, stored=None)

    def matches(self, pinned: Self, tolerance: Tolerance) -> bool:
        pairs = zip(self.frames, pinned.frames, strict=False)
        are_alike = (new.matches(old, tolerance) for new, old in pairs)
        return len(self.frames) == len(pinned.frames) and all(are_alike)

    def differences(self, pinned: Self, tolerance: Tolerance) -> Iterator[Detail]:
        if len(self.frames) != len(pinned.frames):
            yield Detail(f"had {len(pinned.frames)} frames, now {len(self.frames)}")
        pairs = enumerate(zip(self.frames, pinned.frames, strict=False), 1)
        moved = [(n, new, old) for n, (new, old) in pairs if not new.matches(old, tolerance)]
        for number, new, old in moved[:_FRAMES_REPORTED]:
            for detail in new.differences(old, tolerance):
                yield Detail(f"frame {number}, {detail.text}")
        if more := len(moved[_FRAMES_REPORTED:]):
            yield Detail(f"and {more} more of its {len(self.frames)} frames")

    def listing(self) -> list[str]:
        return []

    def as_approved(self, pinned: Self) -> Self:
        return replace(self, stored=pinned.stored)

    def plotted(self) -> list[float]:
        return [number for frame in self.frames for number in frame.plotted()]

    def unreadable(self) -> tuple[str, ...]:
        return tuple(sorted({part for frame in self.frames for part in frame.unreadable()}))

    def as_node(self, slot: Slot) -> "OutputNode":
        from standarderror.generator.model import nodes  # late, to keep a run's start quick

        height = self.frames[0].height + _CONTROLS_HEIGHT
        frame = nodes.Embedded(slot.line, self.as_html(), self._page(dark=True), "", height)
        # The last frame shows where it ended. The first is often still empty.
        return nodes.Interactive(slot.line, frame, self.frames[-1].as_node(slot))

    def as_html(self) -> str:
        """The player, whole, for a notebook or for a page of the author's own."""
        size = f'width="100%" height="{self.frames[0].height + _CONTROLS_HEIGHT}"'
        page = escape(self._page(dark=False))
        tag = f'<iframe {size} style="border: 0" sandbox="allow-scripts" srcdoc="{page}">'
        return f"<div>{tag}</iframe></div>"  # `HTML()` warns of a bare frame

    def _page(self, *, dark: bool) -> str:
        from standarderror.generator.outputs.live import live_page

        dark = dark and all(frame.dark_svg for frame in self.frames)
        given: dict[str, Any] = {
            "light": [frame.svg.decode() for frame in self.frames],
            "dark": [(frame.dark_svg or b"").decode() for frame in self.frames if dark],
        }
        pace = {"interval": self.interval, "repeats": self.repeats}
        return live_page("animation/player.js", given | pace | {"plate": not dark})
