"""From a lecture's steps to a job's instructions, and from its outcome to what the page shows."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from standarderror.generator.model.course import Settings
from standarderror.generator.model.lecture import Block, Lecture, Step, Value
from standarderror.generator.model.problems import Detail, Problem
from standarderror.generator.model.results import BlockResult, Result, Run
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.run.job import Instruction, Notice, Outcome

MAX_LOG_LINES = 20


def instructions_of(lecture: Lecture, settings: Settings) -> tuple[Instruction, ...]:
    steps, seed = runnable(lecture).values(), lecture.seed(settings)
    return tuple(replace(_instruction(step, settings), seed=seed) for step in steps)


def runnable(lecture: Lecture) -> dict[int, Step]:
    return {
        index: step
        for index, step in enumerate(lecture.steps)
        if not isinstance(step, Block) or step.options.eval
    }


def _instruction(step: Step, settings: Settings) -> Instruction:
    if isinstance(step, Block):
        timeout = step.options.timeout or settings.timeout
        return Instruction("block", step.code, step.code_line, timeout, step.options.error)
    common = Instruction("claim", step.expression, step.line, settings.timeout)
    if not isinstance(step, Value):
        return common
    return replace(
        common,
        kind="value",
        conversion=step.conversion,
        format_spec=step.format_spec,
        float_format=settings.float_format,
    )


def present(lecture: Lecture, outcome: Outcome, files: Mapping[str, str]) -> Run:
    """Apply the display options, which no run depends on."""
    steps = list(runnable(lecture).items())
    notices: defaultdict[int, list[Notice]] = defaultdict(list)
    for notice in outcome.notices:
        notices[notice.during].append(notice)
    results: dict[int, Result] = {}
    problems = list(outcome.failures)
    for number, (index, step) in enumerate(steps):
        result, log = outcome.results.get(number), outcome.stderr.get(number, "")
        if isinstance(step, Block) and isinstance(result, BlockResult):
            if not step.options.output:
                result = BlockResult(())
            elif step.options.stderr:
                parts = [notice.text for notice in notices.pop(number, [])] + [log] * bool(log)
                stderr = [Text("stderr", "\n".join(parts))] if parts else []
                result, log = BlockResult((*stderr, *result.outputs)), ""
        if result is not None:
            results[index] = result
        if log:
            problems.append(_log_warning(lecture.source.path, step.line, log.splitlines()))
        for notice in notices[number]:
            place = steps[notice.at][1]
            line = (place.code_line if isinstance(place, Block) else place.line) + notice.offset
            first, *rest = notice.text.splitlines()
            details = tuple(Detail(text, "quiet") for text in rest[:MAX_LOG_LINES] if text)
            problems.append(Problem(lecture.source.path, line, first, "", details, warning=True))
    return Run(
        results=results,
        complete=not outcome.failures and len(results) == len(steps),
        files=files,
        written=dict.fromkeys(outcome.trace.written),
        read=outcome.trace.read,
        used={steps[number][0]: paths for number, paths in outcome.trace.used.items()},
        versions=outcome.versions,
        problems=tuple(problems),
        period=outcome.period,
    )


def _log_warning(path: str, line: int, log: Sequence[str]) -> Problem:
    counts = Counter(filter(str.strip, log))
    lines = [text[:300] + f" ({n} times)" * (n > 1) for text, n in counts.items()]
    if len(lines) > MAX_LOG_LINES:
        half = MAX_LOG_LINES // 2
        lines[half:-half] = [f"... {len(lines) - MAX_LOG_LINES} more lines"]
    details = tuple(Detail(text, "quiet") for text in lines)
    return Problem(path, line, "the code wrote this, which is not published", "", details, (), True)
