"""What `vary` tells the author of one lecture: warnings, and a line for each other result."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from standarderror.generator.build.varying.trials import Trial
from standarderror.generator.model.findings import Finding
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.lecture import Block, Claim, Lecture
from standarderror.generator.model.problems import Detail, Problem
from standarderror.generator.model.results import ClaimResult
from standarderror.generator.pins.sentences import fill
from standarderror.generator.resolve.seeds.spread import Spread, brief, spread_of
from standarderror.generator.resolve.seeds.telling import is_unreached, other_texts

MOST_EXAMPLES = 3
_LONG_FRACTION = re.compile(r"(?<![\w.])\d+\.\d{6,}(e[-+]\d+)?")
# The order of the report. Within a rank, the lower score comes first.
RAISED, CLAIM, OUTLIER, UNSHIFTED, NOISE, SPREAD, REST = range(7)


class ReportLine(Frozen):
    """A warning, or one plain line, and where it stands in the report."""

    order: tuple[int, float]
    content: Problem | str


class Varied(Frozen):
    """A lecture with its `trials` by seed, and its `findings` and `pinned` texts by step."""

    lecture: Lecture
    trials: Mapping[int, Trial]
    findings: Mapping[int, Finding]
    pinned: Mapping[int, str]

    def remarks(self) -> Iterator[ReportLine]:
        yield from self._raised()
        yield from self._unshifted()
        rest: defaultdict[str, list[int]] = defaultdict(list)
        for step, finding in self.findings.items():
            if not finding.runs:
                continue
            pinned = self.pinned.get(step, "".join(finding.texts[:1]))
            if is_unreached(finding, pinned):
                rest[f"no shifted seed reached the {finding.kind}S"].append(step)
            elif finding.failed:
                yield self._failed_claim(step, finding)
            elif finding.kind == "claim":
                same = ", on the same values each time" * (finding.reach == "steady")
                runs = f"{finding.runs} of {finding.runs} other seeds{same}"
                rest[f"held for {runs}: the claimS"].append(step)
            elif set(finding.texts) == {pinned}:
                rest[f"the same for {finding.runs} other seeds: the valueS"].append(step)
            else:
                yield self._moving_value(step, finding, pinned)
        for said, steps in rest.items():
            lines = sorted({self.lecture.steps[step].line for step in steps})
            said = said.removesuffix("S") + "s" * (len(steps) > 1)
            where = f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"
            yield ReportLine((REST, 0), f"{self.lecture.source.path}: {said} on {where}")

    def _warning(self, line: int, message: str, *details: Detail) -> Problem:
        return Problem(self.lecture.source.path, line, message, details=details, warning=True)

    def _raised(self) -> Iterator[ReportLine]:
        by_place: defaultdict[tuple[int, str], dict[int, Problem]] = defaultdict(dict)
        for seed, trial in self.trials.items():
            for failure in trial.failures:
                by_place[failure.line, failure.message.partition(":")[0]][seed] = failure
        for failures in by_place.values():
            seed, first = next(iter(failures.items()))
            seeds = f"seed{'s' * (len(failures) > 1)} {', '.join(map(str, failures))}"
            warning = self._warning(first.line, f"under {seeds}: {first.message}", *first.details)
            command = "vary", self.lecture.source.slug, "--seed", str(seed)
            again = replace(warning, advice="To run one seed again:", command=command)
            yield ReportLine((RAISED, -len(failures)), again)

    def _unshifted(self) -> Iterator[ReportLine]:
        blocks = [step for step in self.lecture.steps if isinstance(step, Block)]
        for name in sorted({name for each in self.findings.values() for name in each.unshifted}):
            lines = (
                block.code_line + block.code.count("\n", 0, found.start())
                for block in blocks
                if (found := re.search(rf"\b{name}\b", block.code))
            )
            message = f"the seeds of {name} cannot be shifted, so its share of the luck is untested"
            yield ReportLine((UNSHIFTED, 0), self._warning(next(lines, 1), message))

    def _failed_claim(self, step: int, finding: Finding) -> ReportLine:
        claim = self.lecture.steps[step]
        assert isinstance(claim, Claim)
        details = [Detail(f"[{claim.words}]  {finding.source}")]
        for seed in finding.failed[:MOST_EXAMPLES]:
            details.append(Detail(f"seed {seed}: {operands(self.trials[seed], step)}", "quiet"))
        if others := finding.failed[MOST_EXAMPLES:]:
            details.append(Detail(f"also failed for: {', '.join(map(str, others))}", "quiet"))
        message = f"this claim held for {finding.held} of {finding.runs} other seeds"
        warning = self._warning(claim.line, message, *details)
        return ReportLine((CLAIM, finding.held / finding.runs), warning)

    def _moving_value(self, step: int, finding: Finding, pinned: str) -> ReportLine:
        line = self.lecture.steps[step].line
        place = (
            f"{self.lecture.source.path}:{line}: `{finding.source}` is {' '.join(pinned.split())}"
        )
        if not (spread := spread_of(pinned, finding.texts)):
            same = f"as for {finding.texts.count(pinned)} of {finding.runs} other seeds"
            return ReportLine((SPREAD, 0), f"{place}, {same}; else {other_texts(finding, pinned)}")
        ranged = f"other seeds: {spread.low} to {spread.high}, sd {brief(spread.deviation)}"
        if spread.low == spread.high:
            ranged = f"other seeds: {spread.low}"
        if no_number := finding.runs - len(spread.values):
            ranged += f", and {no_number} gave no such number"
        if spread.is_outlier:
            message = "the pinned value is an outlier"
            warning = self._warning(line, message, *self._quote(step, ranged + _noise(spread)))
            return ReportLine((OUTLIER, 0), warning)
        rank = NOISE if spread.noisy_digits else SPREAD
        return ReportLine((rank, -spread.noisy_digits), f"{place}; {ranged}{_noise(spread)}")

    def _quote(self, step: int, note: str) -> list[Detail]:
        return [
            filled.quote(start, end, note)
            for filled in fill(self.lecture, dict(self.pinned.items()))
            for piece, start, end in filled.spans
            if piece.step == step
        ][:1] or [Detail(note)]


def _noise(spread: Spread) -> str:
    if not (digits := spread.noisy_digits):
        return ""
    return f"; its last {'digit is' if digits == 1 else f'{digits} digits are'} noise"


def operands(trial: Trial, step: int) -> str:
    """What a claim that failed compared, with long fractions cut short."""
    result = trial.results[step]
    assert isinstance(result, ClaimResult)
    values = (
        f"{source} = {_LONG_FRACTION.sub(lambda found: f'{float(found[0]):.5g}', value)}"
        for source, value in result.operands
    )
    return ", ".join(values) or "False"
