"""Reads matplotlib's collections: scatters, bands, segments, meshes, hexbins and vector fields."""

from typing import Any

import numpy as np
from matplotlib import collections, quiver

from standarderror.generator.outputs.figure.reading import internals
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
    # An opacity or a width that differs from mark to mark shows data.
    for name, values in (("opacity", cloud.get_alpha()), ("thickness", cloud.get_linewidth())):
        if np.size(values) > 1 and np.ptp(values) and (name == "opacity" or kind == "segments"):
            channels[name] = floats(values)
    if cloud.get_array() is None:
        return Series(kind, channels)
    values, scale = mapped(cloud, cloud.get_array())
    return Series(kind, channels | values, scale)


def _geometry(cloud: Any) -> tuple[str, dict[str, Floats]]:
    if isinstance(cloud, quiver.Quiver | quiver.Barbs):
        return "arrows", _vectors(cloud)
    if isinstance(cloud, collections.QuadMesh | collections.PolyQuadMesh):
        return "mesh", place(cloud, cloud.get_transform(), cloud.get_coordinates())
    if (segments := internals.segments_3d(cloud)) is not None:
        return "segments", named("xyz", joined(segments, 3).T)
    if internals.is_surface(cloud):
        return "surface", named("xyz", internals.surface_vertices(cloud).T)
    if isinstance(cloud, _POINTS) and len(cloud.get_sizes()):
        centres = _centres(cloud)
        count = len(next(iter(centres.values())))
        sizes = floats(internals.sizes_of(cloud))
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
    if (solid := internals.centres_3d(cloud)) is not None:
        return named("xyz", np.broadcast_arrays(*map(floats, solid)))
    centres = place(cloud, cloud.get_offset_transform(), cloud.get_offsets())
    # How a swarm is spread depends on the size of the figure and its text.
    if swarm := internals.swarm_centre(cloud):
        across, centre = swarm
        centres[across] = np.full_like(centres[across], centre)
    return centres


def _vectors(field: Any) -> dict[str, Floats]:
    if isinstance(field, quiver.Quiver):
        parts = [np.where(field.Umask, np.nan, part) for part in (field.U, field.V)]
    else:
        parts = [field.u, field.v]
    return _centres(field) | named(("vector u", "vector v"), parts)
