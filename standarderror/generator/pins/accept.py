"""What `pin` makes of a run and its pins."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

from standarderror.generator.model.course import Settings
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import ClaimResult, Run
from standarderror.generator.pins.advice import advised, unusable_problem
from standarderror.generator.pins.changes import Describer
from standarderror.generator.pins.compare import same_items
from standarderror.generator.pins.diffs import diff
from standarderror.generator.pins.faults import faults
from standarderror.generator.pins.findings import findings_in
from standarderror.generator.pins.model import Pin, PinFile
from standarderror.generator.pins.reading import Unusable, read_pins
from standarderror.generator.pins.review import Review, review
from standarderror.generator.pins.writing import write_pins

UNSTABLE = (
    "Seed the randomness, as in np.random.default_rng(0), and sort what has no order.\n"
    "A timing or a date belongs in the output of a block with `#| pin: false`."
)
SEABORN = (
    "\nseaborn's error bars and bands are random unless you pass seed=0,"
    " and its jitter unless you call np.random.seed(0)."
)
UNSTABLE_FILE = "Seed the randomness, and keep dates and other metadata out of the file."


@dataclass(frozen=True)
class Acceptance:
    """`content` is what the pin file should now hold, or None for no file.

    With `only_new` there can be both: additions to write, and drift that is refused.
    """

    changes: tuple[Problem, ...]
    refusals: tuple[Problem, ...]
    content: bytes | None


def disagreements(lecture: Lecture, first: Run, second: Run) -> tuple[Problem, ...]:
    """Where two independent runs differ by more than a pin would allow."""
    return tuple(sorted(_disagreements(lecture, first, second), key=lambda problem: problem.line))


def accept(
    lecture: Lecture, run: Run, pins: bytes | None, settings: Settings, *, only_new: bool
) -> Acceptance:
    pinned = PinFile() if pins is None else read_pins(pins)
    if isinstance(pinned, Unusable) and (only_new or pinned.why == "newer"):
        return Acceptance((), (unusable_problem(lecture, pinned),), pins)
    sides = (pinned.sides or (PinFile(),)) if isinstance(pinned, Unusable) else (pinned,)
    reviews = [review(lecture, run, side) for side in sides]
    found = min(reviews, key=lambda side: side.differences)
    # After a merge, the prose may quote the numbers of either side.
    outdated = [] if only_new else [item for side in reviews for item in side.outdated]
    refusals = faults(lecture, run, found, outdated, settings)
    if refusals or not run.complete:
        return Acceptance((), tuple(refusals), pins)

    describer = Describer(lecture, found)
    if only_new:
        changes = describer.all([change for change in found.changes if not change.old], {})
        held = describer.all([change for change in found.changes if change.old], found.vanished)
        refusals = advised(held, lecture, run, found)
    else:
        changes = describer.all(found.changes, found.vanished)
    # While drift is pending, the old versions may be what explains it.
    versions = run.versions if changes and not refusals else found.pinned.versions
    updated = PinFile(_updated(found, only_new=only_new), versions)
    content = write_pins(updated) if updated.pins else None
    if content and isinstance(pinned, PinFile) and content == write_pins(pinned):
        content = pins
    return Acceptance(tuple(changes), tuple(refusals), content)


def _updated(found: Review, *, only_new: bool) -> tuple[Pin, ...]:
    """Pins keep their places in the file, and a new one follows its neighbour in the lecture."""
    placed: list[tuple[tuple[int, int], Pin]] = []
    neighbour = -1
    for index, outcome in enumerate(found.outcomes, 1):
        pin = outcome.old if only_new and outcome.old and outcome.changed else outcome.pin
        neighbour = neighbour if outcome.place is None else outcome.place
        if pin.items:
            placed.append(((neighbour, index), pin))
    # Pins with one key are told apart by their order, so those follow the lecture.
    uses: defaultdict[tuple[str, str], deque[Pin]] = defaultdict(deque)
    for _, pin in placed:
        uses[pin.key, pin.label].append(pin)
    pins = {
        place: uses[pin.key, pin.label].popleft()
        for place, pin in sorted(placed, key=lambda entry: entry[0])
    }
    if only_new:
        pins |= {(place, 0): pin for place, pin in found.vanished.items()}
    return tuple(pins[place] for place in sorted(pins))


def _disagreements(lecture: Lecture, first: Run, second: Run) -> Iterator[Problem]:
    path = lecture.source.path
    advice = UNSTABLE + SEABORN * ("seaborn" in first.versions)
    written = first.written | second.written
    others = {(f.step, f.keys): f for f in findings_in(lecture, second, written) if f.known}
    for finding in findings_in(lecture, first, written):
        other = others.get((finding.step, finding.keys))
        if not (finding.known and other):
            continue
        pin, tolerance = finding.pin, finding.tolerance
        if same_items(pin.items, other.pin.items, tolerance):
            continue
        if pin.kind == "file":
            yield Problem(path, finding.line, f"two runs disagree on {pin.key}", UNSTABLE_FILE)
        else:
            subject = f"the value `{pin.key}`" if pin.kind == "value" else "this block's output"
            details = diff(pin.items, other.pin.items, tolerance)
            yield Problem(path, finding.line, f"two runs disagree on {subject}", advice, details)
    for step, one in first.results.items():
        two = second.results.get(step)
        if isinstance(one, ClaimResult) and isinstance(two, ClaimResult) and one.holds != two.holds:
            yield Problem(
                path, lecture.steps[step].line, "two runs disagree on this claim", UNSTABLE
            )
