"""Draws a figure, once, as a small SVG whose bytes depend on the figure alone."""

import io
import math
import re
import warnings
from contextlib import ExitStack
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.collections import Collection, QuadMesh
from matplotlib.colors import to_hex
from matplotlib.gridspec import SubplotParams
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import Bbox

from standarderror.generator.outputs.figure.reading.internals import count_3d, set_rasterized

_SETTINGS: Any = {
    "svg.hashsalt": "standarderror",
    "svg.fonttype": "path",  # an <img> can load no font
    "svg.image_inline": True,
    "savefig.bbox": "standard",
    "savefig.transparent": False,
    "agg.path.chunksize": 10_000,
}
_RASTER_DPI = 168
# In elements of the SVG, each of which is about as large as ten vertices of a line.
_HEAVY = 2500
_MARGIN = 3
_COORDINATES = re.compile(r' (?:d|x|y)="[^"]*"')
# Indentation, and the control characters of a label, which XML forbids even in a comment.
_NEEDLESS = re.compile(r"\n +(?=<)|[\x00-\x08\x0b-\x1f]")
_VIEW = re.compile(r' width="\d+" height="\d+" viewBox="([^"]*)"')
_SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")


def draw(figure: Any) -> tuple[str, int, int]:
    """The SVG, cropped to what was drawn, with its width and height in CSS pixels."""
    if _needs_layout(figure):
        with warnings.catch_warnings(action="ignore"):  # where it cannot help, it changes nothing
            TightLayoutEngine().execute(figure)
    drawn: list[Bbox] = []
    content = io.StringIO()
    with ExitStack() as undo, mpl.rc_context(_SETTINGS):
        _prepare(figure, undo)
        # Moving the view box after the draw saves bbox_inches="tight" its second draw.
        listener = figure.canvas.mpl_connect(
            "draw_event", lambda event: drawn.append(_extent(figure, event.renderer))
        )
        undo.callback(figure.canvas.mpl_disconnect, listener)
        metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(content, format="svg", backend="svg", dpi=_RASTER_DPI, metadata=metadata)
    box = drawn[-1]
    left = math.floor(box.x0 * 72) - _MARGIN
    top = math.floor((figure.get_figheight() - box.y1) * 72) - _MARGIN
    # Three points are four pixels.
    width, height = (4 * math.ceil((inches * 72 + 2 * _MARGIN + 1) / 3) for inches in box.size)
    ground = "" if _is_clear(figure) else f' style="background: {to_hex(figure.get_facecolor())}"'
    root = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f"{_view(left, top, width, height)}{ground}>"
    )
    body = content.getvalue().partition("<svg ")[2].partition(">")[2]
    body = _COORDINATES.sub(lambda found: _SPARE_DIGITS.sub("", found[0]), body)
    return root + _NEEDLESS.sub("", body), width, height


def in_one_view(svgs: list[str]) -> tuple[list[str], int, int]:
    """Drawings of one figure, cropped alike so that none jumps, and the size that they share."""
    found = [_VIEW.search(svg) for svg in svgs]
    boxes = np.array([view[1].split() for view in found if view], dtype=int)
    (left, top), ends = boxes[:, :2].min(axis=0), (boxes[:, :2] + boxes[:, 2:]).max(axis=0)
    width, height = (4 * math.ceil(points / 3) for points in ends - (left, top))
    view = _view(left, top, width, height)
    return [_VIEW.sub(view, svg, count=1) for svg in svgs], width, height


def _view(left: int, top: int, width: int, height: int) -> str:
    box = f"{left} {top} {width * 3 // 4} {height * 3 // 4}"
    return f' width="{width}" height="{height}" viewBox="{box}"'


def _needs_layout(figure: Any) -> bool:
    """Whether it is a plain grid that the author left as it came, where labels would collide."""
    if figure.get_layout_engine() or figure.legends or figure.subfigs:
        return False
    if not all(axes.get_subplotspec() for axes in figure.axes):
        return False
    cells = {axes.get_subplotspec().get_topmost_subplotspec() for axes in figure.axes}
    return (
        len(cells) > 1
        and vars(figure.subplotpars) == vars(SubplotParams())
        and not any(cell.get_gridspec().locally_modified_subplot_params() for cell in cells)
    )


def _is_clear(owner: Any) -> bool:
    return to_hex(owner.get_facecolor()) == "#ffffff" or not owner.get_facecolor()[3]


def _prepare(figure: Any, undo: ExitStack) -> None:
    """Let the page show through a white ground, and turn crowded panels into pixels."""
    grounds = [figure, *figure.subfigs, *(axes for axes in figure.axes if axes.get_subplotspec())]
    for owner in grounds if _is_clear(figure) else ():
        if _is_clear(owner):
            undo.callback(owner.patch.set_visible, owner.patch.get_visible())
            owner.patch.set_visible(False)
    for axes in figure.axes:
        for panel in (axes, *axes.child_axes):
            marks = [*panel.lines, *panel.collections, *panel.patches]
            if sum(map(_weight, marks)) > _HEAVY:
                for mark in marks:
                    undo.callback(set_rasterized, mark, mark.get_rasterized())
                    set_rasterized(mark, True)


def _weight(mark: Line2D | Collection | Patch) -> float:
    if isinstance(mark, Line2D):
        points = len(mark.get_path())
        return 1 + (points / 10 if mark.get_marker() in ("None", "none", "", " ") else points)
    if isinstance(mark, QuadMesh):
        return 2 * np.size(mark.get_coordinates())
    if isinstance(mark, Patch):
        return 1 + len(mark.get_path()) / 10
    cloud: Any = mark
    paths = cloud.get_paths()
    return max(len(cloud.get_offsets()), len(paths), count_3d(cloud)) + sum(map(len, paths)) / 10


def _extent(figure: Any, renderer: Any) -> Bbox:
    # matplotlib would leave out a 3-D axis' label, and a legend that is excused from the layout.
    extras = list(figure.legends)
    for axes in figure.axes:
        extras += filter(None, [axes.get_legend()])
        if axes.name == "3d":
            extras += (axis.label for axis in (axes.xaxis, axes.yaxis, axes.zaxis))
    # Measured here: given as `bbox_extra_artists`, they would be measured once for each panel.
    found = (each.get_tightbbox(renderer) for each in extras if each.get_visible())
    inches = figure.dpi_scale_trans.inverted()
    boxes = [box.transformed(inches) for box in found if box and box.width + box.height > 0]
    box = Bbox.union([figure.get_tightbbox(renderer), *boxes])
    # A label placed far off the data must not shrink the figure to a speck.
    reach = Bbox.from_bounds(0, 0, *figure.get_size_inches()).expanded(4, 4)
    return Bbox.intersection(box, reach) or reach
