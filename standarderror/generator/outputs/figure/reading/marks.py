"""Reads lines, patches and images."""

from typing import Any

import numpy as np
from matplotlib import lines, patches
from matplotlib.image import AxesImage

from standarderror.generator.outputs.figure.reading import internals
from standarderror.generator.outputs.figure.reading.series import (
    Series,
    corners,
    floats,
    mapped,
    named,
    place,
)


def read_line(line: Any) -> Series:
    if isinstance(line, lines.AxLine):
        through = [point for point in (line.get_xy1(), line.get_xy2()) if point is not None]
        slope = {} if line.get_slope() is None else {"slope": floats(line.get_slope())}
        return Series("line", named("xy", np.transpose(through)) | slope)
    if hasattr(line, "get_data_3d"):
        channels = named("xyz", line.get_data_3d())
    else:
        channels = place(line, line.get_transform(), line.get_xydata())
    if line.get_linestyle() == "None":
        count = len(line.get_xydata())
        channels["size"] = np.full(count, line.get_markersize() ** 2)
        return Series("points", channels)
    steps = line.get_drawstyle()
    return Series("line", channels, {} if steps == "default" else {"drawn as": steps})


def read_bars(bars: list[Any], horizontal: bool) -> Series:
    if internals.corners_3d(bars[0]) is not None:
        solid = np.concatenate([internals.corners_3d(bar)[:4] for bar in bars])
        return Series("bars", named("xyz", solid.T))
    boxes = [(bar.get_x(), bar.get_y(), bar.get_width(), bar.get_height()) for bar in bars]
    x, y, width, height = floats(boxes).reshape(-1, 4).T
    along, up = "xy"
    if horizontal:
        along, up, x, y, width, height = up, along, y, x, height, width
    channels = {along: x + width / 2, up: y + height, f"{up} base": y}
    if np.ptp(width) > np.abs(width).max() / 5:  # equal widths are layout
        channels[f"{along} edge"] = x
    return Series("bars", channels)


def read_patch(patch: Any) -> Series:
    if (solid := internals.corners_3d(patch)) is not None:
        return Series("shape", named("xyz", np.transpose(solid)))
    if isinstance(patch, patches.Wedge):  # its path gains vertices as it widens
        return Series("wedge", named(("angle", "radius"), ((patch.theta1, patch.theta2), patch.r)))
    if isinstance(patch, patches.ConnectionPatch):
        return Series("arrow", named(("across", "up"), np.transpose([patch.xy1, patch.xy2])))
    kind = "stairs" if isinstance(patch, patches.StepPatch) else "shape"
    if isinstance(patch, patches.FancyArrowPatch):  # its path depends on the figure's size
        ends, path = internals.arrow_points(patch)
        kind, points = "arrow", ends or corners(path)
    elif isinstance(patch, patches.FancyBboxPatch):
        points = patch.get_bbox().get_points()
    else:
        points = patch.get_patch_transform().transform(corners(patch.get_path()))
    channels = place(patch, patch.get_data_transform(), points)
    if isinstance(patch, patches.Arc):
        channels["angle"] = floats([patch.theta1, patch.theta2])
    return Series(kind, channels)


def read_image(image: Any) -> Series:
    pixels = image.get_array()
    if pixels.ndim == 2:
        channels, words = mapped(image, pixels)
    else:
        full = 255 if pixels.dtype.kind in "iu" else 1
        channels, words = {"pixels": floats(pixels) / full}, {}
    if np.ndim(image.get_alpha()):
        channels["opacity"] = floats(image.get_alpha())
    if edges := internals.cell_edges(image):
        channels |= named("xy", edges)
    elif isinstance(image, AxesImage):
        left, right, bottom, top = image.get_extent()
        rows = (top, bottom) if image.origin == "upper" else (bottom, top)
        channels |= named("xy", ((left, right), rows))
    return Series("image", channels, words | {"shape": " by ".join(map(str, pixels.shape))})
