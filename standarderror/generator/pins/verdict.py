"""What `build` and `check` make of a run and its pins."""

from dataclasses import dataclass, replace

from standarderror.generator.model.course import Settings
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import BlockResult, ClaimResult, Result, Run, ValueResult
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.pins.advice import advised, unusable_problem
from standarderror.generator.pins.changes import Describer
from standarderror.generator.pins.faults import faults
from standarderror.generator.pins.findings import items_of
from standarderror.generator.pins.model import Item, PinFile
from standarderror.generator.pins.reading import Unusable, read_pins
from standarderror.generator.pins.review import Review, review


@dataclass(frozen=True)
class Verdict:
    """`approved` is the run to publish, with the pinned text wherever a result matched its pin."""

    problems: tuple[Problem, ...]
    approved: Run


def judge(lecture: Lecture, run: Run, pins: bytes | None, settings: Settings) -> Verdict:
    pinned = PinFile() if pins is None else read_pins(pins)
    found = review(lecture, run, PinFile() if isinstance(pinned, Unusable) else pinned)
    problems = faults(lecture, run, found, found.outdated, settings)
    if isinstance(pinned, Unusable):
        problems.append(unusable_problem(lecture, pinned))
    elif found.differences:
        changes = Describer(lecture, found).all(found.changes, found.vanished)
        problems += advised(changes, lecture, run, found)
    return Verdict(tuple(problems), _approved(run, found))


def _approved(run: Run, found: Review) -> Run:
    items = {outcome.finding.step: outcome.items for outcome in found.outcomes}
    results = {
        step: _with_items(result, items.get(step) or items_of(result))
        for step, result in run.results.items()
    }
    versions = found.pinned.versions or run.versions
    return replace(run, results=results, versions=dict(sorted(versions.items())))


def _with_items(result: Result, items: tuple[Item, ...]) -> Result:
    match result:
        case ValueResult():
            return ValueResult(str(items[0]))
        case BlockResult():
            pairs = zip(items, result.outputs, strict=True)
            return BlockResult(
                tuple(item if isinstance(item, Text | Table) else fresh for item, fresh in pairs)
            )
    # What a true claim compared is not pinned, so no reader may see it.
    return ClaimResult(True) if result.holds else result
