"""Following each correction to its result, which may since have been renamed or moved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from standarderror.generator.model.correction import Correction
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.nodes import Target
from standarderror.generator.model.solutions import steps_in_solutions, without_solutions
from standarderror.generator.model.tree import walk
from standarderror.generator.pins.comparison import Comparison, Pair
from standarderror.generator.pins.pin import Pin


def key_of(pin: Pin) -> str:
    return pin.label or pin.key


class Solutions:
    """Tells whether a result of this lecture belongs to its solutions."""

    def __init__(self, lecture: Lecture) -> None:
        self._steps = steps_in_solutions(lecture)
        outside = without_solutions((lecture.title, lecture.summary, lecture.body))
        self._public_files = {target.path for target in walk(outside, Target)}

    def hold(self, pair: Pair) -> bool:
        if pair.candidate.pin.subject == "file":
            return pair.candidate.pin.key not in self._public_files
        return pair.candidate.step in self._steps


def followed(lecture: Lecture, comparison: Comparison) -> Iterator[Correction]:
    """The pinned corrections. One that is or ever was in a solution is withheld with those."""
    if not comparison.pinned.corrections:
        return
    solutions = Solutions(lecture)
    by_key: defaultdict[tuple[str, str], list[Pair]] = defaultdict(list)
    for pair in comparison.pairs:
        if pair.old:
            by_key[pair.old.subject, key_of(pair.old)].append(pair)
    for correction in comparison.pinned.corrections:
        uses = by_key[correction.subject, correction.key]
        own = [pair for pair in uses if pair.old and pair.old.near == correction.near]
        if own:
            pin = own[0].candidate.pin
            correction = replace(correction, key=key_of(pin), near=pin.near)
        pairs = own or uses
        has_moved_in = bool(pairs) and all(map(solutions.hold, pairs))
        steps = tuple(pair.candidate.step for pair in pairs if pair.candidate.step is not None)
        yield replace(correction, in_solution=correction.in_solution or has_moved_in, steps=steps)


def merged(corrections: Iterable[Correction]) -> tuple[Correction, ...]:
    """Oldest first, and each once, though both sides of a merge may have it."""
    found: dict[tuple[Correction, str], Correction] = {}
    for correction in sorted(corrections, key=lambda each: each.date):
        first = found.setdefault((correction, correction.near), correction)
        if correction.in_solution:
            found[correction, correction.near] = replace(first, in_solution=True)
    return tuple(found.values())
