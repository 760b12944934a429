"""`%time` and `%timeit`, which need no IPython."""

import contextlib
import io
import random
import re
import statistics
import sys
import time
import timeit
from collections.abc import Callable, Iterator
from typing import Any

from standarderror.generator.model.frozen import Frozen

_UNITS = ((1, "s"), (1e-3, "ms"), (1e-6, "\u03bcs"), (1e-9, "ns"))
# A build should not wait as long as IPython does: a run takes this long, or else one loop.
_SECONDS_A_RUN = 0.02
_RUNS, _RUNS_IF_SLOW, _SLOW = 7, 3, 0.5

Clocks = tuple[float, float]


def clocks() -> Clocks:
    return time.process_time(), time.perf_counter()


def elapsed(since: Clocks) -> str:
    cpu, wall = (now - then for now, then in zip(clocks(), since, strict=True))
    return f"CPU times: total: {_duration(cpu)}\nWall time: {_duration(wall)}"


class Timings(Frozen):
    """What `%timeit -o` gives, under IPython's names. `timings` holds each run's seconds a loop."""

    timings: list[float]
    loops: int
    repeat: int
    average: float
    stdev: float
    best: float
    worst: float

    def __str__(self) -> str:
        runs = f"{self.repeat} run{'s' * (self.repeat != 1)}"
        loops = f"{self.loops:,} loop{'s' * (self.loops != 1)}"
        spread = f"{_duration(self.average)} ± {_duration(self.stdev)}"
        return f"{spread} per loop (mean ± std. dev. of {runs}, {loops} each)"


def measure(function: Callable[[], object], options: str, namespace: dict[str, Any]) -> Timings:
    """Only the first call prints or uses up random numbers, since the count of calls varies."""
    asked = {name: int(count) for name, count in re.findall(r"([nr]) *(\d+)", options)}
    timer = timeit.Timer(function)
    seconds = timer.timeit(1)
    repeat = asked.get("r") or (_RUNS if seconds < _SLOW else _RUNS_IF_SLOW)
    loops = asked.get("n") or 1
    with _same_randomness_after(namespace), contextlib.redirect_stdout(io.StringIO()):
        while "n" not in asked and seconds < _SECONDS_A_RUN:
            loops *= 10
            seconds = timer.timeit(loops)
        totals = [seconds] if asked.get("n", 1) == 1 else []
        totals += timer.repeat(repeat - len(totals), loops)
    each = [total / loops for total in totals]
    mean, spread = statistics.fmean(each), statistics.pstdev(each)
    return Timings(each, loops, repeat, mean, spread, min(each), max(each))


@contextlib.contextmanager
def _same_randomness_after(namespace: dict[str, Any]) -> Iterator[None]:
    numpy = sys.modules.get("numpy.random")
    with contextlib.ExitStack() as restore:
        for each in (random, numpy, *namespace.values()):
            if each is random or type(each) is random.Random:
                restore.callback(each.setstate, each.getstate())
            elif numpy and (each is numpy or isinstance(each, numpy.RandomState)):
                restore.callback(each.set_state, each.get_state(legacy=False))
            elif numpy and isinstance(each, numpy.Generator):
                restore.callback(setattr, each.bit_generator, "state", each.bit_generator.state)
        yield


def _duration(seconds: float) -> str:
    if seconds >= 60:
        return f"{int(seconds // 60)}min {int(seconds % 60)}s"
    size, unit = next((each for each in _UNITS if seconds >= each[0] * 0.9995), _UNITS[-1])
    return f"{seconds / size:.3g} {unit}"
