"""Reduces an array to what a pin can hold."""

import functools
import hashlib

import numpy as np
from numpy.typing import NDArray

from standarderror.generator.outputs.figure.plot import BUCKETS, Listed, Numbers, Sketch, strides

Floats = NDArray[np.float64]
_Deal = tuple[NDArray[np.int64], NDArray[np.int64], Floats]


def summarise(values: Floats, *, log: bool = False, listed: int = BUCKETS) -> Numbers:
    """Up to `listed` values are kept as they are."""
    present = np.isfinite(values)
    if len(values) <= listed:
        return Listed(tuple(np.where(present, values, np.nan).tolist()), log)
    missing = np.flatnonzero(~present).astype("<i8")
    gaps = f"{len(missing)} gaps {digest(missing.tobytes())}" if len(missing) else ""
    kept = values[present] if present.any() else np.zeros(1)
    low, high = float(kept.min()), float(kept.max())
    mean = low + float((kept - low).mean())
    centred = np.where(present, values - mean, 0)
    sums = [
        np.bincount(buckets, centred[taken] * weights, BUCKETS)
        for taken, buckets, weights in _deals(len(values))
    ]
    return Sketch(len(values), low, high, mean, tuple(np.concatenate(sums).tolist()), gaps, log)


class Summaries:
    """A cache of long arrays' summaries, which the two readings of a figure share."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, int, bool], tuple[Floats, Numbers]] = {}

    def of(self, values: Floats, log: bool) -> Numbers:
        if len(values) <= BUCKETS:
            return summarise(values, log=log)
        key = (len(values), hash(values[:: len(values) // BUCKETS].tobytes()), log)
        if key not in self._known or not np.array_equal(self._known[key][0], values, True):
            self._known[key] = values, summarise(values, log=log)
        return self._known[key][1]


def digest(content: bytes) -> str:
    """For what must match exactly but is too long to keep."""
    return "#" + hashlib.sha256(content).hexdigest()[:10]


@functools.lru_cache(maxsize=2)
def _deals(count: int) -> list[_Deal]:
    """For each stride: which positions are taken, and the bucket and the weight of each."""
    deals: list[_Deal] = []
    for level, stride in enumerate(strides(count)):
        turn = np.arange(count // stride)
        luck = _scramble(len(turn), level)
        # Deal the numbers out like cards, from a random first bucket, so buckets fill evenly.
        first = (luck[::BUCKETS] >> 32).repeat(BUCKETS)[: len(turn)]
        taken = turn * stride + ((luck >> 1) & (stride - 1))
        # The second deal uses unequal weights, so two changes cannot cancel out in both deals.
        size = 1 - ((luck >> 48) & 0xFFFF) / 0x20000 if level == 1 else 1.0
        deals.append((taken, (turn + first) % BUCKETS, (1 - 2 * (luck & 1)) * size))
    return deals


def _scramble(count: int, seed: int) -> NDArray[np.int64]:
    """SplitMix64, as numpy's own generators may change their streams between versions."""
    state = np.arange(1, count + 1, dtype=np.uint64) + np.uint64(seed << 40)
    state *= np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        state ^= state >> np.uint64(shift)
        state *= np.uint64(factor)
    return state.view(np.int64)
