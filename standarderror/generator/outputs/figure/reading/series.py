"""An artist's data at full length, in the coordinates that its author gave."""

from collections.abc import Iterable
from dataclasses import field
from typing import Any

import numpy as np
from matplotlib.colors import LogNorm
from matplotlib.path import Path

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.outputs.figure.reading.sketch import Floats

LOG_COLOUR = "log-colour"


class Series(Frozen):
    """One set of marks: a line, a scatter, the bars of one call. `artists` draw it.

    `looks` holds their colours, markers and the like, as looks.py reads them.
    """

    kind: str
    channels: dict[str, Floats]
    words: dict[str, str] = field(default_factory=dict)
    label: str = ""
    artists: tuple[Any, ...] = ()
    looks: dict[str, Any] = field(default_factory=dict)


def packed(colours: Any) -> Any:
    """Rows of red, green and blue as 0xRRGGBB."""
    return np.rint(colours[:, :3] * 255).astype(np.int64) @ np.array([1 << 16, 1 << 8, 1])


def floats(values: Any) -> Floats:
    """A flat copy, with NaN for what is masked."""
    flat: Floats = np.ma.array(values, dtype=float).filled(np.nan).flatten()
    return flat


def named(names: Iterable[str], columns: Iterable[Any]) -> dict[str, Floats]:
    return {name: floats(column) for name, column in zip(names, columns, strict=True)}


def place(artist: Any, transform: Any, points: Any) -> dict[str, Floats]:
    """`x` and `y` where they are data, and `across` and `up` where they are places in a frame."""
    xy = floats(points).reshape(-1, 2)
    if artist.axes is None:
        return named(("across", "up"), xy.T)
    data = artist.axes.transData
    if transform.contains_branch(data):
        return named("xy", (transform - data).transform(xy).T)
    # matplotlib 3.11 mended the spelling.
    ask = getattr(transform, "contains_branch_separately", None)
    x, y = (ask or transform.contains_branch_seperately)(data)
    return named(("x" if x else "across", "y" if y else "up"), xy.T)


def corners(path: Any) -> Any:
    """A path's vertices, less the placeholders that close it."""
    return path.vertices if path.codes is None else path.vertices[path.codes != Path.CLOSEPOLY]


def joined(pieces: Iterable[Any], dimensions: int = 2) -> Floats:
    """Rows of points, with a gap between one piece and the next."""
    gap = np.full((1, dimensions), np.nan)
    rows = [row for piece in pieces for row in (gap, np.reshape(piece, (-1, dimensions)))]
    return np.concatenate([gap, *rows])[2:]


def mapped(artist: Any, values: Any) -> tuple[dict[str, Floats], dict[str, str]]:
    """The channels and words for values that go through a colour map."""
    norm = artist.norm
    axis = LOG_COLOUR if isinstance(norm, LogNorm) else "colour"
    channels = {axis: floats(values)}
    if norm.scaled():
        ends = [norm.vmin, getattr(norm, "vcenter", None), norm.vmax]
        steps = getattr(norm, "boundaries", [end for end in ends if end is not None])
        channels[f"{axis} limits"] = floats(steps)
    scale = f"{type(norm).__name__} {getattr(norm, 'gamma', '')}".strip()
    return channels, {} if scale == "Normalize" else {"colour scale": scale}
