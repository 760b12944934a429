"""Keeps a crowded figure's pin small, at the price of naming less exactly what moved."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import field
from typing import Any

import numpy as np

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.outputs.figure.plot import DEFAULT, LIMITS, Key, axis_of
from standarderror.generator.outputs.figure.reading.looks import UNSET
from standarderror.generator.outputs.figure.reading.sketch import Floats

_BYTES = 6000
_RUNS = 4


class FullPanel(Frozen):
    """A panel before its numbers are summarised. Along the `log` axes they are logarithms."""

    words: dict[str, str]
    numbers: dict[Key, Floats]
    log: frozenset[str] = frozenset()
    looks: dict[Key, Any] = field(default_factory=dict)
    dates: dict[str, str] = field(default_factory=dict)


def fits(channels: Iterable[Floats]) -> bool:
    """By lengths alone, so that noise cannot change the answer."""
    return sum(30 + 8 * min(len(values), 40) for values in channels) <= _BYTES


def within_budget(panels: dict[str, FullPanel]) -> dict[str, FullPanel]:
    """The same panels, or a few runs of neighbours that are each pinned as one."""
    names = list(panels)
    if len(names) <= 2 * _RUNS or fits(v for p in panels.values() for v in p.numbers.values()):
        return panels
    length = math.ceil(len(names) / _RUNS)
    runs = [names[start : start + length] for start in range(0, len(names), length)]
    return {f"{run[0]} to {run[-1]}": _merge([panels[name] for name in run]) for run in runs}


def _merge(panels: list[FullPanel]) -> FullPanel:
    names = {name: None for panel in panels for name in panel.words}
    words = {name: " / ".join(panel.words.get(name, "") for panel in panels) for name in names}
    shares = [np.empty(0)]
    for panel in panels:
        by_axis = defaultdict(list)
        for (_, channel), values in panel.numbers.items():
            by_axis[axis_of(channel)].append(values)
        shares += [_as_shares(np.concatenate(values)) for values in by_axis.values()]
    # A little over a whole range, as noise in a panel's ends adds to the noise in its shares.
    whole = np.array([0, 1.5])
    numbers = {("data", "share"): np.concatenate(shares), (LIMITS, "share"): whole}
    return FullPanel(words, numbers, looks=_merge_looks(panels))


def _merge_looks(panels: list[FullPanel]) -> dict[Key, Any]:
    """Each look of the panels end to end, with a blank for a panel that does not list it."""
    samples = {key: values for panel in panels for key, values in panel.looks.items()}
    blanks = {"i": UNSET, "f": 0.0, "U": DEFAULT}
    return {
        key: np.concatenate([each.looks.get(key, [blanks[sample.dtype.kind]]) for each in panels])
        for key, sample in samples.items()
    }


def _as_shares(values: Floats) -> Floats:
    """Values as shares of their range, then that range's size and place on a like scale."""
    present = values[np.isfinite(values)]
    if not len(present):
        return values
    middle, span = float(present.max() + present.min()) / 2, float(np.ptp(present))
    if span <= 1e-12 * abs(middle):
        span = abs(middle) or 1
    return np.append((values - middle) / span, (np.log(span), np.arcsinh(middle / span)))
