"""Reads matplotlib's collections: scatters, bands, segments, meshes, hexbins and vector fields."""

import inspect
from typing import Any

import numpy as np
from matplotlib import collections, quiver

from standarderror.generator.outputs.figure.reading.colours import Palette, grouped
from standarderror.generator.outputs.figure.reading.series import (
    Series,
    corners,
    floats,
    joined,
    mapped,
    named,
    place,
)
from standarderror.generator.outputs.figure.reading.sketch import Floats

_POINTS = (collections.PathCollection, collections.CircleCollection)


def read_collection(cloud: Any) -> Series:
    kind, channels = _geometry(cloud)
    # A look that differs from mark to mark shows data.
    for name, values in (("opacity", cloud.get_alpha()), ("thickness", cloud.get_linewidth())):
        if np.size(values) > 1 and np.ptp(values) and (name == "opacity" or kind == "segments"):
            channels[name] = floats(values)
    words = _markers(cloud) if kind == "points" else {}
    if cloud.get_array() is not None:
        values, scale = mapped(cloud, cloud.get_array())
        return Series(kind, channels | values, words | scale)
    # The base class's colours, as a 3-D scatter shades and sorts its own by depth.
    colours: Any = collections.Collection.get_facecolor(cloud)
    if not len(colours):
        colours = collections.Collection.get_edgecolor(cloud)
    if kind == "points":
        return Series(kind, channels, words, np.resize(colours, (len(channels["size"]), 4)))
    if kind in ("segments", "band") and len(np.unique(colours[:, :3], axis=0)) > 1:
        words["colours"] = Palette().groups(colours)
    return Series(kind, channels, words)


def _markers(cloud: Any) -> dict[str, str]:
    """Which points share a marker, if they have more than one."""
    numbers: dict[bytes, int] = {}
    shapes = [path.vertices.tobytes() for path in cloud.get_paths()]
    groups = [numbers.setdefault(shape, len(numbers) + 1) for shape in shapes]
    return {"markers": grouped(np.array(groups))} if len(numbers) > 1 else {}


def _geometry(cloud: Any) -> tuple[str, dict[str, Floats]]:
    if isinstance(cloud, quiver.Quiver | quiver.Barbs):
        return "arrows", _vectors(cloud)
    if isinstance(cloud, collections.QuadMesh | collections.PolyQuadMesh):
        return "mesh", place(cloud, cloud.get_transform(), cloud.get_coordinates())
    if hasattr(cloud, "_segments3d"):
        return "segments", named("xyz", joined(cloud._segments3d, 3).T)
    if hasattr(cloud, "_facecolor3d") and not hasattr(cloud, "_offsets3d"):
        return "surface", named("xyz", _faces(cloud).T)
    if isinstance(cloud, _POINTS) and len(cloud.get_sizes()):
        centres = _centres(cloud)
        count = len(next(iter(centres.values())))
        sizes = floats(getattr(cloud, "_sizes3d", cloud.get_sizes()))
        return "points", centres | {"size": np.resize(sizes, count)}
    if isinstance(cloud, collections.EllipseCollection):
        axes = (cloud.get_widths(), cloud.get_heights(), cloud.get_angles())
        return "ellipses", _centres(cloud) | named(("width", "height", "angle"), axes)
    if len(offsets := cloud.get_offsets()) > 1 or offsets.any():  # one shape, repeated
        outline = np.concatenate([corners(path) for path in cloud.get_paths()])
        return "cells", named(("x", "y", "outline"), (*offsets.T, outline))
    outlines = joined(corners(path) for path in cloud.get_paths())
    kind = "segments" if isinstance(cloud, collections.LineCollection) else "band"
    return kind, place(cloud, cloud.get_transform(), outlines)


def _centres(cloud: Any) -> dict[str, Floats]:
    if hasattr(cloud, "_offsets3d"):
        return named("xyz", np.broadcast_arrays(*map(floats, cloud._offsets3d)))
    centres = place(cloud, cloud.get_offset_transform(), cloud.get_offsets())
    # seaborn spreads a swarm about its centre as it draws, by the size of the figure and its text.
    if cloud.draw.__module__ == "seaborn.categorical":
        across = inspect.getclosurevars(cloud.draw).nonlocals["self"].orient
        centres[across] = np.full_like(centres[across], cloud.draw.__kwdefaults__["center"])
    return centres


def _vectors(field: Any) -> dict[str, Floats]:
    if isinstance(field, quiver.Quiver):
        parts = [np.where(field.Umask, np.nan, part) for part in (field.U, field.V)]
    else:
        parts = [field.u, field.v]
    return _centres(field) | named(("vector u", "vector v"), parts)


def _faces(surface: Any) -> Floats:
    if hasattr(surface, "_vec"):  # before matplotlib 3.11
        return np.asarray(surface._vec[:3].T)
    padding = np.broadcast_to(surface._invalid_vertices, surface._faces.shape[:2])
    return np.asarray(surface._faces[~padding])
