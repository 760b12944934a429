"""Names looks: by what the author calls them, and by the role that the style gives them."""

import colorsys
import functools
import sys
import zlib
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.colors import CSS4_COLORS, TABLEAU_COLORS, is_color_like, to_rgb

from standarderror.generator.outputs.figure.plot import BUCKETS, DEFAULT, Look, Looks, Style
from standarderror.generator.outputs.figure.reading.internals import style_settings
from standarderror.generator.outputs.figure.reading.looks import NONE, UNSET, Values, colours
from standarderror.generator.outputs.figure.reading.sketch import Floats, digest, summarise

# Starts the value of a colour map that a library made from the style's colours.
STYLES_MAP = "style:"
_BLACK, _WHITE, _SEABORN_INK = 0x000000, 0xFFFFFF, 0x262626
_INKS = ("text.", "axes.label", "axes.title", "axes.edge", "xtick.", "ytick.", "legend.label")
_GROUNDS = ("axes.facecolor", "figure.facecolor")
_EDGES = ("patch.edgecolor", "boxplot.boxprops", "boxplot.flierprops", "lines.markeredge")
# The settings, and the powers of them, that a default size is a multiple of.
_UNITS = {
    "size": [("lines.markersize", 2)],
    "thickness": [("lines.linewidth", 1), ("patch.linewidth", 1)],
}
Rgb = tuple[float, float, float]


class Palette:
    """The colours and sizes that a figure has from its style, each with the roles that it plays."""

    def __init__(self, figure: Any) -> None:
        first = style_settings(figure.axes[0] if figure.axes else None)
        self._styles = [first] if first == (now := style_settings()) else [first, now]
        self._roles: defaultdict[int, dict[str, None]] = defaultdict(dict)
        outlines: set[int] = set()
        for settings in self._styles:
            outlines |= self._add_cycle(_cycle(settings))
        for colour in self._set(("lines.color", "patch.facecolor")):
            self._roles[colour]["C0"] = None
        for colour in (
            (self._set(("",)) - self._roles.keys()) | outlines | self._set(_INKS + _EDGES)
        ):
            self._roles[colour][DEFAULT] = None
        self.inks = self._set(_INKS) | {_BLACK, _SEABORN_INK, NONE}
        self.grounds = self._set(_GROUNDS) | {_WHITE, NONE}
        self.edges = self._set(_EDGES) | outlines | {_BLACK, _WHITE, UNSET}
        self.box_fills = self._set(("patch.facecolor",)) | {UNSET}
        described = repr([(_cycle(s), [str(v) for v in s.values()]) for s in self._styles])
        self.style = Style(digest(described.encode()), len(_cycle(first)))

    def _set(self, starts: tuple[str, ...]) -> set[int]:
        """The colours of the settings whose names start so."""
        return {
            _code(_resolved(value, settings))
            for settings in self._styles
            for name, value in settings.items()
            if name.startswith(starts) and name.endswith("color") and _is_colour(value)
        }

    def _add_cycle(self, cycle: list[Rgb]) -> set[int]:
        """Returns the greys that seaborn may outline these colours with."""
        outlines = set()
        for turn, rgb in enumerate(cycle):
            red, green, blue = (part / max(*rgb, 1e-9) for part in rgb)  # a lit surface
            for variant in (rgb, _muted(rgb), (red, green, blue)):
                self._roles[_code(variant)][f"C{turn}"] = None
            outlines.add(_code((0.6 * colorsys.rgb_to_hls(*rgb)[1],) * 3))
        return outlines

    def summarise(self, look: str, values: Values) -> Looks:
        starts = np.flatnonzero(np.r_[True, values[1:] != values[:-1]])
        if len(starts) == 1:
            values = values[:1]
        runs: tuple[tuple[int, Look], ...] = ()
        if len(starts) <= BUCKETS:
            lengths = np.diff(np.r_[starts, len(values)]).tolist()
            looks = (self._look(look, value) for value in values[starts].tolist())
            runs = tuple(zip(lengths, looks, strict=True))
        return Looks(runs, summarise(self._numbers(values)) if len(values) > BUCKETS else None)

    def _look(self, look: str, value: Any) -> Look:
        if isinstance(value, int):
            if value in (NONE, UNSET):
                return Look("none" if value == NONE else DEFAULT)
            name = _colour_names().get(value)
            roles = list(self._roles.get(value, {})) or self._map_roles.get(value, [])
            return Look(f"#{value:06x}", (*([name] if name else []), *roles))
        if isinstance(value, float):
            units = (
                settings[name] ** power
                for settings in self._styles
                for name, power in _UNITS.get(look, ())
            )
            times = dict.fromkeys(f"x{value / unit:.3g}" for unit in units if unit)
            return Look(f"{value:.4g}", tuple(times))
        maps = [settings["image.cmap"] for settings in self._styles]
        is_styles = look == "colour map" and (value in maps or value.startswith(STYLES_MAP))
        return Look(value.removeprefix(STYLES_MAP), (DEFAULT,) if is_styles else ())

    @functools.cached_property
    def _map_roles(self) -> dict[int, list[str]]:
        """The colours of the style's colour map, which the legend of a scatter shows."""
        roles = defaultdict(list)
        scale = mpl.colormaps.get_cmap(self._styles[0]["image.cmap"])
        for step, colour in enumerate(colours(scale((np.arange(256) + 0.5) / 256)).tolist()):
            roles[colour].append(f"map{step}")
        return {colour: names[:3] for colour, names in roles.items()}

    def _numbers(self, values: Values) -> Floats:
        """Numbers to sketch, in which any change that a reader would notice is over 0.1."""
        if values.dtype.kind == "f":
            return np.log(values + 0.01) * 5
        distinct, which = np.unique(values, return_inverse=True)
        if values.dtype.kind == "U":
            return np.array([zlib.crc32(word.encode()) / 2**22 for word in distinct])[which]
        rgb: Floats = (distinct[:, None] >> np.array([16, 8, 0]) & 255) / 255
        rgb[distinct < 0] = distinct[distinct < 0, None]
        # A series with very many colours computed them. Any match with the cycle is chance.
        turns = np.array([self._turn(each) for each in distinct[:BUCKETS].tolist()])
        if len(distinct) > BUCKETS:
            return rgb[which].ravel()
        if np.array_equal(turns[which], np.arange(len(values)) % self.style.cycle):
            return np.full(3 * len(values), -3.0)  # round and round a cycle of any length
        rgb[turns >= 0] = 2 + turns[turns >= 0, None] / 4
        return rgb[which].ravel()

    def _turn(self, colour: int) -> int:
        turns = (int(role[1:]) for role in self._roles.get(colour, ()) if role != DEFAULT)
        return next(turns, -1)

    def add_hues(self, used: set[int]) -> None:
        """With more groups than the cycle has colours, seaborn spreads them round the hues."""
        seaborn = sys.modules.get("seaborn")
        for count in range(self.style.cycle + 1, min(len(used), BUCKETS) + 1) if seaborn else ():
            hues = _hues(count)
            if all({_code(rgb), _code(_muted(rgb))} & used for rgb in hues):
                for outline in self._add_cycle(hues):
                    self._roles[outline][DEFAULT] = None
                    self.edges.add(outline)


@functools.cache
def _hues(count: int) -> list[Rgb]:
    return [to_rgb(colour) for colour in sys.modules["seaborn"].husl_palette(count)]


def _muted(rgb: Rgb) -> Rgb:
    """As seaborn fills bars, boxes and violins."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*rgb)
    return colorsys.hls_to_rgb(hue, lightness, 0.75 * saturation)


def _cycle(settings: Mapping[str, Any]) -> list[Rgb]:
    return [to_rgb(colour) for colour in settings["axes.prop_cycle"].by_key().get("color", "k")]


def _is_colour(value: Any) -> bool:
    return is_color_like(value) and str(value).lower() != "none"


def _resolved(colour: Any, settings: Mapping[str, Any]) -> Rgb:
    """A colour such as "C1" by this style's cycle, which may no longer be in force."""
    if isinstance(colour, str) and colour[0] == "C" and colour[1:].isdigit():
        cycle = _cycle(settings)
        return cycle[int(colour[1:]) % len(cycle)]
    return to_rgb(colour)


def _code(rgb: Rgb) -> int:
    red, green, blue = (round(part * 255) for part in rgb)
    return red << 16 | green << 8 | blue


@functools.cache
def _colour_names() -> dict[int, str]:
    """Of two names for one colour the later wins: "grey", "cyan". Muted colours keep the name."""
    named: dict[str, Any] = {**TABLEAU_COLORS, **CSS4_COLORS}
    muted = {_code(_muted(to_rgb(value))): name for name, value in named.items()}
    return muted | {_code(to_rgb(value)): name for name, value in named.items()}
