"""Copies the pinned text into the parts of a new output that do not count.

Every kind of output can then be compared with its pin as it stands.
"""

import re
from collections.abc import Callable

from standarderror.generator.model.output import Output
from standarderror.generator.pins.leeway.clock import STAMP
from standarderror.generator.pins.pin import Candidate, Pin


def excused(pinned: Pin, candidate: Candidate) -> tuple[Output, ...]:
    """The candidate's outputs, with the pin's text for its clock and under its mask."""
    old, new = pinned.outputs, candidate.pin.outputs
    if len(old) != len(new) or not (candidate.mask or (pinned.clock and candidate.pin.clock)):
        return new
    old_clock, new_clock = set(pinned.clock), set(candidate.pin.clock)

    def are_clocks(was: re.Match[str], now: re.Match[str]) -> bool:
        # Both must be their run's clock. Otherwise data that changed to today's date would pass.
        return was["stamp"] in old_clock and now["stamp"] in new_clock

    def excuse_output(before: Output, after: Output) -> Output:
        def excuse_text(text: str) -> str:
            was = next(old_texts)
            if was == text:
                return text
            text = _copied(STAMP, was, text, are_clocks)
            return unmasked(was, text, candidate.mask) if candidate.mask else text

        old_texts = iter(texts := before.texts())
        return after.rewritten(excuse_text) if len(texts) == len(after.texts()) else after

    return tuple(map(excuse_output, old, new))


def unmasked(old: str, new: str, mask: str) -> str:
    """`new`, with the text of `old` wherever the mask matches."""
    pattern = re.compile(mask, re.MULTILINE)
    # Masked text of another length moves the columns around it, so spacing stops counting.
    old_rest, new_rest = (pattern.sub(" ", text).split() for text in (old, new))
    if old_rest == new_rest and pattern.findall(old) != pattern.findall(new):
        return old
    return _copied(pattern, old, new, lambda *_: True)


def _copied(
    pattern: re.Pattern[str],
    old: str,
    new: str,
    may_differ: Callable[[re.Match[str], re.Match[str]], bool],
) -> str:
    """The nth match in `new` replaced by the nth in `old`, if they have equally many."""
    matches = list(pattern.finditer(old))
    if len(matches) != len(pattern.findall(new)):
        return new
    olds = iter(matches)
    return pattern.sub(lambda now: (was if may_differ(was := next(olds), now) else now)[0], new)
