"""Keeps the grid of each contour plot, which matplotlib drops once it has traced the lines.

The lines will not do for a pin: the least noise adds vertices to them, or joins two at a saddle.
"""

import functools
from typing import Any

import numpy as np
from matplotlib.contour import QuadContourSet
from matplotlib.tri import TriContourSet

from standarderror.generator.outputs.figure.reading.series import Series, floats, named


def keep_grids() -> None:
    """Call before any contour is plotted."""
    kinds: tuple[Any, ...] = (QuadContourSet, TriContourSet)
    for kind in kinds:
        if not hasattr(kind._contour_args, "__wrapped__"):
            kind._contour_args = _keeping(kind._contour_args)


def _keeping(parse: Any) -> Any:
    @functools.wraps(parse)
    def keep(contours: Any, *arguments: Any) -> Any:
        grid = parse(contours, *arguments)
        x, y = grid[:2] if len(grid) == 3 else (grid[0].x, grid[0].y)
        contours._standarderror_grid = named(("x", "y", "height"), (x, y, grid[-1]))
        return grid

    return keep


def read_contours(contours: Any) -> Series:
    channels = dict(getattr(contours, "_standarderror_grid", {}))
    if not channels:  # given as lines, or traced over another plot's grid
        lines = np.concatenate([path.vertices for path in contours.get_paths()])
        channels = named("xy", lines.T)
    if contours.locator is None:  # else the levels are automatic, like ticks
        channels["height levels"] = floats(contours.levels)
    return Series("filled contours" if contours.filled else "contours", channels)
