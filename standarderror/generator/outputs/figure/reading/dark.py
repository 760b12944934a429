"""Recolours an SVG for a dark page, where that cannot change what the figure says."""

import re
from typing import Any

from matplotlib.colorizer import ColorizingArtist
from matplotlib.colors import to_hex, to_rgb
from matplotlib.patches import Wedge

_PAGE, _INK = to_rgb("#16181c"), to_rgb("#f0efec")
_COLOUR = re.compile(r'(?:(?<=fill: )|(?<=stroke: )|(?<=fill=")|(?<=stop-color: ))#[0-9a-f]{6}')
# Darker hues would vanish into the page, and paler ones would drown light text set on them.
_DARKEST, _PALEST = 0.09, 0.5
# A figure with more greys than this uses them as a scale, and inverting would reverse its meaning.
_MOST_GREYS = 9


def for_dark_page(figure: Any, svg: str) -> str | None:
    """Greys are inverted and hues kept. None when the figure needs its light ground."""
    if "<image" in svg or "background" in svg.partition(">")[0] or _reads_by_shade(figure):
        return None
    colours = {code: to_rgb(code) for code in set(_COLOUR.findall(svg))}
    greys = {code: rgb for code, rgb in colours.items() if max(rgb) - min(rgb) < 0.04}
    hues = [rgb for code, rgb in colours.items() if code not in greys]
    if len(greys) > _MOST_GREYS or not all(_DARKEST < _luminance(rgb) < _PALEST for rgb in hues):
        return None
    inverted = {code: _invert(rgb[1]) for code, rgb in greys.items()}
    svg = _COLOUR.sub(lambda found: inverted.get(found[0], found[0]), svg)
    return svg.replace("<svg ", f'<svg fill="{_invert(0)}" ', 1)  # black is left unsaid


def is_too_dark(rgb: tuple[float, float, float]) -> bool:
    return _luminance(rgb) <= _DARKEST


def _reads_by_shade(figure: Any) -> bool:
    """A colour map, the lighting of a surface, or a pie, whose labels stand on its colours."""
    return any(
        axes.name == "3d"
        or any(isinstance(patch, Wedge) for patch in axes.patches)
        or any(_is_mapped(child) for child in axes.get_children())
        for outer in figure.axes
        for axes in (outer, *outer.child_axes)
    )


def _is_mapped(artist: Any) -> bool:
    return isinstance(artist, ColorizingArtist) and artist.get_array() is not None


def _invert(grey: float) -> str:
    red, green, blue = (ink + (page - ink) * grey for ink, page in zip(_INK, _PAGE, strict=True))
    return to_hex((red, green, blue))


def _luminance(rgb: tuple[float, float, float]) -> float:
    weights = (0.2126, 0.7152, 0.0722)
    return float(sum(weight * part**2.2 for weight, part in zip(weights, rgb, strict=True)))
