"""Tells the author when drift is only a matter of spelling or rounding, and how to stop it."""

import re
from collections.abc import Iterator
from decimal import Decimal

from standarderror.generator.model.change import Change
from standarderror.generator.model.output import Output, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.text.numbers import Number, moved_numbers

NUMPY_SCALAR = re.compile(r"\bnp\.(?:[a-z]+[0-9]*_?\(([^()]*)\)|(True|False)_)")
SPELLING = (
    "Only the spelling changed. A format such as :.3f, or float() around a numpy value,"
    " keeps it fixed."
)
LAST_DIGITS = (
    "Only digits past the tenth changed, as they do between processors.\n"
    "Print fewer digits, or set `rtol: 1e-9` on the block or in the front matter."
)
BECAME_RICH = (
    "It was pinned as plain text, and now shows as it would in a notebook.\n"
    "If you have just upgraded standarderror, that is why, and it drifts only this once."
)


def hints(change: Change) -> Iterator[Detail]:
    old, new = change.old, change.new
    if _became_rich(old, new):
        yield Detail(BECAME_RICH, "quiet")
    if len(old) != len(new) or not all(map(_differ_only_in_text, old, new)):
        return
    before, after = ("\n".join(t for each in side for t in each.texts()) for side in (old, new))
    moved = moved_numbers(*(NUMPY_SCALAR.sub(r"\1\2", text) for text in (before, after)))
    if moved is None or before == after:
        return
    if all(was.value == now.value for was, now in moved):
        yield Detail(SPELLING, "quiet")
    elif all(_agree_to_ten_digits(was, now) for was, now in moved):
        yield Detail(LAST_DIGITS, "quiet")


def _became_rich(old: tuple[Output, ...], new: tuple[Output, ...]) -> bool:
    def texts(outputs: tuple[Output, ...]) -> int:
        return sum(output.medium == "plain text" for output in outputs)

    return texts(new) < texts(old) and len(new) - texts(new) > len(old) - texts(old)


def _differ_only_in_text(old: Output, new: Output) -> bool:
    before, after = (output.rewritten(lambda _: "") for output in (old, new))
    return old.name == new.name and after.matches(before, Tolerance())


def _agree_to_ten_digits(old: Number, new: Number) -> bool:
    # Whole numbers are counts, and no processor rounds those differently.
    rounded = min(old.last_place, new.last_place) < 1 or "e" in old.text
    close = abs(new.value - old.value) < Decimal(1).scaleb(old.value.adjusted() - 9)
    return old.value == new.value or (rounded and close)
