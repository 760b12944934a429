"""Typed numbers that have gone stale and, under strict-numbers, those that have no source."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from standarderror.generator.model.course import Settings
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.output import Output
from standarderror.generator.model.problems import Problem
from standarderror.generator.outputs.text.numbers import PERCENT, Number
from standarderror.generator.pins.comparison import Comparison, Pair
from standarderror.generator.pins.sentences import fill
from standarderror.generator.pins.typed_numbers.prose import NumberInProse, typed_numbers
from standarderror.generator.pins.typed_numbers.sources import (
    ResultNumber,
    ResultNumbers,
    departed,
    quotes,
    sources_in,
)

YEAR = re.compile(r"1[5-9][0-9]{2}|20[0-9]{2}")
REMEDY = "make it an inline value, or mark it [NUMBER]{.literal} if it is not a result."


def typed_problems(
    lecture: Lecture, now: Comparison, earlier: Sequence[Comparison], settings: Settings
) -> Iterator[Problem]:
    language, strict, outputs = settings.language, settings.strict_numbers, _outputs(now.pairs)
    if not strict and not any(side.differences for side in earlier):
        return
    numbers = list(typed_numbers(fill(lecture, now.quoted), language))
    left = [source for side in earlier if numbers for source in _departed(side, outputs, language)]
    if not (left or (strict and numbers)):
        return
    gone = ResultNumbers(left)
    present = ResultNumbers(
        s for each in outputs for s in sources_in(each, language, plotted=bool(left))
    )
    arrived = ResultNumbers(_arrived(now, language) if left else ())
    typed_earlier = {digest for side in earlier for digest in side.pinned.typed}

    def problem(
        typed: NumberInProse, message: str, note: str, advice: str, warning: bool
    ) -> Problem:
        text, start, end = typed.filled.text, typed.readings[0].start, typed.readings[0].end
        if percent := PERCENT.match(text, end):
            end = percent.end()
        message = f"the typed number {text[start:end]} {message}"
        details = (typed.filled.quote(start, end, note),)
        path, line = lecture.source.path, typed.piece.line
        return Problem(path, line, message, f"{advice}, {REMEDY}", details, warning=warning)

    for typed in numbers:
        stale = ((number, s) for number in typed.readings for s in _stale(number, gone, present))
        if found := max(stale, key=lambda each: each[1].in_short_output, default=None):
            number, source = found
            # In a long output that changed, the author may have retyped it from another cell.
            is_sure = source.in_short_output or (
                typed.digest in typed_earlier and _all_moved_away(number, gone)
            )
            if not is_sure and any(_counted(number, arrived.quoted_by(number))):
                note = f"quoted {source}, or quotes one of the new numbers"
                yield problem(typed, "may have gone stale", note, "Reread it. To be sure", True)
            else:
                note = f"quotes {source}, which is no longer a result"
                yield problem(typed, "has gone stale", note, "Retype it", False)
        elif strict and _lacks_source(typed, present):
            message = "matches none of this lecture's results"
            yield problem(typed, message, "strict-numbers is on", "Correct it", False)


def quotes_of_long_outputs(
    lecture: Lecture, now: Comparison, settings: Settings
) -> tuple[str, ...]:
    """For the pin file: if one of these fits a later output too, it does so by chance."""
    language = settings.language
    numbers = list(typed_numbers(fill(lecture, now.quoted), language))
    outputs = _outputs(now.pairs) if numbers else []
    sources = (s for each in outputs for s in sources_in(each, language, plotted=True))
    long = ResultNumbers(source for source in sources if not source.in_short_output)
    quoting = (t for t in numbers if any(_stale(n, long, ResultNumbers(())) for n in t.readings))
    return tuple(sorted({typed.digest for typed in quoting}))


def _outputs(pairs: Sequence[Pair]) -> list[Output]:
    """Those whose numbers a reader sees on the page, which leaves out linked files."""
    return [each for pair in pairs if pair.pin.subject != "file" for each in pair.pin.outputs]


def _departed(side: Comparison, present: Sequence[Output], language: str) -> Iterator[ResultNumber]:
    removed = [output for pin in side.vanished.values() for output in pin.outputs]
    for pair in side.unapproved:
        old, new = pair.old_outputs, pair.pin.outputs
        if len(old) != len(new):
            removed += old
        elif pair.differs:
            for before, after in zip(old, new, strict=True):
                yield from departed(before, after, language)
    if removed:
        # A number that was only moved to another output, or is shown twice, is still a result.
        kept = {
            s.number.value for each in present for s in sources_in(each, language, plotted=True)
        }
        sources = (s for output in removed for s in sources_in(output, language, plotted=True))
        yield from (source for source in sources if source.number.value not in kept)


def _arrived(now: Comparison, language: str) -> Iterator[ResultNumber]:
    for pair in now.unapproved:
        old, new = pair.old_outputs, pair.pin.outputs
        for index, after in enumerate(new):
            if len(old) == len(new):
                yield from departed(after, old[index], language)
            else:
                yield from sources_in(after, language, plotted=True)


def _stale(typed: Number, gone: ResultNumbers, present: ResultNumbers) -> list[ResultNumber]:
    """The departed numbers that `typed` quotes, unless a short output still accounts for it."""
    if not _is_decimal(typed) and (abs(typed.value) < 10 or YEAR.fullmatch(typed.text)):
        return []
    if any(source.in_short_output for source in _counted(typed, present.quoted_by(typed))):
        return []
    # Short numbers such as 0.5 and 20 must match exactly: too many results round to them.
    coarse = _digits(typed) < 2 and typed.last_place >= Decimal("0.1")
    exact = not typed.percent and (coarse if _is_decimal(typed) else abs(typed.value) <= 100)
    return [
        source
        for source in _counted(typed, gone.quoted_by(typed, exact=exact))
        if not (source.successor and quotes(typed, source.successor))
    ]


def _all_moved_away(typed: Number, gone: ResultNumbers) -> bool:
    """Whether each number that `typed` could have quoted gave way to one that does not fit."""
    sources = _counted(typed, gone.quoted_by(typed))
    return all(source.successor and not quotes(typed, source.successor) for source in sources)


def _counted(typed: Number, sources: Iterator[ResultNumber]) -> Iterator[ResultNumber]:
    """Skip plotted numbers for a short typed one, which would match some point by chance."""
    is_long = _is_decimal(typed) and _digits(typed) >= 3
    return (source for source in sources if is_long or not source.is_plotted)


def _lacks_source(typed: NumberInProse, present: ResultNumbers) -> bool:
    return typed.piece.kind == "text" and all(
        _is_decimal(number) and all(source.is_plotted for source in present.quoted_by(number))
        for number in typed.readings
    )


def _digits(number: Number) -> int:
    return len(number.value.normalize().as_tuple().digits)


def _is_decimal(number: Number) -> bool:
    is_scientific = "." in number.text and number.last_place > 1
    return number.percent or number.last_place < 1 or is_scientific
