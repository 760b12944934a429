"""How a quoted number moves from seed to seed. It is read from the texts, as a reader would."""

import statistics
from collections.abc import Sequence
from decimal import Decimal

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.outputs.text.numbers import Number, numbers_in, wording

# With fewer runs, a standard deviation is too rough to judge by.
ENOUGH_RUNS = 5
OUTLIER_DEVIATIONS = 3


class Spread(Frozen):
    """The `pinned` number beside those of the runs, in order. `low` and `high` are whole texts."""

    pinned: Number
    values: tuple[Decimal, ...]
    low: str
    high: str

    @property
    def deviation(self) -> Decimal:
        return statistics.stdev(self.values) if len(self.values) > 1 else Decimal(0)

    @property
    def is_outlier(self) -> bool:
        """Beyond every run by more than its rounding, and three deviations from their mean."""
        value, runs = self.pinned.value, len(self.values)
        beyond = max(self.values[0] - value, value - self.values[-1])
        # The mean of the runs has an error of its own.
        limit = OUTLIER_DEVIATIONS * self.deviation * (1 + Decimal(1) / runs).sqrt()
        is_far = abs(value - statistics.mean(self.values)) > limit
        # Where all the runs agree, it stands alone however little it differs.
        is_clear = beyond > self.pinned.last_place or not self.deviation
        return runs >= ENOUGH_RUNS and is_far and is_clear

    @property
    def noisy_digits(self) -> int:
        """How many of the pinned digits stand to the right of the deviation's first."""
        if len(self.values) < ENOUGH_RUNS or not self.deviation:
            return 0
        value = self.pinned.value
        # The zeros of 1,200 claim nothing.
        shown = (value.normalize() if self.pinned.last_place == 1 else value).as_tuple()
        return max(0, min(self.deviation.adjusted() - int(shown.exponent), len(shown.digits)))

    def dots(self) -> tuple[int, ...]:
        everything = self.pinned.value, *self.values
        low, width = min(everything), max(everything) - min(everything)
        return tuple(round(100 * (each - low) / width) for each in everything) if width else ()


def spread_of(pinned: str, texts: Sequence[str]) -> Spread | None:
    """None unless the value is one number. Runs that gave something else are left out."""
    if len(numbers := list(numbers_in(pinned))) != 1:
        return None
    alike = (text for text in texts if wording(text) == wording(pinned))
    runs = sorted((next(numbers_in(text)).value, text) for text in alike)
    if not runs:
        return None
    return Spread(numbers[0], tuple(value for value, _ in runs), runs[0][1], runs[-1][1])


def brief(number: Decimal) -> str:
    """To two significant digits."""
    rounded = Decimal(f"{number:.1e}")
    return f"{rounded:,f}" if -5 < rounded.adjusted() < 7 else f"{float(rounded):.2g}"
