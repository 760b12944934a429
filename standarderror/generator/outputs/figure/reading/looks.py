"""Reads how an artist's marks look: for each look, one value a mark or one for them all."""

import functools
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.collections import Collection, LineCollection, PolyQuadMesh, QuadMesh
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.contour import ContourSet
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch
from matplotlib.text import Text
from numpy.typing import NDArray

from standarderror.generator.outputs.figure.reading import internals
from standarderror.generator.outputs.figure.reading.series import Series, floats, packed
from standarderror.generator.outputs.figure.reading.sketch import Floats, digest

# Colours are integers, sizes are floats and other looks are text.
Values = NDArray[Any]
NONE, UNSET = -1, -2
_INVISIBLE = 0.002
_DASHES = {"-": "solid", "--": "dashed", "-.": "dashdot", ":": "dotted", "None": "none"}


def looks_of(artists: Any) -> dict[str, Values]:
    """The looks of one artist, or of several that are a mark each."""
    if artists and all(isinstance(artist, Patch) for artist in artists):
        return _patches(artists)  # at once, as a histogram has hundreds
    each = [_looks_of(artist) for artist in artists]
    if len(each) == 1:
        return each[0]
    names = dict.fromkeys(name for looks in each for name in looks)
    found = {}
    for name in names:
        sample = next(looks[name] for looks in each if name in looks)
        missing = np.array([UNSET] if sample.dtype.kind == "i" else sample[:1])
        found[name] = np.concatenate([looks.get(name, missing)[:1] for looks in each])
    return found


def _looks_of(artist: Any) -> dict[str, Values]:
    if isinstance(artist, Line2D):
        return _line(artist)
    if isinstance(artist, Patch):
        return _patches([artist])
    if isinstance(artist, Collection):
        return _cloud(artist)
    if isinstance(artist, Text):
        return _text(artist)
    if isinstance(artist, internals.AnyImage) and artist.get_array().ndim == 2:
        return _mapping(artist.get_cmap())
    return {}


def sizes_within(series: Series) -> dict[str, Floats]:
    """Each opacity and width that differs between the marks of one series."""
    if series.kind == "surface" or internals.centres_3d(series.artists[0]) is not None:
        return {}  # drawing sorts them by depth
    sizes = ((name, series.looks.get(name)) for name in ("opacity", "thickness"))
    return {name: values for name, values in sizes if values is not None and varies(values)}


def varies(values: Values) -> bool:
    """Whether they differ by more than noise."""
    if values.dtype.kind != "f":
        return bool((values != values[:1]).any())
    values = values[np.isfinite(values)]
    return len(values) > 1 and bool(np.ptp(values) > 1e-3 * np.abs(values).max())


def colours(given: Any) -> Values:
    """Colours as 0xRRGGBB, with NONE for what is transparent."""
    rgba = to_rgba_array(given)
    return np.where(rgba[:, 3] > _INVISIBLE, packed(rgba), NONE) if len(rgba) else np.array([NONE])


def _filled(face: Any, edge: Any, width: Any) -> dict[str, Values]:
    """An edge that cannot be seen, or that only repeats the fill, is UNSET."""
    faces, edges, widths = colours(face), colours(edge), floats(width)
    count = max(len(faces), len(edges), len(widths))
    edges = np.resize(edges, count)
    unseen = (edges == NONE) | (edges == np.resize(faces, count))
    shown = face if (faces != NONE).any() else edge
    return {
        "colour": faces,
        "edge colour": np.where(unseen | (np.resize(widths, count) == 0), UNSET, edges),
        "opacity": floats(shown[:, 3] if len(shown) else 1),
        "thickness": widths if len(widths) else floats(0),
    }


def _patches(patches: Any) -> dict[str, Values]:
    # The base class's colours, as 3-D artists shade and sort their own by depth.
    face = np.array([Patch.get_facecolor(patch) for patch in patches])
    edge = np.array([Patch.get_edgecolor(patch) for patch in patches])
    styles = (str(patch.get_linestyle()) for patch in patches)
    return _filled(face, edge, [patch.get_linewidth() for patch in patches]) | {
        "hatch": np.array([patch.get_hatch() or "none" for patch in patches]),
        "line style": np.array([_DASHES.get(style, style.replace(" ", "")) for style in styles]),
    }


def _line(line: Any) -> dict[str, Values]:
    marker = _marker(line.get_marker())
    fill = to_rgba_array(line.get_markerfacecolor(), line.get_alpha())
    edge = to_rgba_array(line.get_markeredgecolor(), line.get_alpha())
    dots = _filled(fill, edge, line.get_markeredgewidth()) | {"marker": np.array([marker])}
    if line.get_linestyle() == "None":
        del dots["thickness"]
        return dots | {"size": floats(line.get_markersize() ** 2)}
    stroke = to_rgba_array(line.get_color(), line.get_alpha())
    style, dashes = _DASHES[line.get_linestyle()], internals.dashes_of(line)
    looks = {
        "colour": colours(stroke),
        "opacity": floats(stroke[:, 3] if len(stroke) else 0),
        "thickness": floats(line.get_linewidth()),
        "line style": np.array([_dashes(dashes) if style == "dashed" else style]),
        "marker": dots["marker"],
    }
    if marker != "none":
        looks["size"] = floats(line.get_markersize() ** 2)
        for name, values in (("marker colour", dots["colour"]), ("edge colour", colours(edge))):
            looks[name] = np.where(values == looks["colour"], UNSET, values)
    return looks


def _dashes(pattern: Any, width: float = 1) -> str:
    """A pattern's name, or its lengths in line widths."""
    if pattern is None:
        return "solid"
    lengths = (floats(pattern) / (width or 1)).round(2).tolist()
    settings: Any = mpl.rcParams
    for name in ("dashed", "dotted", "dashdot"):
        if lengths == list(settings[f"lines.{name}_pattern"]):
            return name
    return "dashes-" + "-".join(f"{length:g}" for length in lengths)


def _cloud(cloud: Any) -> dict[str, Values]:
    if isinstance(cloud, ContourSet) and cloud.colors is not None:
        return {"colour": colours(cloud.colors)}
    is_mapped = cloud.get_array() is not None
    if is_mapped and isinstance(cloud, ContourSet | QuadMesh | PolyQuadMesh):
        return _mapping(cloud.get_cmap())
    if internals.is_surface(cloud) and not is_mapped:
        # Lighting darkens each face by its slope, so only the hue is the author's.
        face = to_rgba_array(internals.surface_colours(cloud)).copy()
        face[:, :3] /= face[:, :3].max(axis=1, keepdims=True, initial=1e-9)
        return {"colour": colours(face)}
    edge: Any = Collection.get_edgecolor(cloud)
    edge = np.reshape(edge, (-1, 4))
    widths = floats(cloud.get_linewidth())
    face = np.array(Collection.get_facecolor(cloud), dtype=float).reshape(-1, 4)
    if internals.centres_3d(cloud) is not None and np.array_equal(edge, cloud.get_facecolor()):
        edge = face  # edges that follow the fill are sorted by depth with it
    looks = _filled(face, edge, widths)
    if isinstance(cloud, LineCollection):
        del looks["edge colour"]
        looks["colour"] = colours(edge)
        styles: Any = cloud.get_linestyle()
        patterns = zip(styles, np.resize(widths, len(styles)), strict=True)
        looks["line style"] = np.array([_dashes(on_off, width) for (_, on_off), width in patterns])
    else:
        looks["hatch"] = np.array([cloud.get_hatch() or "none"])
    if is_mapped:
        if (looks.pop("colour") == NONE).all():  # the map colours the edges
            looks.pop("edge colour", None)
        del looks["opacity"]  # a gap in the values is transparent
        looks |= _mapping(cloud.get_cmap())
    if hasattr(cloud, "legend_elements") and len(sizes := floats(internals.sizes_of(cloud))):
        shapes = {id(path): path for path in cloud.get_paths()}
        names = {key: _marker_with(path) for key, path in shapes.items()}
        looks |= {
            "marker": np.array([names[id(path)] for path in cloud.get_paths()]),
            "size": sizes,
        }
    return {name: values for name, values in looks.items() if len(values)}


def _mapping(scale: Any) -> dict[str, Values]:
    """A colour map, and any colours of its own for values beyond its limits or missing."""
    looks = {"colour map": _colour_map(scale)}
    for name, given, usual in (
        ("under", scale.get_under(), scale(0)),
        ("over", scale.get_over(), scale(scale.N - 1)),
        ("gap", scale.get_bad(), "none"),
    ):
        if colours(given)[0] != colours(usual)[0]:
            looks[f"{name} colour"] = colours(given)
    return looks


def _colour_map(scale: Any) -> Values:
    """The name of one of matplotlib's or seaborn's maps, or some colours of any other."""
    if scale.name in mpl.colormaps and mpl.colormaps[scale.name].N == scale.N:
        places = np.linspace(0, 1, 5)
        if np.array_equal(mpl.colormaps[scale.name](places), scale(places)):
            return np.array([scale.name.replace(" ", "_")])
    samples = scale(np.linspace(0, 1, scale.N if scale.N <= 12 else 7))
    return np.array([",".join(map(to_hex, samples))])


def _marker(marker: Any) -> str:
    if isinstance(marker, str) and marker in ("", " ", "None", "none"):
        return "none"
    return "point" if isinstance(marker, str) and marker == "." else _marker_with(_outline(marker))


def _outline(marker: Any) -> Any:
    style = MarkerStyle(marker)
    return style.get_path().transformed(style.get_transform())


def _marker_with(outline: Any) -> str:
    key = _rounded(outline)
    return _marker_names().get(key) or "shape" + digest(key)


def _rounded(outline: Any) -> bytes:
    return bytes((outline.vertices.round(3) + 0.0).tobytes())


@functools.cache
def _marker_names() -> dict[bytes, str]:
    return {_rounded(_outline(code)): name for code, name in reversed(MarkerStyle.markers.items())}


def _text(text: Any) -> dict[str, Values]:
    weight = text.get_fontweight()
    is_bold = mpl.font_manager.weight_dict.get(weight, weight) >= 600
    emphasis = ["bold"] * is_bold + ["italic"] * (text.get_fontstyle() != "normal")
    looks = {
        "colour": colours(text.get_color()),
        "emphasis": np.array(["-".join(emphasis) or "regular"]),
        "opacity": floats(to_rgba_array(text.get_color(), text.get_alpha())[:, 3].sum()),
    }
    if box := text.get_bbox_patch():
        looks["box colour"] = colours(box.get_facecolor())
        looks["box edge colour"] = colours(box.get_edgecolor())
    if arrow := getattr(text, "arrow_patch", None):
        looks["arrow colour"] = colours(arrow.get_edgecolor())
    return looks
