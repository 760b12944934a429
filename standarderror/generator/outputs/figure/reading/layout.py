"""Takes out the layout that reaches matplotlib as coordinates.

Shared sizes and widths, caps and the turn of a pie are drawn as data, but show no result.
"""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.patches import Wedge

from standarderror.generator.outputs.figure.reading.artists import Contents
from standarderror.generator.outputs.figure.reading.internals import origin_of, style_settings
from standarderror.generator.outputs.figure.reading.lanes import in_standard_lanes
from standarderror.generator.outputs.figure.reading.lone_bars import with_lone_bars_joined
from standarderror.generator.outputs.figure.reading.looks import sizes_within, varies
from standarderror.generator.outputs.figure.reading.series import Series, floats

_SIZE = 36  # of matplotlib's default marker
_BOX_PARTS = {
    "boxes": "box",
    "whiskers": "whisker",
    "medians": "median",
    "means": "mean",
    "fliers": "outliers",
}


def without_layout(found: Contents) -> Contents:
    series = [_with_sizes(each, found.owner) for each in with_lone_bars_joined(found.series)]
    series = [part for each in series if (part := _data_of(each))]
    return in_standard_lanes(_with_pie_texts(replace(found, series=series)))


def _with_sizes(series: Series, owner: Any) -> Series:
    """Sizes, widths and opacities are numbers to pin where the marks of a series differ in them."""
    channels = series.channels | sizes_within(series)
    sizes = channels.pop("size", None)
    if sizes is not None and varies(sizes):
        # seaborn spreads `size=` from half to twice the style's marker size.
        ends = np.array([np.nanmin(sizes), np.nanmax(sizes)])
        units = (style_settings(axes)["lines.markersize"] ** 2 for axes in (owner, None))
        unit = next((each for each in units if np.allclose(ends, (each / 2, each * 2))), _SIZE)
        channels["size"] = sizes * _SIZE / unit
    return replace(series, channels=channels)


def _data_of(series: Series) -> Series | None:
    """The part of a box, an error bar or a wedge that shows data. None if it shows none."""
    artist = series.artists[0]
    origin, channels = origin_of(artist), series.channels
    if origin.call == "box":
        kinds = [kind for name, kind in _BOX_PARTS.items() if artist in origin.parts[name]]
        return replace(series, kind=kinds[0]) if kinds else None
    if origin.call == "violin" and series.kind == "shape":  # seaborn's empty key for the legend
        return None
    if origin.call == "error bar" and len(channels.get("x", ())) == 8:  # cap, bar, cap
        return replace(series, channels={name: values[3:5] for name, values in channels.items()})
    if origin.call == "pie" and series.kind == "wedge":
        reach = floats([artist.r, artist.r + math.dist(artist.center, origin.centres)])
        angle = floats([0, artist.theta2 - artist.theta1])
        return replace(series, channels={"angle": angle, "radius": reach})
    return series


def _with_pie_texts(found: Contents) -> Contents:
    """A pie's texts go wedge by wedge, whichever order matplotlib made them in, with no places."""
    wedges = [each.artists[0] for each in found.series if each.kind == "wedge"]
    texts = found.written.get("text", [])
    on_pie = [text for text in texts if origin_of(text).call == "pie"]
    if not (wedges and on_pie):
        return found
    others = [text for text in texts if origin_of(text).call != "pie"]
    texts = sorted(on_pie, key=lambda text: _place_on_pie(text, wedges)) + others
    return replace(
        found,
        written={**found.written, "text": texts},
        texts={**found.texts, "text": [text.get_text() for text in texts]},
        anchors=[each for each in found.anchors if origin_of(each.artists[0]).call != "pie"],
    )


def _place_on_pie(text: Any, wedges: list[Wedge]) -> tuple[int, bool]:
    """The wedge that a text belongs to, and whether it is the share rather than the label."""

    def off_centre(index: int) -> float:
        wedge = wedges[index]
        x, y = np.subtract(text.get_position(), wedge.center)
        turn = math.degrees(math.atan2(y, x)) - (wedge.theta1 + wedge.theta2) / 2
        return round(float(abs((turn + 180) % 360 - 180)), 6)

    return min(range(len(wedges)), key=off_centre), text.get_horizontalalignment() == "center"
