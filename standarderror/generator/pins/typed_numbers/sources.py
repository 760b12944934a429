"""The numbers in results, and which of them a typed number could be quoting."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.output import Output
from standarderror.generator.outputs.text.numbers import Number, numbers_in, wording
from standarderror.generator.pins.typed_numbers.notation import readings_in

# An output with more different numbers than this is likely to hold any short one by chance.
MOST_IN_A_SHORT_OUTPUT = 5


class ResultNumber(Frozen):
    """A number in an output. For one that has moved, `successor` is what stands in its place."""

    number: Number
    in_short_output: bool
    is_plotted: bool = False
    successor: Number | None = None

    def __str__(self) -> str:
        return f"{self.number.value}{'%' * self.number.percent}"


class ResultNumbers:
    """An index of the numbers in results, to find those that round to a typed one."""

    def __init__(self, sources: Iterable[ResultNumber]) -> None:
        ordered = sorted(sources, key=_value)
        self._by_percent = {
            percent: [each for each in ordered if each.number.percent == percent]
            for percent in (False, True)
        }

    def quoted_by(self, typed: Number, *, exact: bool = False) -> Iterator[ResultNumber]:
        for percent, low, high in _ranges(typed, exact=exact):
            sources = self._by_percent[percent]
            start = bisect_left(sources, low, key=_value)
            yield from sources[start : bisect_right(sources, high, key=_value)]


def quotes(typed: Number, result: Number) -> bool:
    return any(
        result.percent == percent and low <= result.value <= high
        for percent, low, high in _ranges(typed, exact=False)
    )


def _ranges(typed: Number, *, exact: bool) -> Iterator[tuple[bool, Decimal, Decimal]]:
    """What rounds to `typed`, where 0.536, 53.6% and 53.6 can stand for each other."""
    slack = Decimal(0) if exact else typed.last_place / 2
    readings = [(typed.percent, 0), (not typed.percent, -2 if typed.percent else 2)]
    # A column of percentages often has no signs. But 0.54% for 0.536 is a slip.
    readings += [(not typed.percent, 0)] * (abs(typed.value) > 1)
    # "Falls by 0.03" quotes -0.03.
    for value in (typed.value, -typed.value) if typed.value > 0 else (typed.value,):
        for percent, shift in readings:
            yield percent, (value - slack).scaleb(shift), (value + slack).scaleb(shift)


def sources_in(output: Output, language: str, *, plotted: bool) -> list[ResultNumber]:
    text = "\n".join(output.texts())
    written = list(numbers_in(text))
    # Code may format a number for the reader, with a decimal comma.
    spans = {(number.start, number.end) for number in written}
    local = (found[0] for found in readings_in(text, language)) if "," in text else ()
    written += [number for number in local if (number.start, number.end) not in spans]
    points = output.plotted() if plotted else []
    drawn = list(numbers_in(" ".join(f"{value:.6g}" for value in points)))
    return [*_sources(written, is_plotted=False), *_sources(drawn, is_plotted=True)]


def departed(old: Output, new: Output, language: str) -> list[ResultNumber]:
    """The numbers that left an output: by place if only numbers changed, else by value."""
    before, after = (sources_in(output, language, plotted=True) for output in (old, new))
    if len(before) == len(after) and _wording(old) == _wording(new):
        return [
            replace(was, successor=now.number)
            for was, now in zip(before, after, strict=True)
            if _value(was) != _value(now)
        ]
    kept = set(map(_value, after))
    return [source for source in before if _value(source) not in kept]


def _sources(numbers: list[Number], *, is_plotted: bool) -> list[ResultNumber]:
    is_short = len({number.value for number in numbers}) <= MOST_IN_A_SHORT_OUTPUT
    return [ResultNumber(number, is_short, is_plotted) for number in numbers]


def _wording(output: Output) -> tuple[str, ...]:
    return wording("\n".join(output.texts()))


def _value(source: ResultNumber) -> Decimal:
    return source.number.value
