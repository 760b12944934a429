"""Old and new lines as a short diff, with the changed numbers marked."""

import difflib
import operator
from collections.abc import Iterator
from itertools import takewhile, zip_longest

from standarderror.generator.model.output import Tolerance
from standarderror.generator.model.problems import Detail, Style
from standarderror.generator.outputs.text.compare import same_text
from standarderror.generator.outputs.text.numbers import difference, moved_numbers

WIDTH = 110
# difflib takes quadratic time, so it aligns this many lines at a time.
ALIGNED_LINES = 200


def shortened(text: str, most: int) -> str:
    text = text.replace("\n", " ")
    return text if len(text) <= most else text[: most - 3] + "..."


def line_diff(old: list[str], new: list[str], tolerance: Tolerance) -> Iterator[Detail]:
    """The changed lines, under the first line, which often heads their columns."""
    skipped: list[str] = []
    first = True
    for before, after in _aligned(old, new):
        if before is not None and after is not None and same_text(before, after, tolerance):
            skipped.append(after)
            continue
        if len(skipped) > 1 + first:
            skipped[first:] = ["..."]
        yield from (Detail("  " + shortened(line, WIDTH), "quiet") for line in skipped)
        skipped, first = [], False
        if before is None:
            yield _excerpt(after or "", "new", [])
        elif after is None:
            yield _excerpt(before, "old", [])
        else:
            yield from _pair(before, after, tolerance)


def _aligned(old: list[str], new: list[str]) -> Iterator[tuple[str | None, str | None]]:
    i = j = 0
    while i < len(old) or j < len(new):
        if len(old) == len(new) or old[i : i + 1] == new[j : j + 1]:
            yield old[i], new[j]
            i, j = i + 1, j + 1
            continue
        before, after = old[i : i + ALIGNED_LINES], new[j : j + ALIGNED_LINES]
        _, _, gone, _, come = difflib.SequenceMatcher(None, before, after, False).get_opcodes()[0]
        yield from zip_longest(before[:gone], after[:come])
        i, j = i + gone, j + come


def _shared_start(old: str, new: str) -> int:
    return sum(1 for _ in takewhile(bool, map(operator.eq, old, new)))


def _pair(old: str, new: str, tolerance: Tolerance) -> Iterator[Detail]:
    moved = [
        (was, now)
        for was, now in moved_numbers(old, new) or ()
        if not tolerance.allows(was.value, now.value)
    ]
    if moved:
        note = ", ".join(difference(was, now) for was, now in moved[:4]) + ", ..." * (
            len(moved) > 4
        )
        yield _excerpt(old, "old", [(was.start, was.end) for was, _ in moved])
        yield _excerpt(new, "new", [(now.start, now.end) for _, now in moved], note)
    else:
        head = _shared_start(old, new)
        tail = _shared_start(old[head:][::-1], new[head:][::-1])
        yield _excerpt(old, "old", [(head, len(old) - tail)])
        yield _excerpt(new, "new", [(head, len(new) - tail)])


def _excerpt(line: str, style: Style, marks: list[tuple[int, int]], note: str = "") -> Detail:
    """The line, or the stretch of it that holds its first mark."""
    start = max(marks[0][0] - WIDTH // 3, 0) if marks and marks[0][1] > WIDTH - 3 else 0
    prefix = ("- " if style == "old" else "+ ") + "..." * (start > 0)
    text = prefix + shortened(line[start:], WIDTH)
    shift = len(prefix) - start
    visible = ((a + shift, min(b + shift, len(text))) for a, b in marks if a + shift <= len(text))
    return Detail(text, style, tuple(visible), note)
