"""Decides whether plotted numbers have moved. docs/figures.md states the guarantees."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping

from standarderror.generator.outputs.figure.dates import as_date
from standarderror.generator.outputs.figure.plot import (
    BUCKETS,
    LIMITS,
    Key,
    Listed,
    Numbers,
    Sketch,
    axis_of,
    strides,
)

# Fractions of an axis's range. A change up to NOISE must pass, and one over MOVED is drift.
NOISE = 1e-4
MOVED = 2e-3
# Noise in many numbers disturbs all their sums alike: the worst stays within this many times the
# lower quartile. A few numbers that truly moved disturb a few sums, and leave the quartile at 0.
_STANDS_OUT = 80


def ranges(numbers: Mapping[Key, Numbers]) -> dict[Key, float]:
    """The range that each channel's moves are measured against.

    That is its own series' range, so that a small series is guarded beside a large one, or the
    range in view if that is less. A series that is flat but for rounding takes its axis' range.
    """
    by_axis: defaultdict[str, list[float]] = defaultdict(list)
    by_series: defaultdict[Key, list[float]] = defaultdict(list)
    for (series, channel), these in numbers.items():
        by_axis[axis_of(channel)] += _ends(these)
        by_series[series, axis_of(channel)] += _ends(these)
    spans = {axis: _span(ends) for axis, ends in by_axis.items()}
    sizes = {axis: max(map(abs, ends), default=0) for axis, ends in by_axis.items()}
    found = {}
    for series, channel in numbers:
        axis = axis_of(channel)
        whole = _span(by_series.get((LIMITS, axis), ())) or spans[axis]
        own, rounding = _span(by_series[series, axis]), 1e-12 * sizes[axis]
        if whole <= rounding:
            found[series, channel] = sizes[axis] or 1e-9
        else:
            found[series, channel] = min(own, whole) if own > max(1e-7 * whole, rounding) else whole
    return found


def moved(
    old: Mapping[Key, Numbers], new: Mapping[Key, Numbers], dates: Mapping[str, str]
) -> dict[Key, str]:
    """How each channel that both have differs, if it does. `dates` is as in Panel."""
    changed = [key for key in old if key in new and repr(old[key]) != repr(new[key])]
    # Noise that shakes a large series may shake a small one beside it as much.
    shaken: defaultdict[str, list[float]] = defaultdict(list)
    for key in changed:
        shaken[axis_of(key[1])] += _ends(old[key])
    reach = {axis: _span(ends) for axis, ends in shaken.items()}
    scales = ranges(old)
    found = {}
    for key in changed:
        scale = scales[key]
        noise = NOISE * max(scale, reach[axis_of(key[1])])
        unit = dates.get(axis_of(key[1]), "")
        found[key] = _compare(old[key], new[key], MOVED * scale, noise, unit)
    return {key: how for key, how in found.items() if how}


def sketched_looks_differ(old: Numbers, new: Numbers) -> bool:
    """Looks are sketched on the scale of red, green and blue, from 0 to 1.

    Noise moves a few colours one step along their colour map, which is under 0.03.
    """
    return bool(_compare(old, new, allowed=0.07, noise=0.002, unit=""))


def pixels_differ(old: Numbers, new: Numbers) -> bool:
    """Pixels are levels of red, green and blue, from 0 to 255. Noise is what a JPEG adds."""
    return bool(_compare(old, new, allowed=8, noise=1.5, unit=""))


def just_holds_data(numbers: Mapping[Key, Numbers], key: Key) -> bool:
    """Whether these are limits at the data's ends, which some plotting calls set by themselves."""
    if key[0] != LIMITS:
        return False
    along = (k for k in numbers if k != key and axis_of(k[1]) == key[1])
    data, limits = sorted(end for k in along for end in _ends(numbers[k])), _ends(numbers[key])
    if not (data and limits):
        return False
    return abs(min(limits) - data[0]) + abs(max(limits) - data[-1]) <= MOVED * _span(limits)


def _compare(old: Numbers, new: Numbers, allowed: float, noise: float, unit: str) -> str:
    if isinstance(old, Listed) and isinstance(new, Listed) and count(old) == count(new):
        return _compare_listed(old, new, allowed, noise, unit)
    if isinstance(old, Sketch) and isinstance(new, Sketch) and old.count == new.count:
        return _compare_sketches(old, new, allowed, noise, unit)
    return f"had {count(old)} values, now {count(new)}"


def _compare_listed(old: Listed, new: Listed, allowed: float, noise: float, unit: str) -> str:
    moves = {
        index: math.inf if math.isnan(before - after) else abs(before - after)
        for index, (before, after) in enumerate(zip(old.values, new.values, strict=True))
        if not (math.isnan(before) and math.isnan(after))
    }
    limit = _limit(moves.values(), allowed, 2 * noise)
    over = [index for index, move in moves.items() if move > limit]
    if not over:
        return ""
    worst = max(over, key=moves.__getitem__)
    change = _was_now(old.values[worst], new.values[worst], old.log, new.log, unit)
    others = f", and {len(over) - 1} more moved" if len(over) > 1 else ""
    return f"value {worst + 1} of {count(old)} {change}{others}"


def _compare_sketches(old: Sketch, new: Sketch, allowed: float, noise: float, unit: str) -> str:
    if old.gaps != new.gaps:
        return f"had {old.gaps or 'no gaps'}, now {new.gaps or 'no gaps'}"
    for name, before, after in (
        ("highest", old.high, new.high),
        ("lowest", old.low, new.low),
        ("mean", old.mean, new.mean),
    ):
        if abs(before - after) > max(allowed, 2 * noise):
            change = _was_now(before, after, old.log, new.log, unit)
            return f"the {name} of {old.count} values {change}"
    moves = [abs(before - after) for before, after in zip(old.sums, new.sums, strict=True)]
    for level, stride in enumerate(strides(old.count)):
        these = moves[level * BUCKETS : (level + 1) * BUCKETS]
        terms = math.ceil(old.count / stride / BUCKETS)
        # In a sum of n terms, noise is at most n times one term's, and in practice 6 * sqrt(n).
        if max(these) > _limit(these, allowed, (min(terms, 6 * math.sqrt(terms)) + 2) * noise):
            return f"some of {old.count} values moved"
    return ""


def _limit(moves: Iterable[float], allowed: float, most_noise: float) -> float:
    ordered = sorted(moves) or [0]
    return max(allowed, min(_STANDS_OUT * ordered[(len(ordered) - 1) // 4], most_noise))


def _was_now(before: float, after: float, was_log: bool, is_log: bool, unit: str) -> str:
    before, after = 10**before if was_log else before, 10**after if is_log else after
    was, now = as_date(before, unit), as_date(after, unit)
    if was != now:
        return f"was {was or 'a gap'}, now {now or 'a gap'}"
    digits = next((n for n in range(4, 17) if f"{before:.{n - 1}g}" != f"{after:.{n - 1}g}"), 17)
    return f"was {before:.{digits + 1}g}, now {after:.{digits + 1}g}".replace("nan", "a gap")


def count(numbers: Numbers) -> int:
    return len(numbers.values) if isinstance(numbers, Listed) else numbers.count


def _ends(numbers: Numbers) -> list[float]:
    if isinstance(numbers, Sketch):
        return [numbers.low, numbers.high]
    return [value for value in numbers.values if not math.isnan(value)]


def _span(ends: Iterable[float]) -> float:
    ordered = sorted(ends) or [0]
    return ordered[-1] - ordered[0]
