"""What fails a lecture whatever is pinned, so that `pin` cannot accept it."""

from collections.abc import Iterator, Sequence

from standarderror.generator.model.course import Settings
from standarderror.generator.model.lecture import Claim, Lecture
from standarderror.generator.model.problems import Detail, Problem
from standarderror.generator.model.results import ClaimResult, Run
from standarderror.generator.outputs.text.diff import WIDTH, shortened
from standarderror.generator.pins.comparison import Comparison
from standarderror.generator.pins.typed_numbers.check import typed_problems


def faults(
    lecture: Lecture, run: Run, now: Comparison, earlier: Sequence[Comparison], settings: Settings
) -> list[Problem]:
    """Typed numbers go stale with the pins of `earlier` that this run no longer gives."""
    found = [*_false_claims(lecture, run), *_unreadable(lecture.source.path, now)]
    # Until every result is in, no typed number can be said to match none.
    if run.complete:
        found += typed_problems(lecture, now, earlier, settings)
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


def _unreadable(path: str, comparison: Comparison) -> Iterator[Problem]:
    for pair in comparison.pairs:
        for output in pair.candidate.pin.outputs:
            if parts := ", ".join(output.unreadable()):
                yield Problem(
                    path,
                    pair.candidate.line,
                    f"this {output.name} cannot be pinned, as its data cannot be read: {parts}",
                    "Draw that part with matplotlib's own artists, or publish it unguarded"
                    " with `#| pin: false`.",
                )
                break
