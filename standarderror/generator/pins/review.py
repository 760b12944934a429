"""A run set beside its pins: what `build`, `check` and `pin` all start from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.results import Run
from standarderror.generator.pins.compare import same_item
from standarderror.generator.pins.findings import findings_in
from standarderror.generator.pins.match import match
from standarderror.generator.pins.model import Finding, Item, Pin, PinFile
from standarderror.generator.pins.variables import first_lines


@dataclass(frozen=True)
class Outcome:
    """A finding with its pin, if it has one. `place` is that pin's index in the pin file."""

    finding: Finding
    old: Pin | None = None
    place: int | None = None

    @property
    def old_items(self) -> tuple[Item, ...]:
        return self.old.items if self.old else ()

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """The new items, but the pinned one wherever the two count as equal."""
        old, new = self.old_items, self.finding.pin.items
        if list(map(type, old)) != list(map(type, new)):
            return new
        return tuple(
            before if same_item(before, after, self.finding.tolerance) else after
            for before, after in zip(old, new, strict=True)
        )

    @property
    def pin(self) -> Pin:
        """The pin that accepting this outcome would write."""
        return replace(self.finding.pin, items=self.items)

    @property
    def changed(self) -> bool:
        return self.finding.known and self.items != self.old_items


@dataclass(frozen=True)
class Review:
    """`vanished` holds, by index, the pins that no result claims."""

    pinned: PinFile
    outcomes: tuple[Outcome, ...]
    vanished: Mapping[int, Pin]

    @property
    def changes(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.changed]

    @property
    def differences(self) -> int:
        return len(self.changes) + len(self.vanished)

    @property
    def outdated(self) -> list[Item]:
        """The pinned items that have changed or vanished."""
        changed = (outcome.old for outcome in self.changes if outcome.old)
        return _quotable([*changed, *self.vanished.values()])

    @property
    def present(self) -> list[Item]:
        return _quotable([outcome.pin for outcome in self.outcomes])

    @property
    def quoted(self) -> dict[int | None, str]:
        """Inline values by step, as readers last saw them: pinned, wherever they have a pin."""
        return {
            outcome.finding.step: str(item)
            for outcome in self.outcomes
            if outcome.finding.pin.kind == "value"
            for item in (outcome.old or outcome.finding.pin).items
        }


def review(lecture: Lecture, run: Run, pinned: PinFile) -> Review:
    pins = pinned.pins
    findings = findings_in(lecture, run, {pin.key for pin in pins if pin.kind == "file"})
    pin_of = match(pins, findings, first_lines(lecture))
    outcomes = tuple(
        Outcome(finding, pins[pin_of[index]], pin_of[index])
        if index in pin_of
        else Outcome(finding)
        for index, finding in enumerate(findings)
    )
    claimed = set(pin_of.values())
    unclaimed = {index: pin for index, pin in enumerate(pins) if index not in claimed}
    return Review(pinned, outcomes, unclaimed if run.complete else {})


def _quotable(pins: list[Pin]) -> list[Item]:
    """Nobody quotes the digits of a hash."""
    return [item for pin in pins if pin.kind != "file" for item in pin.items]
