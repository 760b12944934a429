"""Changed, new and vanished results, in words."""

from collections.abc import Iterator, Mapping, Sequence

from standarderror.generator.model.lecture import Lecture, Value
from standarderror.generator.model.problems import Detail, Problem
from standarderror.generator.outputs.text.numbers import difference, moved_numbers
from standarderror.generator.pins.diffs import diff
from standarderror.generator.pins.hints import hints
from standarderror.generator.pins.model import Drawing, Pin, Tolerance
from standarderror.generator.pins.review import Outcome, Review
from standarderror.generator.pins.sentences import LONGEST_MARK, Filled, fill, shortened
from standarderror.generator.pins.variables import first_lines, variables_in


class Describer:
    def __init__(self, lecture: Lecture, review: Review) -> None:
        self._source = lecture.source
        uses = {step.source: step.line for step in lecture.steps if isinstance(step, Value)}
        self._lines = first_lines(lecture) | uses
        self._places: Mapping[int | None, tuple[Filled, int, int]] = {
            piece.step: (filled, start, end)
            for filled in fill(lecture, review.quoted)
            for piece, start, end in filled.spans
            if piece.kind == "value"
        }

    def all(self, changes: Sequence[Outcome], vanished: Mapping[int, Pin]) -> list[Problem]:
        in_order = sorted(changes, key=lambda outcome: outcome.finding.line)
        # Further uses of a vanished value have no sentence left to show.
        gone = {(pin.key, pin.label, repr(pin.items)): pin for pin in vanished.values()}
        return [*map(self._change, in_order), *map(self._vanished, gone.values())]

    def _change(self, outcome: Outcome) -> Problem:
        old, new = outcome.old, outcome.finding.pin
        group = ""
        if new.kind == "value":
            message = "a quoted value drifted" if old else "a quoted value is new"
            details = tuple(self._value(outcome))
            group = repr((new.key, new.items, outcome.old_items))
        elif new.kind == "file":
            message = f"{new.key}, which the code writes, {'changed' if old else 'is new'}"
            details = ()
        else:
            verb = "is new" if not old else "drifted" if new.items else "vanished"
            message = f"{_subject(outcome)} {verb}"
            details = diff(outcome.old_items, outcome.items, outcome.finding.tolerance)
            details += tuple(hints(outcome.old_items, outcome.items))
        line = outcome.finding.line
        return Problem(
            self._source.path, line, message, details=details, group=group, unpinned=not old
        )

    def _value(self, outcome: Outcome) -> Iterator[Detail]:
        old, new = outcome.old, outcome.finding.pin
        before, after = str((old or new).items[0]), str(new.items[0])
        fits = all(len(text) <= LONGEST_MARK and "\n" not in text for text in (before, after))
        note = shortened(new.key, 60)
        if old and fits:
            moved = [(a, b) for a, b in moved_numbers(before, after) or () if a.value != b.value]
            change = f" ({difference(*moved[0])})" if len(moved) == 1 else ""
            note = f"now {after or 'empty'}{change}   {note}"
        if outcome.finding.step in self._places:
            filled, start, end = self._places[outcome.finding.step]
            yield filled.quote(start, end, note)
        else:
            yield Detail(shortened(before), marks=((0, len(shortened(before))),), note=note)
        if not fits:
            yield from diff(outcome.old_items, new.items, outcome.finding.tolerance)
        yield from hints(outcome.old_items, new.items)

    def _vanished(self, pin: Pin) -> Problem:
        subject = {
            "value": f"a use of the value `{shortened(pin.key, 60)}`",
            "file": f"the file {pin.key}",
            "block": pin.label or "a block's output",
        }[pin.kind]
        details = () if pin.kind == "file" else diff(pin.items, (), Tolerance())
        message = f"{subject} vanished, but is still in {self._source.pins_path}"
        # Its sentence is gone. Next best are another use of it, and the code that computes it.
        clues = (pin.key, *variables_in(pin.key)) if pin.kind == "value" else ()
        line = next((self._lines[clue] for clue in clues if clue in self._lines), 1)
        return Problem(self._source.path, line, message, details=details)


def _subject(outcome: Outcome) -> str:
    pin = outcome.finding.pin
    items = pin.items + outcome.old_items
    guessed = outcome.old and not pin.items and outcome.old.key not in outcome.finding.keys
    if guessed and not pin.label:
        return "the output of a block at or near this line"
    if all(isinstance(item, Drawing) for item in items):
        return f"the figure {pin.label}" if pin.label else "this block's figure"
    return f"the output of {pin.label}" if pin.label else "this block's output"
