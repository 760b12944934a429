"""Records an animation inside a lecture's process, as matplotlib would for a film."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from matplotlib.animation import AbstractMovieWriter

from standarderror.generator.outputs.animation.kind import Animation
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.figure.reading import internals
from standarderror.generator.outputs.figure.reading.capture import capture
from standarderror.generator.outputs.figure.reading.grammars import close
from standarderror.generator.outputs.figure.reading.svg import in_one_view
from standarderror.generator.outputs.shown import Shown, Unshowable

MOST_FRAMES, MOST_MEGABYTES = 1000, 50


class _Recorder(AbstractMovieWriter):
    """A movie writer that captures each frame as a figure, and writes no file."""

    def __init__(self, clean: Callable[[str], str]) -> None:
        super().__init__()
        self.frames: list[Figure] = []
        self._clean, self._bytes = clean, 0

    def setup(self, fig: Any, outfile: Any, dpi: Any = None) -> None:
        self.fig = fig

    def grab_frame(self, **_: Any) -> None:
        frame = capture(self.fig, self._clean)
        self.frames.append(replace(frame, plot=replace(frame.plot, as_format_1=None)))
        self._bytes += len(frame.svg)
        _check_size(len(self.frames), self._bytes)

    def finish(self) -> None:
        pass


def from_value(shown: Shown) -> Animation:
    return record(shown.value, shown.clean)


def record(animation: Any, clean: Callable[[str], str]) -> Animation:
    """Only once, like `to_jshtml`: a second pass would go on from where a simulation ended."""
    recorded: Animation | None = getattr(animation, "_standarderror_recorded", None)
    if recorded:
        return recorded
    count, interval, repeats = internals.pace_of(animation)
    _check_size(count or 0, 0)
    recorder = _Recorder(clean)
    animation.save("unwritten", writer=recorder)
    close(internals.figure_of(animation))
    if not (frames := recorder.frames):
        raise Unshowable("this animation has no frames", "Give it some with `frames`.")
    light, width, height = in_one_view([frame.svg.decode() for frame in frames])
    dark: list[bytes | None] = [None] * len(frames)
    if all(frame.dark_svg for frame in frames):
        svgs = [(frame.dark_svg or b"").decode() for frame in frames]
        dark = [svg.encode() for svg in in_one_view(svgs)[0]]
    aligned = (
        Figure(svg.encode(), dark_svg, width, height, plot=frame.plot)
        for frame, svg, dark_svg in zip(frames, light, dark, strict=True)
    )
    recorded = animation._standarderror_recorded = Animation(tuple(aligned), interval, repeats)
    return recorded


def _check_size(frames: int, size: int) -> None:
    if frames > MOST_FRAMES or size > MOST_MEGABYTES * 1_000_000:
        raise Unshowable(
            f"this animation is over the limit of {MOST_FRAMES} frames or {MOST_MEGABYTES} MB",
            "Give it fewer `frames`, or draw less in each.",
        )
