"""What `build` and `check` make of a run and its pins."""

import re
from dataclasses import replace
from typing import assert_never

from standarderror.generator.model.course import Settings
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.output import Output
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import BlockResult, ClaimResult, Result, Run, ValueResult
from standarderror.generator.outputs.text.compare import SIGNS
from standarderror.generator.outputs.text.numbers import moved_numbers
from standarderror.generator.pins.changes import changes_in
from standarderror.generator.pins.comparison import Comparison, compare
from standarderror.generator.pins.corrections.following import followed
from standarderror.generator.pins.faults import faults
from standarderror.generator.pins.file.reading import Unusable, read_pins
from standarderror.generator.pins.matching.candidates import outputs_of
from standarderror.generator.pins.pin import PinFile
from standarderror.generator.pins.report.advice import advised, unusable_problem


class Verdict(Frozen):
    """A lecture's problems with its pins, and the run to publish: as pinned, where it matches."""

    problems: tuple[Problem, ...]
    approved: Run


def judge(lecture: Lecture, run: Run, pins: bytes | None, settings: Settings) -> Verdict:
    pinned = PinFile() if pins is None else read_pins(pins)
    comparison = compare(lecture, run, PinFile() if isinstance(pinned, Unusable) else pinned)
    problems = faults(lecture, run, comparison, [comparison], settings)
    if isinstance(pinned, Unusable):
        problems.append(unusable_problem(lecture, pinned))
    else:
        problems += advised(changes_in(lecture, comparison), lecture, run, pinned)
    run = replace(run, corrections=tuple(followed(lecture, comparison)))
    return Verdict(tuple(problems), _approved(run, comparison))


def _approved(run: Run, comparison: Comparison) -> Run:
    outputs = {pair.candidate.step: pair.pin.outputs for pair in comparison.pairs}
    results = {
        step: _showing(result, outputs.get(step) or outputs_of(result))
        for step, result in run.results.items()
    }
    versions = comparison.pinned.versions or run.versions
    return replace(run, results=results, versions=dict(sorted(versions.items())))


def _with_numbers_of(pinned: str, result: ValueResult) -> str:
    """A value's TeX, with each number that moved within the tolerance as it was pinned."""
    moved = moved_numbers(pinned, result.text) or ()
    was = {now.text.lstrip(SIGNS): old.text.lstrip(SIGNS) for old, now in moved}
    return re.sub(r"[\d.]+", lambda digits: was.get(digits[0], digits[0]), result.tex)


def _showing(result: Result, outputs: tuple[Output, ...]) -> Result:
    match result:
        case ValueResult():
            text = outputs[0].texts()[0]
            return ValueResult(text, result.tex and _with_numbers_of(text, result))
        case BlockResult():
            return replace(result, outputs=outputs)
        case ClaimResult():
            # What a true claim compared is not pinned, so no reader may see it.
            return ClaimResult(True) if result.holds else result
        case _:
            assert_never(result)
