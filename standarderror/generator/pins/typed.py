"""Numbers typed by hand: those that went stale, and under strict-numbers those with no source."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from standarderror.generator.model.lecture import Piece
from standarderror.generator.model.problems import Problem
from standarderror.generator.outputs.figure.plot import Listed
from standarderror.generator.outputs.text.numbers import NUMBER, PERCENT, Number, numbers_in
from standarderror.generator.pins.model import Drawing, Item, texts_in
from standarderror.generator.pins.sentences import Filled

# What stands before or after a number that is a name, not a quantity.
NAMED = re.compile(
    r"""(?: \b(?: sections? | chapters? | figures? | figs?\. | tables? | equations? | eqs?\.
                | episodes? | lectures? | exercises? | theorem | lemma | definition | algorithm
                | appendix | pages? | pp?\. | cc[- ]by(?:-[a-z]{2}){0,2}
                | versions? | python | numpy | scipy | pandas | matplotlib | scikit-learn
              ) \s \(? (?: [0-9.]+ (?: \s(?:and|or|to)\s | [-\u2013] ) )?
          | [§\#]\s? | (?:arxiv|doi):\s? | (?:://|www\.)\S* | [a-z]- )$""",
    re.VERBOSE | re.IGNORECASE,
)
NAME_CONTINUES = re.compile(r"\.[0-9]|(?<=10\.[0-9]{4})/|(?<=10\.[0-9]{5})/")
HEADING_NUMBER = re.compile(r"[1-9][0-9]?(?:\.[0-9]{1,2})?|0\.[0-9]")
YEAR = re.compile(r"1[5-9][0-9]{2}|20[0-9]{2}")

REMEDY = "make it an inline value, or mark it [NUMBER]{.literal} if it is not a result."


@dataclass(frozen=True)
class _Typed:
    number: Number
    piece: Piece
    filled: Filled

    @property
    def is_prose_decimal(self) -> bool:
        return self.piece.kind == "text" and _is_decimal(self.number)

    def problem(self, path: str, message: str, note: str, advice: str) -> Problem:
        start, end = self.number.start, self.number.end
        if percent := PERCENT.match(self.filled.text, end):
            end = percent.end()
        quote = self.filled.quote(start, end, note)
        message = f"the typed number {self.filled.text[start:end]} {message}"
        return Problem(path, self.piece.line, message, advice, (quote,))


class _Results:
    """The numbers in some results, sorted so that the source of a rounding is quick to find."""

    def __init__(self, items: Iterable[Item], *, plotted: bool = False) -> None:
        texts = {text for item in items for text in _quotable(item, plotted=plotted)}
        numbers = [number for text in texts for number in numbers_in(text)]
        self._plain = sorted({number.value for number in numbers if not number.percent})
        self._percent = sorted({number.value for number in numbers if number.percent})

    def source(self, typed: Number, *, exact: bool = False, sign: int = 1) -> str | None:
        """A result that rounds to `typed`, where 0.536, 53.6% and 53.6 can stand for each other."""
        slack = Decimal(0) if exact else typed.last_place / 2
        alike, other = (
            (self._percent, self._plain) if typed.percent else (self._plain, self._percent)
        )
        readings = [(alike, 0), (other, -2 if typed.percent else 2)]
        # A column of percentages often has no signs. But 0.54% for 0.536 is a slip.
        readings += [(other, 0)] * (abs(typed.value) > 1)
        for values, shift in readings:
            low, high = ((sign * typed.value + edge).scaleb(shift) for edge in (-slack, slack))
            index = bisect_left(values, low)
            if index < len(values) and values[index] <= high:
                return f"{values[index]}{'%' if values is self._percent else ''}"
        return None

    def explains(self, typed: Number) -> bool:
        # "Falls by 0.03" quotes -0.03.
        return bool(self.source(typed) or (typed.value > 0 and self.source(typed, sign=-1)))


def typed_problems(
    path: str, passages: Sequence[Filled], old: Sequence[Item], new: Sequence[Item], *, strict: bool
) -> Iterator[Problem]:
    """`old` holds the results that have just changed or vanished, and `new` all present ones."""
    if not (old or strict):
        return
    before, now = _Results(old), _Results(new)
    plotted = _Results(old, plotted=True), _Results(new, plotted=True)
    for typed in _typed_numbers(passages):
        number = typed.number
        source = _stale_source(number, before, now)
        # A shorter number would match some point of a figure by chance.
        if not source and _is_decimal(number) and _digits(number) >= 3:
            source = _stale_source(number, *plotted)
        if source:
            note = f"quotes {source}, which is no longer a result"
            yield typed.problem(path, "has gone stale", note, f"Retype it, {REMEDY}")
        elif strict and typed.is_prose_decimal and not now.explains(number):
            message = "matches none of this lecture's results"
            yield typed.problem(path, message, "strict-numbers is on", f"Correct it, {REMEDY}")


def _quotable(item: Item, *, plotted: bool) -> Iterator[str]:
    """Its text, or that on a figure. With `plotted`, also the values that a figure's pin lists."""
    yield from texts_in(item)
    for panel in item.plot.panels.values() if isinstance(item, Drawing) else ():
        for name, text in panel.words.items():
            if name.endswith(("title", "text", "label", "table")):
                yield text
        for these in panel.numbers.values():
            if plotted and isinstance(these, Listed):
                yield from (f"{10**value if these.log else value:.6g}" for value in these.values)


def _stale_source(typed: Number, before: _Results, now: _Results) -> str | None:
    if not _is_decimal(typed) and (abs(typed.value) < 10 or YEAR.fullmatch(typed.text)):
        return None
    # Too many results round to 0.5 or to 20 for that to show a quote.
    coarse = _digits(typed) < 2 and typed.last_place >= Decimal("0.1")
    exact = not typed.percent and (coarse if _is_decimal(typed) else abs(typed.value) <= 100)
    if (source := before.source(typed, exact=exact)) and not now.source(typed):
        return source
    if typed.value > 0 and not now.explains(typed):
        return before.source(typed, exact=exact, sign=-1)
    return None


def _digits(number: Number) -> int:
    return len(number.value.normalize().as_tuple().digits)


def _is_decimal(number: Number) -> bool:
    return number.percent or "." in number.text or number.last_place < 1


def _typed_numbers(passages: Sequence[Filled]) -> Iterator[_Typed]:
    for filled in passages:
        for piece, start, _ in filled.spans:
            whole_span = piece.kind == "code" and NUMBER.fullmatch(piece.text.rstrip("%"))
            if piece.kind in ("text", "math") or whole_span:
                for found in numbers_in(piece.text):
                    number = replace(found, start=start + found.start, end=start + found.end)
                    if not _is_name(number, piece, filled):
                        yield _Typed(number, piece, filled)


def _is_name(number: Number, piece: Piece, filled: Filled) -> bool:
    text = filled.text
    if number.percent:
        return False
    if filled.passage.place == "heading" and number.start == 0:
        return HEADING_NUMBER.fullmatch(number.text) is not None
    # In a formula, the 1.5 of 1.5x is given, while the 0.54 of 0.54x looks fitted.
    is_short = number.last_place >= Decimal("0.1")
    if piece.kind == "math" and is_short and text[number.end : number.end + 1].isalpha():
        return True
    before = text[max(number.start - 100, 0) : number.start]
    return bool(NAMED.search(before) or NAME_CONTINUES.match(text, number.end))
