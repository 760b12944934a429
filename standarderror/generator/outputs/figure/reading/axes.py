"""Reads what a panel's axes say: labels, scales, limits, ticks, dates and conversions."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.artist import Artist
from matplotlib.contour import ContourSet
from matplotlib.dates import DateLocator

from standarderror.generator.outputs.figure.reading import internals, words
from standarderror.generator.outputs.figure.reading.artists import Contents
from standarderror.generator.outputs.figure.reading.series import floats
from standarderror.generator.outputs.figure.reading.sketch import Floats

_PERIODS = {
    **dict.fromkeys(("Y", "YE", "YS", "A"), "years"),
    **dict.fromkeys(("Q", "QE", "QS"), "quarters"),
    **dict.fromkeys(("M", "ME", "MS"), "months"),
    "W": "weeks",
    "B": "weekdays",
    "D": "days",
    "h": "hours",
    "min": "minutes",
    "s": "seconds",
}
# Shares of the data's range at which a secondary axis is sampled. They are odd so as to miss a
# pole at either end or in the middle.
_SAMPLES = np.array([0.13, 0.37, 0.61, 0.89])


def read_axes(found: Contents) -> Contents:
    """Adds the words, limits and labelled ticks of the axes."""
    owner = found.owner
    if bar := internals.colour_bar_in(owner):
        # The limits of a bar that stands for an artist are pinned with that artist.
        alone = {} if isinstance(bar.mappable, Artist) else {"colour": floats((bar.vmin, bar.vmax))}
        return replace(found, words=words.colour_bar_words(owner), scale=alone)
    axes = {name: getattr(owner, f"{name}axis") for name in "xyz" if hasattr(owner, f"{name}axis")}
    said: dict[str, str] = {}
    for name, axis in axes.items():
        said |= words.axis_words(name, axis)
    if getattr(owner, "name", "rectilinear") != "rectilinear":
        said["projection"] = owner.name
    return replace(
        found,
        axes=axes,
        words=said,
        limits={name: ends for name, axis in axes.items() if len(ends := _limits(name, axis))},
        ticks={n: floats(words.labelled_ticks(a)) for n, a in axes.items() if said[f"{n} ticks"]},
        dates={name: unit for name, axis in axes.items() if (unit := _date_unit(axis))},
    )


def with_all_ticks(found: Contents) -> Contents:
    """Adds ticks that were placed but not labelled, and the numbers of a secondary axis.

    Where a library kept only the labels that fit the figure's size, it takes them all.
    """
    said, ticks = dict(found.words), dict(found.ticks)
    for name, axis in found.axes.items():
        if words.is_shown(axis) and not len(ticks.get(name, ())):
            ticks[name] = _placed(axis)
    bar = internals.colour_bar_in(found.owner)
    if bar and not isinstance(bar.mappable, ContourSet):  # its ticks are its levels
        ticks["colour"] = _placed(bar.long_axis)
    offered = {
        name: labels
        for series in found.series
        for name, labels in internals.origin_of(series.artists[0]).labels.items()
    }
    for name, (first, labels) in offered.items():
        if said[f"{name} ticks"] and _is_thinned(found.axes[name], first, labels):
            said[f"{name} ticks"] = " | ".join(map(str, labels))
            ticks[name] = first + np.arange(len(labels), dtype=float)
    return replace(found, words=said, ticks=ticks, scale=found.scale | _converted(found.owner))


def _placed(axis: Any) -> Floats:
    # A polar axis wraps its locator.
    locators = (getattr(level.locator, "base", level.locator) for level in (axis.major, axis.minor))
    fixed = (each for each in locators if isinstance(each, ticker.FixedLocator))
    return floats([place for each in fixed for place in each()])


def _is_thinned(axis: Any, first: float, labels: Any) -> bool:
    """Whether the ticks are evenly spaced and bear these labels, as the library left them."""
    places = floats(words.labelled_ticks(axis))
    if len(places) < 2 or not np.allclose(np.diff(places), places[1] - places[0]):
        return False
    shown = zip(places - first, axis.major.formatter.format_ticks(places), strict=True)
    on_data = [(int(at), text) for at, text in shown if at.is_integer() and 0 <= at < len(labels)]
    return bool(on_data) and all(str(labels[at]) == str(text) for at, text in on_data)


def _converted(owner: Any) -> dict[str, Floats]:
    """What a secondary axis reads at a few places across its parent's data."""
    if not (conversion := internals.conversion_of(owner)):
        return {}
    parent, name, convert = conversion
    axis = getattr(parent, f"{name}axis")
    ends = floats(axis.get_data_interval())
    is_log = axis.get_scale() == "log"
    if not np.isfinite(ends).all() or ends[0] == ends[1] or (is_log and ends.min() <= 0):
        ends = floats(axis.get_view_interval())
    low, high = np.sort(ends)
    places = low * (high / low) ** _SAMPLES if is_log else low + (high - low) * _SAMPLES
    return {"converted": floats(convert(places))}


def _limits(name: str, axis: Any) -> Floats:
    """The limits, if the author set them and drawing leaves them so."""
    axes = axis.axes
    stretched = axes.get_adjustable() == "datalim" and axes.get_aspect() != "auto"
    automatic = stretched or not hasattr(axes, "plot") or getattr(axes, f"get_autoscale{name}_on")()
    return floats([] if automatic else getattr(axes, f"get_{name}lim")())


def _date_unit(axis: Any) -> str:
    if period := internals.period_of(axis):
        return _PERIODS.get(period.lstrip("0123456789").partition("-")[0], "")
    # matplotlib and pandas have several converters for dates, which share no base class.
    has_dates = "Date" in type(axis.get_converter()).__name__
    return "days" if has_dates or isinstance(axis.major.locator, DateLocator) else ""
