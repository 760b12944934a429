"""Every private name of matplotlib, seaborn, plotnine and pandas that figures use, and every patch.

tests/test_figure_internals.py fails if a new version of one of them changes what is used here.
"""

import functools
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import field
from types import FrameType
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import _mathtext, font_manager
from matplotlib.axes._base import _AxesBase
from matplotlib.axes._secondary_axes import SecondaryAxis
from matplotlib.contour import QuadContourSet
from matplotlib.image import _ImageBase
from matplotlib.text import Text
from matplotlib.tri import TriContourSet

from standarderror.generator.model.frozen import Frozen

AnyAxes: Any = _AxesBase
AnyImage: Any = _ImageBase
_LIBRARIES = ("matplotlib", "mpl_toolkits", "seaborn", "pandas")
# The modules whose artists draw only what they hold. plotnine's own just place themselves.
PLAIN_DRAWERS = ("matplotlib.", "mpl_toolkits.", "plotnine._mpl.")
_STYLE_SETTINGS = (
    *(name for name in mpl.rcParams if name.endswith("color")),
    *("axes.prop_cycle", "image.cmap", "lines.linewidth", "lines.markersize", "patch.linewidth"),
)


class PlottingCall(Frozen):
    """The plotting call that made an artist, with what it knew and the artist does not keep.

    Boxes, violins and seaborn's error bars stand at one of the `centres` on the axis `across`, in
    a lane of some `width`. `parts` holds the artists of a box plot by name. `labels` gives, by
    axis, the first place and all the labels from which the call chose the ticks that fit.
    """

    call: str = ""
    across: str = ""
    centres: Any = ()
    width: float = 0
    parts: Mapping[str, Any] = field(default_factory=dict)
    labels: Mapping[str, tuple[float, Any]] = field(default_factory=dict)


def watch_plotting() -> None:
    """Patch matplotlib to keep what it would forget. Call before anything is plotted."""
    kinds: tuple[Any, ...] = (QuadContourSet, TriContourSet)
    if not hasattr(AnyAxes._set_artist_props, "__wrapped__"):
        AnyAxes._set_artist_props = _noting_origins(AnyAxes._set_artist_props)
        for kind in kinds:
            kind._contour_args = _keeping_grids(kind._contour_args)


def _keeping_grids(parse: Any) -> Any:
    @functools.wraps(parse)
    def keep(contours: Any, *arguments: Any) -> Any:
        grid = parse(contours, *arguments)
        x, y = grid[:2] if len(grid) == 3 else (grid[0].x, grid[0].y)
        contours._standarderror_grid = tuple(np.ma.copy(part) for part in (x, y, grid[-1]))
        return grid

    return keep


def _noting_origins(adopt: Any) -> Any:
    """Every artist that joins an axes passes through `adopt`, whichever library draws it."""

    @functools.wraps(adopt)
    def note(axes: Any, artist: Any) -> None:
        adopt(axes, artist)
        if not hasattr(axes, "_standarderror_style"):
            axes._standarderror_style = style_settings()
        frame: FrameType | None = sys._getframe(1)
        while frame and (module := str(frame.f_globals.get("__name__"))).startswith(_LIBRARIES):
            if describe := _CALLS.get((module, frame.f_code.co_name)):
                # If a library has changed, its marks are read as plain lines and shapes.
                with suppress(Exception):
                    artist._standarderror_origin = describe(frame.f_locals)
                break
            frame = frame.f_back

    return note


def _across(call: Mapping[str, Any]) -> str:
    return "x" if call["orientation"] == "vertical" else "y"


def _box(call: Mapping[str, Any]) -> PlottingCall:
    lists = ("boxes", "whiskers", "caps", "medians", "means", "fliers")
    parts = {name: call[name] for name in lists}
    return PlottingCall("box", _across(call), [float(call["pos"])], float(call["width"]), parts)


def _violin(call: Mapping[str, Any]) -> PlottingCall:
    centres = [float(centre) for centre in call["positions"]]
    return PlottingCall("violin", _across(call), centres, float(max(call["widths"])))


def _seaborn_violin(call: Mapping[str, Any]) -> PlottingCall:
    across, data = call["self"].orient, call["data"]
    return PlottingCall(
        "violin", across, [float(data[across].iloc[0])], float(data["width"].iloc[0])
    )


def _heat_map(call: Mapping[str, Any]) -> PlottingCall:
    plot = call["self"]
    automatic = [axis for axis in "xy" if str(getattr(plot, f"{axis}ticks")) == "auto"]
    return PlottingCall(
        labels={axis: (0.5, getattr(plot, f"{axis}ticklabels")) for axis in automatic}
    )


_CALLS: dict[tuple[str, str], Callable[[Mapping[str, Any]], PlottingCall]] = {
    ("matplotlib.axes._axes", "bxp"): _box,
    ("matplotlib.axes._axes", "violin"): _violin,
    ("matplotlib.axes._axes", "pie"): lambda call: PlottingCall("pie", centres=call["center"]),
    ("seaborn.categorical", "plot_violins"): _seaborn_violin,
    ("seaborn.categorical", "plot_errorbars"): lambda call: PlottingCall("error bar"),
    ("seaborn.distributions", "plot_bivariate_density"): lambda call: PlottingCall("density"),
    ("seaborn.distributions", "plot_bivariate_histogram"): lambda call: PlottingCall("density"),
    ("seaborn.distributions", "plot_univariate_histogram"): lambda call: PlottingCall("histogram"),
    ("seaborn.matrix", "plot"): _heat_map,
    ("pandas.plotting._matplotlib.core", "_make_plot"): lambda call: PlottingCall(
        labels={"x": (0, call["self"].data.index)}
    ),
}
_UNKNOWN = PlottingCall()


def origin_of(artist: Any) -> PlottingCall:
    return getattr(artist, "_standarderror_origin", _UNKNOWN)


def style_settings(axes: Any = None) -> dict[str, Any]:
    """The style in force when `axes` was made, or now. A `with` block may have ended since."""
    made: dict[str, Any] | None = getattr(axes, "_standarderror_style", None)
    settings: Any = mpl.rcParams
    return made or {name: settings[name] for name in _STYLE_SETTINGS}


def contour_grid(contours: Any) -> Any:
    """x, y and height. None if it was given as lines, or traced over another plot's grid."""
    return getattr(contours, "_standarderror_grid", None)


@contextmanager
def texts_through(change: Callable[[str], str]) -> Iterator[None]:
    """Lay out and draw every text as `change` leaves it, even tick labels made while drawing."""
    kind: Any = Text
    get_text = kind.get_text
    kind.get_text = lambda text: change(get_text(text))
    try:
        yield
    finally:
        kind.get_text = get_text


def watch_text(notice: Callable[[str], None], spare_fonts: Mapping[str, Any]) -> None:
    """`notice` each text as it is set. Draw a character that its font lacks from `spare_fonts`."""
    text: Any = Text
    manager: Any = font_manager.FontManager
    maths: Any = _mathtext.UnicodeFonts
    set_text, find_fonts, get_glyph = text.set_text, manager._find_fonts_by_props, maths._get_glyph

    @functools.wraps(set_text)
    def set_noticed(self: Any, s: Any) -> None:
        set_text(self, s)
        notice(self._text)

    def find_with_spares(*arguments: Any, **options: Any) -> list[Any]:
        return [*find_fonts(*arguments, **options), *dict.fromkeys(spare_fonts.values())]

    # A text with any $maths$ in it is set by mathtext, which has no list of fonts to fall back on.
    def get_spare_glyph(self: Any, name: str, font_class: str, symbol: str) -> Any:
        if symbol in spare_fonts:
            return font_manager.get_font(spare_fonts[symbol]), ord(symbol), False
        return get_glyph(self, name, font_class, symbol)

    text.set_text, manager._find_fonts_by_props = set_noticed, find_with_spares
    maths._get_glyph = get_spare_glyph


def fonts_of(text: Any) -> list[Any]:
    """The files that a text is drawn from, in the order that they are tried."""
    manager: Any = font_manager.fontManager
    return list(manager._find_fonts_by_props(text.get_fontproperties()))


def pace_of(animation: Any) -> tuple[int | None, float, bool]:
    """How many frames it has, if known; the milliseconds between them; whether it repeats."""
    count = getattr(animation, "_save_count", None)
    return count, getattr(animation, "_interval", 200), getattr(animation, "_repeat", False)


def figure_of(owner: Any) -> Any:
    """The figure of an animation, or of a seaborn.objects plot that has been compiled."""
    return owner._fig if hasattr(owner, "_fig") else owner._figure


def is_guide(artist: Any) -> bool:
    """Whether it holds plotnine's legends and colour bars."""
    return type(artist).__name__ == "FlexibleAnchoredOffsetbox"


def is_border(artist: Any) -> bool:
    """Whether it is the frame that plotnine draws round a panel, or behind a whole plot."""
    name = type(artist).__name__
    is_ground = name == "Rectangle" and artist.axes is None and artist.zorder == -1000
    return is_ground or name == "InsideStrokedRectangle"


def theme_of(plotter: Any) -> Any:
    return plotter._theme


def set_rasterized(mark: Any, rasterized: bool) -> None:
    mark._rasterized = rasterized  # the public setter warns for contours, which do obey it


def colour_bar_in(axes: Any) -> Any:
    return getattr(axes, "_colorbar", None)


def titles_of(owner: Any) -> list[Any]:
    names = ("title", "_left_title", "_right_title", "_suptitle")
    return [getattr(owner, name, None) for name in names]


def conversion_of(axes: Any) -> tuple[Any, str, Any] | None:
    """For a secondary axis: its parent, "x" or "y", and the function that gives its numbers."""
    second: Any = axes
    if isinstance(axes, SecondaryAxis):
        return second._parent, second._orientation, second._functions[0]
    return None


def dashes_of(line: Any) -> Any:
    """A line's own pattern. `get_linestyle` calls every custom one "--"."""
    return line._unscaled_dash_pattern[1]


def arrow_points(arrow: Any) -> tuple[Any, Any]:
    """A fancy arrow's two ends, or else its path, before either is fitted to the figure's size."""
    return arrow._posA_posB, getattr(arrow, "_path_original", None)


def cell_edges(image: Any) -> Any:
    """x and y for an image whose cells are of unequal size, else None."""
    return (image._Ax, image._Ay) if hasattr(image, "_Ax") else None


def swarm_centre(cloud: Any) -> tuple[str, float] | None:
    """The axis along which seaborn spreads a swarm as it draws, and the swarm's place on it."""
    if cloud.draw.__module__ != "seaborn.categorical":
        return None
    across = inspect.getclosurevars(cloud.draw).nonlocals["self"].orient
    return across, cloud.draw.__kwdefaults__["center"]


def period_of(axis: Any) -> str:
    """The frequency by which pandas counts along this axis, such as "M". Empty if it does not."""
    frequency = getattr(axis, "freq", None) or ""
    return str(getattr(frequency, "name", frequency))


# A 3-D artist's public data is its projection, which depends on the angle of the view.


def corners_3d(patch: Any) -> Any:
    return getattr(patch, "_segment3d", None)


def segments_3d(cloud: Any) -> Any:
    return getattr(cloud, "_segments3d", None)


def centres_3d(cloud: Any) -> Any:
    return getattr(cloud, "_offsets3d", None)


def sizes_of(cloud: Any) -> Any:
    return getattr(cloud, "_sizes3d", cloud.get_sizes())


def is_surface(cloud: Any) -> bool:
    return hasattr(cloud, "_facecolor3d") and centres_3d(cloud) is None


def surface_colours(surface: Any) -> Any:
    return surface._facecolor3d


def surface_vertices(surface: Any) -> Any:
    if hasattr(surface, "_vec"):  # before matplotlib 3.11
        return np.asarray(surface._vec[:3].T)
    padding = np.broadcast_to(surface._invalid_vertices, surface._faces.shape[:2])
    return np.asarray(surface._faces[~padding])


def count_3d(cloud: Any) -> int:
    """How many faces or segments a 3-D collection has. It has no paths until it is drawn."""
    return max(len(getattr(cloud, name, ())) for name in ("_faces", "_segslices", "_segments3d"))
