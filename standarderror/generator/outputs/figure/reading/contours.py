"""Reads a contour plot by the grid that it was traced over.

The lines will not do for a pin: the least noise adds vertices to them, or joins two at a saddle.
"""

from typing import Any

import numpy as np

from standarderror.generator.outputs.figure.reading.internals import contour_grid
from standarderror.generator.outputs.figure.reading.series import Series, floats, named


def read_contours(contours: Any) -> Series:
    if grid := contour_grid(contours):
        channels = named(("x", "y", "height"), grid)
    else:
        channels = named("xy", np.concatenate([path.vertices for path in contours.get_paths()]).T)
    if contours.locator is None:  # else the levels are automatic, like ticks
        channels["height levels"] = floats(contours.levels)
    return Series("filled contours" if contours.filled else "contours", channels)
