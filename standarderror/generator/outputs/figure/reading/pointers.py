"""Reads the less obvious ways in which a figure points at a place in its data."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib import markers
from matplotlib.container import ErrorbarContainer
from matplotlib.patches import FancyArrowPatch
from matplotlib.text import Annotation

from standarderror.generator.outputs.figure.reading.artists import Contents
from standarderror.generator.outputs.figure.reading.internals import colour_bar_in, origin_of
from standarderror.generator.outputs.figure.reading.looks import looks_of
from standarderror.generator.outputs.figure.reading.marks import read_line
from standarderror.generator.outputs.figure.reading.series import Series, floats, named, place
from standarderror.generator.outputs.figure.reading.sketch import Floats

_CARETS: dict[Any, str] = {
    markers.CARETLEFTBASE: "left",
    markers.CARETRIGHTBASE: "right",
    markers.CARETUPBASE: "up",
    markers.CARETDOWNBASE: "down",
}


def with_pointers(found: Contents) -> Contents:
    texts = (*found.written.get("text", ()), *found.written.get("arrows", ()))
    anchors = [Series("labels", at, artists=(t,)) for t in texts if (at := _along_one_axis(t))]
    arrows = found.written.get("arrows", ())
    anchors += [Series("labels", at, artists=(t,)) for t in arrows if (at := _heads(t.arrow_patch))]
    series = [replace(each, channels=each.channels | _singled_out(each)) for each in found.series]
    series += [
        replace(read_line(line), artists=(line,), looks=looks_of([line]))
        for line in (found.owner.lines if colour_bar_in(found.owner) else ())
        if line.get_visible()
    ]
    series += _limit_arrows(found.owner)
    return replace(found, series=series, anchors=found.anchors + anchors)


def _along_one_axis(text: Any) -> dict[str, Floats]:
    """Where a text stands if only its x or only its y is data, as at the top of an `axvline`."""
    is_note = isinstance(text, Annotation)
    frame = text.xycoords if is_note else text.get_transform()
    if text.axes is None or isinstance(frame, str) or hasattr(text, "get_position_3d"):
        return {}
    x, y = text.xy if is_note else text.get_position()
    point = (text.convert_xunits(x), text.convert_yunits(y))
    if isinstance(frame, tuple):
        along = zip("xy", point, frame, strict=True)
        return {name: floats(at) for name, at, its_frame in along if its_frame == "data"}
    if not hasattr(frame, "contains_branch") or (frame is text.axes.transData and not is_note):
        return {}  # placed by another artist, or anchored already
    return {name: at for name, at in place(text, frame, point).items() if name in ("x", "y")}


def _limit_arrows(owner: Any) -> Iterator[Series]:
    """The arrowheads by which error bars mark upper and lower limits. Plain caps are style."""
    for group in getattr(owner, "containers", ()):
        for cap in group.lines[1] if isinstance(group, ErrorbarContainer) else ():
            if cap.get_visible() and (way := _CARETS.get(cap.get_marker())):
                at = place(cap, cap.get_transform(), cap.get_xydata())
                yield Series("limit arrows", at, {"pointing": way}, artists=(cap,))


def _heads(arrow: Any) -> dict[str, Floats]:
    """Which ends of an arrow have a head, unless it is as usual: none at its start."""
    shape = getattr(arrow.get_arrowstyle(), "arrow", "")
    return {"heads": floats([1, ">" in shape])} if "<" in shape else {}


def _singled_out(series: Series) -> dict[str, Floats]:
    """The points that `markevery` lists, an arrow's heads, and the centre of a lone wedge."""
    artist = series.artists[0]
    if isinstance(artist, FancyArrowPatch):
        return _heads(artist)
    if series.kind == "wedge" and origin_of(artist).call != "pie":
        return named("xy", artist.center)
    chosen = artist.get_markevery() if hasattr(artist, "get_markevery") else None
    if isinstance(chosen, list | np.ndarray) and len(chosen):
        return {"marked": floats(np.arange(len(artist.get_xydata()))[chosen])}
    return {}
