"""Reads the less obvious ways in which a figure points at a place in its data."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.text import Annotation

from standarderror.generator.outputs.figure.reading.artists import Contents
from standarderror.generator.outputs.figure.reading.internals import origin_of
from standarderror.generator.outputs.figure.reading.series import Series, floats, named, place
from standarderror.generator.outputs.figure.reading.sketch import Floats


def with_pointers(found: Contents) -> Contents:
    texts = (*found.written.get("text", ()), *found.written.get("arrows", ()))
    anchors = [Series("labels", at, artists=(t,)) for t in texts if (at := _along_one_axis(t))]
    series = [replace(each, channels=each.channels | _singled_out(each)) for each in found.series]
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


def _singled_out(series: Series) -> dict[str, Floats]:
    """The points of a line that `markevery` lists, and the centre of a wedge that is no pie's."""
    artist = series.artists[0]
    if series.kind == "wedge" and origin_of(artist).call != "pie":
        return named("xy", artist.center)
    chosen = artist.get_markevery() if hasattr(artist, "get_markevery") else None
    if isinstance(chosen, list | np.ndarray) and len(chosen):
        return {"marked": floats(np.arange(len(artist.get_xydata()))[chosen])}
    return {}
