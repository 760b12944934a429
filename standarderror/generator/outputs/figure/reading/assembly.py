"""Names a panel's series, and puts their numbers on the scales that a reader sees."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import groupby
from typing import Any, TypeVar

import numpy as np

from standarderror.generator.outputs.figure.plot import LIMITS, axis_of
from standarderror.generator.outputs.figure.reading.artists import Contents
from standarderror.generator.outputs.figure.reading.budget import FullPanel, fits
from standarderror.generator.outputs.figure.reading.series import LOG_COLOUR, Series, floats
from standarderror.generator.outputs.figure.reading.sketch import Floats

T = TypeVar("T")


def numbered(things: list[tuple[str, T]]) -> dict[str, T]:
    """Names things by their kind and their turn: "line 1", "bars 1", "line 2"."""
    seen: Counter[str] = Counter()
    found = {}
    for kind, thing in things:
        seen[kind] += 1
        found[f"{kind} {seen[kind]}"] = thing
    return found


def is_crowded(contents: Mapping[str, Contents]) -> bool:
    series = (each for found in contents.values() for each in found.series)
    return not fits(values for each in series for values in each.channels.values())


def legend_entries(contents: Mapping[str, Contents]) -> set[str]:
    legends = (legend for found in contents.values() for legend in found.legends)
    return {text.get_text() for legend in legends for text in legend.get_texts()}


def grouped(series: list[Series], pooled: bool) -> dict[str, list[Series]]:
    """Each series alone under its name or, if `pooled`, all those of a kind together."""
    groups = defaultdict(list)
    for name, each in numbered([(each.kind, each) for each in series]).items():
        groups[f"{each.kind} (all)" if pooled else name].append(each)
    return groups


def assemble(found: Contents, groups: Mapping[str, list[Series]], listed: set[str]) -> FullPanel:
    """A series' label counts only if it is `listed` in a legend."""
    said = {name: " | ".join(texts) for name, texts in found.texts.items()}
    said |= found.words | _series_words(groups, listed)
    channels = {name: _pool(group) for name, group in groups.items()}
    channels |= {"labels": _pool(found.anchors), "ticks": found.ticks, LIMITS: found.limits}
    channels["scale"] = found.scale
    numbers = {
        (name, channel): _along(axis_of(channel), values, found)
        for name, its in channels.items()
        for channel, values in its.items()
        if len(values)
    }
    log = frozenset(name for name in (*found.axes, LOG_COLOUR) if _scale(name, found.axes) == "log")
    words = {name: text for name, text in said.items() if text}
    return FullPanel(words, numbers, log, dates=found.dates)


def _series_words(groups: Mapping[str, list[Series]], listed: set[str]) -> dict[str, str]:
    said: defaultdict[str, list[str]] = defaultdict(list)
    for name, group in groups.items():
        if len(group) > 1:
            lengths = groupby(max(map(len, each.channels.values())) for each in group)
            said[f"{name} lengths"] = [f"{len(list(run))} of {length}" for length, run in lengths]
        for each in group:
            for part, text in each.words.items():
                said[f"{name} {part}"].append(text)
            if each.label in listed:
                said[f"{name} label"].append(each.label)
    return {name: " | ".join(texts) for name, texts in said.items()}


def _pool(group: list[Series]) -> dict[str, Floats]:
    parts = defaultdict(list)
    for each in group:
        for channel, values in each.channels.items():
            parts[channel].append(values)
    return {channel: np.concatenate(values) for channel, values in parts.items()}


def _scale(name: str, axes: Mapping[str, Any]) -> str:
    if name in axes:
        return str(axes[name].get_scale())
    return "log" if name == LOG_COLOUR else "linear"


def _along(name: str, values: Floats, found: Contents) -> Floats:
    """Numbers as the reader sees them: by their distance along the axis."""
    scale = _scale(name, found.axes)

    def stretch(these: Floats) -> Floats:
        if scale == "linear":
            return these
        if scale == "log":
            return np.log10(these)
        return floats(found.axes[name].get_transform().transform(these))

    values = stretch(values)
    if name in found.limits:  # a point far out of view, such as a tangent's pole, is just "far"
        low, high = np.sort(stretch(found.limits[name]))
        far = 10 * (high - low)
        values = np.where(np.isfinite(values), values.clip(low - far, high + far), np.nan)
    return values
