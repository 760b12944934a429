"""Drift that is no news, and how to be rid of it."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.text.numbers import Number, moved_numbers
from standarderror.generator.pins.compare import shape
from standarderror.generator.pins.model import Drawing, Item, texts_in

NUMPY_SCALAR = re.compile(r"\bnp\.(?:[a-z]+[0-9]*_?\(([^()]*)\)|(True|False)_)")

SPELLING = (
    "Only the spelling changed. A format such as :.3f, or float() around a numpy value,"
    " keeps it fixed."
)
LAST_DIGITS = (
    "Only digits past the tenth changed, as they do between processors.\n"
    "Print fewer digits, or set `rtol: 1e-9` on the block or in the front matter."
)


def hints(old: Sequence[Item], new: Sequence[Item]) -> Iterator[Detail]:
    if list(map(shape, old)) != list(map(shape, new)):
        return
    before, after = ("\n".join(t for item in items for t in texts_in(item)) for items in (old, new))
    moved = moved_numbers(*(NUMPY_SCALAR.sub(r"\1\2", text) for text in (before, after)))
    if moved is None or before == after or _figure_moved(old, new):
        return
    if all(was.value == now.value for was, now in moved):
        yield Detail(SPELLING, "quiet")
    elif all(_agree_to_ten_digits(was, now) for was, now in moved):
        yield Detail(LAST_DIGITS, "quiet")


def _figure_moved(old: Sequence[Item], new: Sequence[Item]) -> bool:
    return any(isinstance(a, Drawing) and a != b for a, b in zip(old, new, strict=True))


def _agree_to_ten_digits(old: Number, new: Number) -> bool:
    # Whole numbers are counts, and no processor rounds those differently.
    rounded = min(old.last_place, new.last_place) < 1 or "e" in old.text
    close = abs(new.value - old.value) < Decimal(1).scaleb(old.value.adjusted() - 9)
    return old.value == new.value or (rounded and close)
