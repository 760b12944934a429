"""Run lectures under other seeds, and tell their results from luck. It changes no pin."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from standarderror.generator.build.driver import Driver
from standarderror.generator.build.flags import Flags
from standarderror.generator.build.store import Store
from standarderror.generator.build.varying.pinned import pinned_texts
from standarderror.generator.build.varying.report import ReportLine, Varied, operands
from standarderror.generator.build.varying.summing import all_findings, findings_by_step
from standarderror.generator.build.varying.trials import Trial, Trials
from standarderror.generator.cli.verbs.summary import Summary, count, errors
from standarderror.generator.course.discover import select
from standarderror.generator.files import write_whole
from standarderror.generator.model.course import Course
from standarderror.generator.model.lecture import Block, Lecture
from standarderror.generator.model.problems import Detail, Problem, has_errors
from standarderror.generator.model.results import ClaimResult, ValueResult
from standarderror.generator.resolve.seeds.basis import keys_of
from standarderror.generator.resolve.seeds.file import write_findings


def vary(course: Course, flags: Flags, names: Sequence[str], runs: int) -> Summary:
    problems: list[Problem] = []
    remarks: list[ReportLine] = []
    lectures = claims = failing = 0
    for lecture, trials in _trials(course, flags, names, range(1, runs + 1), problems):
        pinned = pinned_texts(course, lecture)
        found = findings_by_step(lecture, trials)
        remarks += Varied(lecture, trials, found, pinned or {}).remarks()
        if pinned is None:
            problems.append(_not_pinned(lecture))
        content = write_findings(all_findings(course, lecture, trials, found))
        write_whole(course.root / lecture.source.seeds_path, content, durable=True)
        lectures += 1
        claims += sum(each.kind == "claim" for each in found.values())
        failing += sum(bool(each.failed) for each in found.values())
    # Lectures finish in any order, and the report must not.
    remarks.sort(key=lambda each: (each.order, _place(each)))
    problems.sort(key=lambda each: (each.path, each.line))
    problems += (each.content for each in remarks if isinstance(each.content, Problem))
    lines = [*dict.fromkeys(each.content for each in remarks if isinstance(each.content, str))]
    ending = f"Varied {count(lectures, 'lecture')} under {count(runs, 'other seed')}"
    ending += f": {failing} of {count(claims, 'claim')} did not always hold." if failing else "."
    ending += " Commit the .seeds.toml files." * bool(lectures)
    if has_errors(problems):
        ending += f" {errors(problems)}."
    return Summary("\n".join([*lines, ending]), problems)


def run_one_seed(course: Course, flags: Flags, names: Sequence[str], seed: int) -> Summary:
    """Show all that one seed gives. Nothing is written."""
    problems: list[Problem] = []
    lines = []
    for lecture, trials in _trials(course, flags, names, range(seed, seed + 1), problems, False):
        path, trial, keys = lecture.source.path, trials[seed], keys_of(lecture)
        problems += (replace(each, advice="") for each in trial.failures)
        for step, result in trial.results.items():
            line, source = lecture.steps[step].line, keys[step][2]
            if isinstance(result, ValueResult):
                lines.append(f"{path}:{line}: `{source}` is {' '.join(result.text.split())}")
            elif isinstance(result, ClaimResult) and not result.holds:
                details = Detail(source), Detail(operands(trial, step), "quiet")
                message = f"this claim fails for seed {seed}"
                problems.append(Problem(path, line, message, details=details, warning=True))
    return Summary("\n".join([*lines, f"Ran seed {seed}. Nothing was written."]), problems)


def _trials(
    course: Course,
    flags: Flags,
    names: Sequence[str],
    seeds: range,
    problems: list[Problem],
    uses_cache: bool = True,
) -> Iterator[tuple[Lecture, dict[int, Trial]]]:
    """A lecture that cannot be read is not run, and adds to `problems`."""
    chosen = select(course, names)
    driver = Driver(course, flags, Store(course.root).last_build())

    def lectures() -> Iterator[Lecture]:
        for lecture in driver.published(chosen, named=chosen if names else ()):
            if has_errors(lecture.problems):
                problems.extend(lecture.problems)
            elif not all(isinstance(step, Block) for step in lecture.steps):
                yield lecture
            elif uses_cache:  # it has no value or claim, or none any more
                (course.root / lecture.source.seeds_path).unlink(missing_ok=True)

    trials = Trials(driver, uses_cache)
    with contextlib.closing(driver):
        try:
            yield from trials.run(lectures(), seeds)
        finally:
            trials.is_cancelled = True


def _place(remark: ReportLine) -> tuple[str, int]:
    content = remark.content
    return (
        (content.partition(":")[0], 0) if isinstance(content, str) else (content.path, content.line)
    )


def _not_pinned(lecture: Lecture) -> Problem:
    message = "not all of its values are pinned, and pinning them will outdate these findings"
    advice, command = "Vary it again after you run:", ("pin", lecture.source.slug)
    return Problem(lecture.source.path, 1, message, advice, command=command, warning=True)
