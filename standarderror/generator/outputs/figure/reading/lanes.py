"""Puts bars, boxes and violins where they would stand at one standard width.

In a grouped chart each mark has a lane beside its category. A new width moves every lane, with
the error bars and labels that stand in it, though no result has changed.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from standarderror.generator.outputs.figure.reading.artists import Contents
from standarderror.generator.outputs.figure.reading.internals import origin_of
from standarderror.generator.outputs.figure.reading.series import Series, floats
from standarderror.generator.outputs.figure.reading.sketch import Floats

_GROUP_WIDTH = 0.8
# Places that agree to this many decimals are one place.
_DIGITS = 7


def in_standard_lanes(found: Contents) -> Contents:
    for name, axis in found.axes.items():
        if axis.get_scale() == "linear" and (lanes := _lanes(found.series, name)):
            found = _moved(found, name, lanes)
    return found


def _lanes(series: list[Series], axis: str) -> list[tuple[Floats, float]]:
    """The centres and the width of each set of bars, and of each box and violin."""
    lanes = []
    for each in series:
        origin = origin_of(each.artists[0])
        if origin.across == axis and origin.width:
            lanes.append((floats(origin.centres), origin.width))
        elif each.kind == "bars" and f"{'y' if axis == 'x' else 'x'} base" in each.channels:
            sides = (bar.get_width() if axis == "x" else bar.get_height() for bar in each.artists)
            widths = np.abs(floats(list(sides)))
            # seaborn adds bars of no width for its legend.
            if widths.all() and np.ptp(widths) < 10**-_DIGITS:
                lanes.append((each.channels[axis], float(widths[0])))
    return lanes


def _moved(found: Contents, axis: str, lanes: list[tuple[Floats, float]]) -> Contents:
    widest = max(width for _, width in lanes)
    places = _standard_places(lanes, widest)

    def move(values: Floats) -> Floats:
        """Only what stands wholly in lanes moves with them: a curve that crosses one does not."""
        keys = np.round(values, _DIGITS)
        if not places or not np.isin(keys[np.isfinite(keys)], list(places)).all():
            return values
        return floats([places.get(key, key) for key in keys.tolist()])

    def move_series(series: Series) -> Series:
        if axis not in series.channels:
            return series
        values, origin = series.channels[axis], origin_of(series.artists[0])
        if origin.across == axis and origin.width:
            centres = floats(origin.centres)
            centre = centres[np.abs(values[:, None] - centres).argmin(axis=1)]
            values = move(centre) + (values - centre) * _GROUP_WIDTH / widest
        else:
            values = move(values)
        return replace(series, channels=series.channels | {axis: values})

    limits = dict(found.limits)
    if axis in limits and found.words[f"{axis} ticks"]:
        # pandas fits the limits to the width of its bars.
        centres = np.concatenate([centres for centres, _ in lanes])
        margins = (np.sort(limits[axis]) - (centres.min(), centres.max())) * (-1, 1)
        if ((margins > 0) & (margins <= 1)).all():
            del limits[axis]
    return replace(
        found,
        series=[move_series(each) for each in found.series],
        anchors=[move_series(each) for each in found.anchors],
        ticks={name: move(at) if name == axis else at for name, at in found.ticks.items()},
        limits=limits,
    )


def _standard_places(lanes: list[tuple[Floats, float]], width: float) -> Mapping[float, float]:
    """Where each lane, and the middle of each group, moves to. Empty if these are not groups.

    Groups stand at whole numbers. Their lanes lie side by side, either about the whole number
    (`x - w/2`, `x + w/2`) or starting from it (`x`, `x + w`).
    """
    centres = np.concatenate([centres for centres, _ in lanes])
    for categories, starts in (
        (np.floor(centres.round(_DIGITS)), (0, width / 2)),
        (np.round(centres), None),
    ):
        offsets = (centres - categories).round(_DIGITS - 1)
        each_set = np.split(offsets, np.cumsum([len(centres) for centres, _ in lanes])[:-1])
        distinct, lane = np.unique(offsets, return_inverse=True)
        steps = np.diff(distinct)
        if (
            width < 1
            and not any(map(np.ptp, each_set))
            and _any_near(distinct[0], starts or (-distinct[-1],))
            and np.allclose(steps, steps[:1], atol=1e-5)
            and ((steps > width - 1e-5) & (steps < (width + 1e-5 if starts else 2 * width))).all()
        ):
            count = len(distinct)
            standard = categories + (lane - (count - 1) / 2) * _GROUP_WIDTH / count
            middles = (
                categories + (centres - categories)[np.unique(lane, return_index=True)[1]].mean()
            )
            old, new = np.r_[middles, centres], np.r_[categories, standard]
            return dict(zip(old.round(_DIGITS).tolist(), new.tolist(), strict=True))
    return {}


def _any_near(value: float, others: Any) -> bool:
    return bool(np.isclose(value, others, atol=1e-5).any())
