"""What a figure plots, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field

BUCKETS = 32


@dataclass(frozen=True)
class Listed:
    """A short run of numbers, NaN at its gaps. Under `log` they are base-10 logarithms."""

    values: tuple[float, ...]
    log: bool = False


@dataclass(frozen=True)
class Sketch:
    """A long run of numbers, in a size that grows with the logarithm of their count.

    For each of `strides(count)`, one number in every `stride` is taken less the mean, given a
    pseudo-random weight from -1 to 1 and added to one of BUCKETS `sums`. Its position alone
    decides both, so the difference of two sketches is the sketch of the difference. `gaps` says
    how many numbers are missing, and where.
    """

    count: int
    low: float
    high: float
    mean: float
    sums: tuple[float, ...]
    gaps: str = ""
    log: bool = False


Numbers = Listed | Sketch
Key = tuple[str, str]
LIMITS = "limits"


@dataclass(frozen=True)
class Panel:
    """`words` compare exactly, and `numbers` with a tolerance.

    `numbers` is keyed by series and channel, such as `("bars 1", "y base")`. Channels that start
    with the same word lie along the same axis. The series LIMITS holds the limits that the author
    set.
    """

    words: Mapping[str, str] = field(default_factory=dict)
    numbers: Mapping[Key, Numbers] = field(default_factory=dict)


@dataclass(frozen=True)
class Plot:
    """`unreadable` names each kind of artist whose data could not be read."""

    panels: Mapping[str, Panel] = field(default_factory=dict)
    unreadable: tuple[str, ...] = ()


def axis_of(channel: str) -> str:
    return channel.partition(" ")[0]


def strides(count: int) -> list[int]:
    """Every number twice, as two moves can cancel in one sum; then ever thinner samples.

    However many numbers move, one of the samples holds only a few of them, and they stand out.
    """
    found = [1, 1]
    while count > 16 * BUCKETS * found[-1]:
        found.append(8 * found[-1])
    return found
