"""What fails a lecture whatever is pinned, so that `pin` cannot accept it."""

from collections.abc import Iterator, Sequence

from standarderror.generator.model.course import Settings
from standarderror.generator.model.lecture import Claim, Lecture
from standarderror.generator.model.problems import Detail, Problem
from standarderror.generator.model.results import ClaimResult, Run
from standarderror.generator.pins.model import Drawing, Item
from standarderror.generator.pins.review import Review
from standarderror.generator.pins.sentences import fill, shortened
from standarderror.generator.pins.typed import typed_problems

WIDTH = 110


def faults(
    lecture: Lecture, run: Run, review: Review, outdated: Sequence[Item], settings: Settings
) -> list[Problem]:
    """`outdated` holds the pinned results that this run no longer gives."""
    path = lecture.source.path
    found = [*_false_claims(lecture, run), *_unreadable_figures(path, review)]
    # Until every result is in, no typed number can be said to match none.
    if run.complete:
        passages = fill(lecture, review.quoted)
        found += typed_problems(
            path, passages, outdated, review.present, strict=settings.strict_numbers
        )
    return sorted(found, key=lambda problem: problem.line)


def _false_claims(lecture: Lecture, run: Run) -> Iterator[Problem]:
    for index, result in run.results.items():
        claim = lecture.steps[index]
        if isinstance(claim, Claim) and isinstance(result, ClaimResult) and not result.holds:
            condition = Detail(shortened(" ".join(claim.expression.split()), 3 * WIDTH), "quiet")
            operands = (
                Detail(f"{shortened(name, WIDTH // 2)} = {shortened(value, WIDTH)}")
                for name, value in result.operands
            )
            yield Problem(
                lecture.source.path,
                claim.line,
                f'a claim is false: "{shortened(claim.words, WIDTH)}"',
                "Correct the words and their check, or the code. A false claim cannot be pinned.",
                (condition, *operands),
            )


def _unreadable_figures(path: str, review: Review) -> Iterator[Problem]:
    for outcome in review.outcomes:
        drawings = (item for item in outcome.finding.pin.items if isinstance(item, Drawing))
        if kinds := sorted({kind for drawing in drawings for kind in drawing.plot.unreadable}):
            yield Problem(
                path,
                outcome.finding.line,
                f"this figure cannot be pinned, as its data cannot be read: {', '.join(kinds)}",
                "Draw that part with matplotlib's own artists, or publish the figure unguarded"
                " with `#| pin: false`.",
            )
