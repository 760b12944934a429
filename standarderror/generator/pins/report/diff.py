"""A result's old and new outputs as a few lines."""

from collections.abc import Iterator, Sequence
from itertools import islice

from standarderror.generator.model.output import Output, Tolerance
from standarderror.generator.model.problems import Detail
from standarderror.generator.outputs.text.diff import line_diff

MOST_LINES = 14


def diff(old: Sequence[Output], new: Sequence[Output], tolerance: Tolerance) -> tuple[Detail, ...]:
    details: Iterator[Detail]
    if [output.name for output in old] == [output.name for output in new]:
        details = (
            detail
            for before, after in zip(old, new, strict=True)
            if not after.matches(before, tolerance)
            for detail in after.differences(before, tolerance)
        )
    else:
        headed = bool(old and new)
        details = line_diff(_listing(old, headed), _listing(new, headed), tolerance)
    shown = tuple(islice(details, MOST_LINES))
    return shown + ((Detail("  ... and more", "quiet"),) if next(details, None) else ())


def _listing(outputs: Sequence[Output], headed: bool) -> list[str]:
    lines = []
    for output in outputs:
        own = output.listing()
        lines += [f"[{output.name}]"] * (headed or not own) + own
    return lines
