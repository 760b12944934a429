"""Says which marks share a colour, and which a legend's entries stand for, whatever the palette."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D

from standarderror.generator.outputs.figure.reading.series import Series
from standarderror.generator.outputs.figure.reading.sketch import Floats, digest


class Palette:
    """Numbers colours in the order of their first use."""

    def __init__(self) -> None:
        self.numbers: dict[int, int] = {}

    def groups(self, colours: Floats) -> str:
        keys, first, inverse = np.unique(_keys(colours), return_index=True, return_inverse=True)
        for key in keys[np.argsort(first)].tolist():
            self.numbers.setdefault(key, len(self.numbers) + 1)
        return grouped(np.array([self.numbers[key] for key in keys.tolist()])[inverse])


def grouped(groups: Any) -> str:
    """Each mark's group, in few words."""
    count = len(np.unique(groups))
    if count == 1:
        return f"all {groups[0]}"
    if len(groups) <= 32:
        return " ".join(map(str, groups.tolist()))
    return f"{count} groups {digest(groups.astype('<i4').tobytes())}"


def legend_words(legend: Any, series: Mapping[str, Series]) -> str:
    """An entry that is not a series' own is tied to the first mark that looks like it."""
    entries = [f"{legend.get_title().get_text()}:"] if legend.get_title().get_text() else []
    keys = {name: _keys(each.colours) for name, each in series.items()}
    for text, handle in zip(legend.get_texts(), legend.legend_handles, strict=False):
        entry = text.get_text()
        colour, style = _keys(colour_of(handle)), style_of(handle)
        alike = {
            name: at[0] for name in keys if len(at := np.flatnonzero(np.isin(keys[name], colour)))
        }
        names = [name for name in alike if series[name].style == style] or list(alike)
        own = [name for name, each in series.items() if each.label == entry]
        if names and not any(name in names or not series[name].style for name in own):
            entry += f" (as {names[0]}, mark {alike[names[0]] + 1})"
        entries.append(entry)
    return " | ".join(entries)


def colour_of(artist: Any) -> Floats:
    """The colour that stands for an artist: one RGBA row, or none."""
    if isinstance(artist, Line2D):
        dots = artist.get_linestyle() == "None"
        return to_rgba_array(artist.get_markerfacecolor() if dots else artist.get_color())
    return to_rgba_array(getattr(artist, "get_facecolor", lambda: "none")())[:1]


def style_of(artist: Any) -> str:
    """What tells lines of one colour apart."""
    if not isinstance(artist, Line2D):
        return ""
    return f"{artist.get_linestyle()} {artist.get_marker()}"


def _keys(colours: Floats) -> Any:
    return np.rint(colours[:, :3] * 255).astype(np.int64) @ np.array([1 << 16, 1 << 8, 1])
