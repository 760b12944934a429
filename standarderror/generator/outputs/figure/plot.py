"""What a figure plots, as plain data."""

from collections.abc import Mapping
from dataclasses import field

from standarderror.generator.model.frozen import Frozen

BUCKETS = 32


class Listed(Frozen):
    """A short run of numbers, NaN at its gaps. Under `log` they are base-10 logarithms."""

    values: tuple[float, ...]
    log: bool = False


class Sketch(Frozen):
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
DEFAULT = "default"


class Look(Frozen):
    """A colour, dash, marker, weight or size, with the names that it goes by. See looks.py."""

    value: str
    names: tuple[str, ...] = ()


class Looks(Frozen):
    """One look of each mark in a series, as runs of neighbours that look alike.

    Many marks that differ also have a `sketch`, and no `runs` if those would be too many.
    """

    runs: tuple[tuple[int, Look], ...]
    sketch: Numbers | None = None

    @property
    def count(self) -> int:
        return sum(length for length, _ in self.runs)


class Style(Frozen):
    """The style that a figure was drawn in: a digest of it, and the length of its colour cycle."""

    digest: str
    cycle: int


class Panel(Frozen):
    """What one panel shows. `words` compare exactly, and `numbers` and `looks` with a tolerance.

    `numbers` is keyed by series and channel, such as `("bars 1", "y base")`. Channels that start
    with the same word lie along the same axis. The series LIMITS holds the limits that the author
    set. `looks` is keyed like `("bars 1", "edge colour")`. `dates` gives the unit of each axis of
    dates, for reports.
    """

    words: Mapping[str, str] = field(default_factory=dict)
    numbers: Mapping[Key, Numbers] = field(default_factory=dict)
    looks: Mapping[Key, Looks] = field(default_factory=dict)
    dates: Mapping[str, str] = field(default_factory=dict)


class Plot(Frozen):
    """What a figure shows, by panel. `unreadable` names each kind of artist that was left out.

    A figure that was just drawn also comes `as_format_1`, to compare with pins of that format.
    """

    panels: Mapping[str, Panel] = field(default_factory=dict)
    unreadable: tuple[str, ...] = ()
    style: Style | None = None
    as_format_1: "Plot | None" = None

    @property
    def is_format_1(self) -> bool:
        """Whether it is of the old reading, which `pin` replaces with today's once it matches."""
        return self.style is None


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
