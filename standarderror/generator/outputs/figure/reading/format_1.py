"""Reads a figure as pins of format 1 hold it, so that they still pass and still guard it.

That reading keeps which marks share a colour but not the colours, and keeps sizes, widths and
paths as they were drawn. It starts from the same Contents as today's. What it returns must never
change: tests/format-1-figures holds it to that.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.collections import Collection
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from standarderror.generator.outputs.figure.reading import assembly
from standarderror.generator.outputs.figure.reading.artists import Contents
from standarderror.generator.outputs.figure.reading.budget import FullPanel
from standarderror.generator.outputs.figure.reading.series import Series, packed
from standarderror.generator.outputs.figure.reading.sketch import Floats, digest


def read_panels(contents: Mapping[str, Contents]) -> dict[str, FullPanel]:
    pooled, listed = assembly.is_crowded(contents), assembly.legend_entries(contents)
    panels = {}
    for name, found in contents.items():
        series = [replace(each, words=each.words | _groups_within(each)) for each in found.series]
        groups = assembly.grouped(series, pooled)
        panel = assembly.assemble(found, groups, listed)
        named = assembly.numbered([(each.kind, each) for each in series])
        words = {"legend": " | ".join(_legend(legend, named) for legend in found.legends)}
        words |= _colour_groups(groups)
        panels[name] = replace(panel, words=panel.words | {k: v for k, v in words.items() if v})
    return panels


class _Palette:
    """A numbering of colours in the order of their first use."""

    def __init__(self) -> None:
        self.numbers: dict[int, int] = {}

    def groups(self, colours: Floats) -> str:
        keys, first, inverse = np.unique(packed(colours), return_index=True, return_inverse=True)
        for key in keys[np.argsort(first)].tolist():
            self.numbers.setdefault(key, len(self.numbers) + 1)
        return _in_words(np.array([self.numbers[key] for key in keys.tolist()])[inverse])


def _in_words(groups: Any) -> str:
    count = len(np.unique(groups))
    if count == 1:
        return f"all {groups[0]}"
    if len(groups) <= 32:
        return " ".join(map(str, groups.tolist()))
    return f"{count} groups {digest(groups.astype('<i4').tobytes())}"


def _groups_within(series: Series) -> dict[str, str]:
    """Which marks of a collection share a marker, or a colour."""
    cloud = series.artists[0]
    if not isinstance(cloud, Collection):
        return {}
    if series.kind == "points":
        numbers: dict[bytes, int] = {}
        shapes: Any = [np.asarray(path.vertices).tobytes() for path in cloud.get_paths()]
        groups = [numbers.setdefault(shape, len(numbers) + 1) for shape in shapes]
        return {"markers": _in_words(np.array(groups))} if len(numbers) > 1 else {}
    if series.kind in ("segments", "error bars", "band") and cloud.get_array() is None:
        colours = _cloud_colours(cloud)
        if len(np.unique(colours[:, :3], axis=0)) > 1:
            return {"colours": _Palette().groups(colours)}
    return {}


def _colour_groups(groups: Mapping[str, list[Series]]) -> dict[str, str]:
    words = {}
    palette = _Palette()
    for name, group in groups.items():
        if group[0].kind == "points":
            if len(colours := np.concatenate([_colours(each) for each in group])):
                words[f"{name} colours"] = palette.groups(colours)
        elif group[0].kind == "bars":
            patterns = [_Palette().groups(_colours(each)) for each in group]
            if set(patterns) != {"all 1"}:
                words[f"{name} colours"] = " | ".join(patterns)
    return words


def _legend(legend: Any, series: Mapping[str, Series]) -> str:
    """An entry that is not a series' own is tied to the first mark that looks like it."""
    entries = [f"{legend.get_title().get_text()}:"] if legend.get_title().get_text() else []
    keys = {name: packed(_colours(each)) for name, each in series.items()}
    styles = {name: _style_of(each.artists[0]) for name, each in series.items()}
    for text, handle in zip(legend.get_texts(), legend.legend_handles, strict=False):
        entry = text.get_text()
        colour, style = packed(_colour_of(handle)), _style_of(handle)
        alike = {
            name: at[0] for name in keys if len(at := np.flatnonzero(np.isin(keys[name], colour)))
        }
        names = [name for name in alike if styles[name] == style] or list(alike)
        own = [name for name, each in series.items() if each.label == entry]
        if names and not any(name in names or not styles[name] for name in own):
            entry += f" (as {names[0]}, mark {alike[names[0]] + 1})"
        entries.append(entry)
    return " | ".join(entries)


def _colours(series: Series) -> Floats:
    """An RGBA row for each point or bar, or one for a whole line or band."""
    artist = series.artists[0]
    if series.kind == "bars":
        return np.array([Patch.get_facecolor(bar) for bar in series.artists])
    if series.kind in ("line", "band", "shape", "wedge"):
        return _colour_of(artist)
    if series.kind == "points" and isinstance(artist, Line2D):
        return _colour_of(artist).repeat(len(series.channels["size"]), axis=0)
    if series.kind == "points" and artist.get_array() is None:
        return np.resize(_cloud_colours(artist), (len(series.channels["size"]), 4))
    return np.empty((0, 4))


def _cloud_colours(cloud: Any) -> Any:
    # The base class's colours, as a 3-D scatter shades and sorts its own by depth.
    colours: Any = Collection.get_facecolor(cloud)
    return colours if len(colours) else Collection.get_edgecolor(cloud)


def _colour_of(artist: Any) -> Floats:
    if isinstance(artist, Line2D):
        dots = artist.get_linestyle() == "None"
        return to_rgba_array(artist.get_markerfacecolor() if dots else artist.get_color())
    return to_rgba_array(getattr(artist, "get_facecolor", lambda: "none")())[:1]


def _style_of(artist: Any) -> str:
    is_line = isinstance(artist, Line2D)
    return f"{artist.get_linestyle()} {artist.get_marker()}" if is_line else ""
