"""Accepted changes as corrections."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from standarderror.generator.model.change import Change
from standarderror.generator.model.correction import Correction
from standarderror.generator.model.course import Course
from standarderror.generator.model.edition import ALWAYS
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.output import Output
from standarderror.generator.model.results import Run
from standarderror.generator.model.solutions import solutions_in
from standarderror.generator.pins.comparison import Comparison
from standarderror.generator.pins.corrections.following import Solutions, key_of
from standarderror.generator.pins.corrections.sentences import sentences_around
from standarderror.generator.pins.report.diff import diff


class CorrectionNote(NamedTuple):
    """The `text` of `pin --note`, and the day on which it was given."""

    text: str
    date: datetime.date
    course: Course


def recorded(
    note: CorrectionNote,
    changes: Sequence[Change],
    lecture: Lecture,
    run: Run,
    comparison: Comparison,
) -> Iterator[Correction]:
    """A new result corrects nothing, unless another was withdrawn to make way for it."""
    withdrawn = {change.subject for change in changes if not change.new}
    changes = [
        change
        for change in changes
        if (change.old or change.subject in withdrawn)
        and diff(change.old, change.new, change.tolerance)
    ]
    if not changes:
        return
    solutions = Solutions(lecture)
    pairs = {(pair.candidate.step, key_of(pair.candidate.pin)): pair for pair in comparison.pairs}
    by_step = {step: pair for (step, _), pair in pairs.items() if step is not None}
    sentences = sentences_around(note.course, lecture, run)
    # Nothing tells where a result stood that is gone, so it may have been in any solution.
    has_solutions = lecture.front.due(note.course.settings).solutions != ALWAYS
    has_solutions |= bool(solutions_in(lecture.body))
    for change in changes:
        correction = Correction(note.date, note.text, change.subject, in_solution=has_solutions)
        pair = pairs.get((None, change.name)) if change.subject == "file" else None
        if pair := pair or (by_step[change.step] if change.step is not None else None):
            pin, in_solution = pair.candidate.pin, solutions.hold(pair)
            correction = replace(
                correction, key=key_of(pin), near=pin.near, in_solution=in_solution
            )
        if change.subject == "value":
            before, after = sentences.get(change.step, ("", ""))
            old, new = _text(change.old), _text(change.new)
            yield replace(correction, old=old, new=new, before=before, after=after)
        else:
            lines = (detail.text for detail in diff(change.old, change.new, change.tolerance))
            key = change.name if change.subject == "file" else correction.key
            yield replace(correction, difference="\n".join(lines), key=key)


def _text(outputs: tuple[Output, ...]) -> str:
    return outputs[0].texts()[0] if outputs else ""
