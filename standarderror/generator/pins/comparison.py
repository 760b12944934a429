"""A run compared with its pins: what `build`, `check` and `pin` all start from."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.output import Output
from standarderror.generator.model.results import Run
from standarderror.generator.pins.leeway.excuse import excused
from standarderror.generator.pins.matching.candidates import candidates_in
from standarderror.generator.pins.matching.match import Matching
from standarderror.generator.pins.pin import Candidate, Pin, PinFile


class Pair(Frozen):
    """A result with its pin, if it has one. `position` is that pin's index in the pin file."""

    candidate: Candidate
    old: Pin | None = None
    position: int | None = None
    unsure: bool = False

    @property
    def old_outputs(self) -> tuple[Output, ...]:
        return self.old.outputs if self.old else ()

    @cached_property
    def compared(self) -> tuple[Output, ...]:
        """The new outputs, less the differences that do not count."""
        return excused(self.old, self.candidate) if self.old else self.candidate.pin.outputs

    @cached_property
    def matched(self) -> list[bool]:
        """For each new output, whether it equals its pin."""
        old, new = self.old_outputs, self.compared
        if len(old) != len(new):
            return [False] * len(new)
        return [
            before.name == after.name and after.matches(before, self.candidate.tolerance)
            for before, after in zip(old, new, strict=True)
        ]

    @property
    def differs(self) -> bool:
        return len(self.old_outputs) != len(self.matched) or not all(self.matched)

    @property
    def needs_approval(self) -> bool:
        is_unsure = self.unsure and bool(self.compared)
        return self.candidate.was_run and (self.differs or is_unsure)

    @cached_property
    def pin(self) -> Pin:
        """What accepting would write. Outputs that match stay as pinned, so moves cannot add up."""
        outputs, clock = [], set[str]()
        for index, matched in enumerate(self.matched):
            new = self.candidate.pin.outputs[index]
            outputs.append(new.as_approved(self.old_outputs[index]) if matched else new)
            if stamps := (self.old if matched and self.old else self.candidate.pin).clock:
                text = "\n".join(outputs[-1].texts())
                clock.update(stamp for stamp in stamps if stamp in text)
        return replace(self.candidate.pin, outputs=tuple(outputs), clock=tuple(sorted(clock)))


class Comparison(Frozen):
    """Every result with its pin. `vanished` holds, by position, the pins that no result claims."""

    pinned: PinFile
    pairs: tuple[Pair, ...]
    vanished: Mapping[int, Pin]

    @cached_property
    def unapproved(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.needs_approval]

    @property
    def differences(self) -> int:
        return len(self.unapproved) + len(self.vanished)

    @property
    def quoted(self) -> dict[int | None, str]:
        """Inline values by step, as readers last saw them: pinned, wherever they have a pin."""
        return {
            pair.candidate.step: text
            for pair in self.pairs
            if pair.candidate.pin.subject == "value"
            for output in (pair.old or pair.candidate.pin).outputs
            for text in output.texts()
        }


def compare(lecture: Lecture, run: Run, pinned: PinFile) -> Comparison:
    pins, files = pinned.pins, set(run.written)
    if pinned.format == 1:  # format 1 keeps a linked file pinned, whoever writes it
        files |= {pin.key for pin in pins if pin.subject == "file"}
    candidates = candidates_in(lecture, run, files)
    matching = Matching(pins, candidates)
    pairs = []
    for index, candidate in enumerate(candidates):
        position = matching.pin_of.get(index)
        old = None if position is None else pins[position]
        pairs.append(Pair(candidate, old, position, index in matching.unsure))
    claimed = set(matching.pin_of.values())
    unclaimed = {index: pin for index, pin in enumerate(pins) if index not in claimed}
    return Comparison(pinned, tuple(pairs), unclaimed if run.complete else {})
