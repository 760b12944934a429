"""Shares out items of known sizes among slides."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def even_runs(items: Sequence[T], size: Callable[[T], float], room: float) -> list[list[T]]:
    """As few runs as fit, and as even as can be, so that no last item stands alone."""
    sizes = list(map(size, items))

    def filled(limit: float) -> list[list[T]]:
        runs: list[list[T]] = [[]]
        used = 0.0
        for item, own in zip(items, sizes, strict=True):
            if runs[-1] and used + own > limit:
                runs.append([])
                used = 0
            runs[-1].append(item)
            used += own
        return runs

    fewest = filled(room)
    tighter = (filled(room * share / 10) for share in range(5, 10))
    return next((runs for runs in tighter if len(runs) == len(fewest)), fewest)
