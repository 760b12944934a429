"""What `pin` makes of a run and its pins."""

from collections import defaultdict, deque
from dataclasses import replace

from standarderror.generator.model.course import Settings
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import Problem, has_errors
from standarderror.generator.model.results import Run
from standarderror.generator.pins.changes import changes_in
from standarderror.generator.pins.comparison import Comparison, compare
from standarderror.generator.pins.corrections.following import followed, merged
from standarderror.generator.pins.corrections.recording import CorrectionNote, recorded
from standarderror.generator.pins.faults import faults
from standarderror.generator.pins.file.reading import Unusable, read_pins, salvage_corrections
from standarderror.generator.pins.file.writing import write_pins
from standarderror.generator.pins.pin import FORMAT, Pin, PinFile
from standarderror.generator.pins.report.advice import advised, unusable_problem
from standarderror.generator.pins.report.wording import described
from standarderror.generator.pins.typed_numbers.check import quotes_of_long_outputs

_DAMAGED = "the corrections in this pin file cannot be read, and to pin would lose them"
_MEND = "Mend its [[correction]] tables, or restore the file from version control."


class Acceptance(Frozen):
    """What `pin` would do. `content` is what the pin file should now hold, or None for no file.

    `refusals` can stand beside new content: they are then warnings, or drift that `--new` holds.
    """

    changes: tuple[Problem, ...]
    refusals: tuple[Problem, ...]
    content: bytes | None
    corrected: int = 0  # how many corrections it records


def accept(
    lecture: Lecture,
    run: Run,
    pins: bytes | None,
    settings: Settings,
    *,
    only_new: bool,
    note: CorrectionNote | None = None,
) -> Acceptance:
    pinned = PinFile() if pins is None else read_pins(pins)
    if isinstance(pinned, Unusable) and (only_new or pinned.why == "newer"):
        return Acceptance((), (unusable_problem(lecture, pinned),), pins)
    # Results can be computed again, but corrections cannot.
    is_broken = isinstance(pinned, Unusable) and len(pinned.sides) < 2
    salvaged = salvage_corrections(pins or b"") if is_broken else []
    if salvaged is None:
        line = pinned.line if isinstance(pinned, Unusable) else 1
        return Acceptance((), (Problem(lecture.source.pins_path, line, _DAMAGED, _MEND),), pins)
    sides = (pinned.sides or (PinFile(),)) if isinstance(pinned, Unusable) else (pinned,)
    # Compare as the newest format does, so that upgrading a pin file reports every change.
    comparisons = [compare(lecture, run, replace(side, format=FORMAT)) for side in sides]
    nearest = min(comparisons, key=lambda side: side.differences)
    # After a merge, the prose may quote the numbers of either side.
    refusals = faults(lecture, run, nearest, [] if only_new else comparisons, settings)
    if has_errors(refusals) or not run.complete:
        return Acceptance((), tuple(refusals), pins)

    changes = changes_in(lecture, nearest)
    held = [change for change in changes if only_new and not change.is_new]
    accepted = [described(change, lecture) for change in changes if change.is_new or not only_new]
    refusals += advised(held, lecture, run, nearest.pinned)
    if only_new and not accepted:
        return Acceptance((), tuple(refusals), pins)
    # While drift is pending, the old versions may be what explains it.
    versions = run.versions if accepted and not held else nearest.pinned.versions
    typed = nearest.pinned.typed if held else quotes_of_long_outputs(lecture, nearest, settings)
    added = list(recorded(note, changes, lecture, run, nearest)) if note else []
    kept = [each for side in comparisons for each in followed(lecture, side)]
    kept += [each for each in salvaged if each not in kept]
    updated = PinFile(_updated(nearest, only_new=only_new), versions, typed=typed)
    updated = replace(updated, corrections=merged([*kept, *added]))
    content = write_pins(updated) if updated.pins or updated.corrections else None
    if content and isinstance(pinned, PinFile):
        if pinned.format < FORMAT:
            accepted.append(Problem(lecture.source.pins_path, 1, f"upgraded to format {FORMAT}"))
        elif not accepted and _without_surroundings(updated) == _without_surroundings(pinned):
            content = pins  # a prose edit alone never changes the file
    return Acceptance(tuple(accepted), tuple(refusals), content, len(added))


def _without_surroundings(file: PinFile) -> bytes:
    pins = tuple(replace(pin, near="") for pin in file.pins)
    corrections = tuple(replace(each, near="") for each in file.corrections)
    return write_pins(replace(file, pins=pins, typed=(), corrections=corrections))


def _updated(comparison: Comparison, *, only_new: bool) -> tuple[Pin, ...]:
    """Pins keep their positions in the file, and a new one follows its neighbour in the lecture."""
    placed: list[tuple[tuple[int, int], Pin]] = []
    neighbour = -1
    for index, pair in enumerate(comparison.pairs, 1):
        is_held = only_new and pair.needs_approval and (pair.old or pair.unsure)
        pin = pair.old if is_held else pair.pin
        neighbour = neighbour if pair.position is None else pair.position
        if pin and pin.outputs:
            placed.append(((neighbour, index), pin))
    # Pins with one key are told apart by their order, so those follow the lecture.
    uses: defaultdict[tuple[str, str], deque[Pin]] = defaultdict(deque)
    for _, pin in placed:
        uses[pin.key, pin.label].append(pin)
    pins = {
        position: uses[pin.key, pin.label].popleft()
        for position, pin in sorted(placed, key=lambda entry: entry[0])
    }
    if only_new:
        pins |= {(position, 0): pin for position, pin in comparison.vanished.items()}
    return tuple(pins[position] for position in sorted(pins))
