"""Whether two independent runs agree, which `pin` requires of anything that it accepts."""

from collections.abc import Iterator

from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import ClaimResult, Run
from standarderror.generator.pins.comparison import Pair
from standarderror.generator.pins.leeway.suggestion import suggested_mask
from standarderror.generator.pins.matching.candidates import candidates_in
from standarderror.generator.pins.report.diff import diff

SEED = (
    "Seed the randomness, as in np.random.default_rng(0), and sort what has no order."
    "\nTo seed it with no change to the code, put `seed: 0` in the front matter,"
    " or `seed = 0` under [tool.standarderror]."
)
DESPITE_SEED = (
    "`seed` is set, but it reaches only `random` and numpy. Give any other generator, such as"
    " torch's, a seed of its own, share none between threads, and sort what has no order."
)
SEABORN = (
    "\nseaborn's error bars and bands are random unless you pass seed=0,"
    " and its jitter unless you call np.random.seed(0)."
)
TIMING = "\nA timing belongs in a block's output, under `#| mask: REGEX` or `#| pin: false`."
MASK = "\nIf that part is no result, such as a timing, start the block with this line:\n"
FILE = "Seed the randomness, and keep dates and other metadata out of the file."


def disagreements(
    lecture: Lecture, first: Run, second: Run, *, is_seeded: bool = False
) -> tuple[Problem, ...]:
    """Where the runs differ by more than a pin would allow."""
    seed = DESPITE_SEED if is_seeded else SEED + SEABORN * ("seaborn" in first.versions)
    found = (*_results(lecture, first, second, seed), *_claims(lecture, first, second, seed))
    return tuple(sorted(found, key=lambda problem: problem.line))


def _results(lecture: Lecture, first: Run, second: Run, seed: str) -> Iterator[Problem]:
    written = {*first.written, *second.written}
    pins = {(c.step, c.keys): c.pin for c in candidates_in(lecture, first, written) if c.was_run}
    for candidate in candidates_in(lecture, second, written):
        pair = Pair(candidate, pins.get((candidate.step, candidate.keys)))
        if not (pair.old and pair.needs_approval):
            continue
        subject, advice = f"the value `{pair.old.key}`", seed + TIMING
        if pair.old.subject == "file":
            subject, advice = pair.old.key, FILE
        elif pair.old.subject == "block":
            subject, mask = "this block's output", _mask(pair)
            advice = seed + MASK + mask if mask else advice
        details = diff(pair.old_outputs, pair.compared, candidate.tolerance)
        message = f"two runs disagree on {subject}"
        yield Problem(lecture.source.path, candidate.line, message, advice, details)


def _mask(pair: Pair) -> str:
    first, second = (
        [text for output in outputs for text in output.texts()]
        for outputs in (pair.old_outputs, pair.compared)
    )
    return suggested_mask(first, second, pair.candidate.mask)


def _claims(lecture: Lecture, first: Run, second: Run, seed: str) -> Iterator[Problem]:
    for step, one in first.results.items():
        two = second.results.get(step)
        if isinstance(one, ClaimResult) and isinstance(two, ClaimResult) and one.holds != two.holds:
            line = lecture.steps[step].line
            yield Problem(lecture.source.path, line, "two runs disagree on this claim", seed)
