"""Accept what changed into the pin files, once two independent runs agree on it."""

import contextlib
from collections.abc import Collection, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

from standarderror.generator.build.driver import Driver
from standarderror.generator.build.flags import Flags
from standarderror.generator.build.orphans import Handover, hand_over
from standarderror.generator.build.runner import finished
from standarderror.generator.build.sharing.conflicts import shared_reads
from standarderror.generator.build.store import Store
from standarderror.generator.cli.verbs.summary import Summary, count, errors
from standarderror.generator.course.discover import select
from standarderror.generator.files import PARTIAL_SUFFIX, write_whole
from standarderror.generator.model.course import Course, Source
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import Problem, has_errors
from standarderror.generator.model.results import Run
from standarderror.generator.pins.accept import Acceptance, accept
from standarderror.generator.pins.agreement import disagreements
from standarderror.generator.run.job import Outcome


@dataclass
class _Pinning:
    """One `pin` command: the runs that await a decision, and what has been decided."""

    driver: Driver
    named: Collection[Source]
    only_new: bool
    problems: list[Problem] = field(default_factory=list)
    accepted: list[Problem] = field(default_factory=list)
    changed_files: set[str] = field(default_factory=set)
    runs: dict[Source, tuple[Lecture, Run]] = field(default_factory=dict)
    # A run that a build cached is independent of ours, and so can be the second that agrees.
    witnesses: dict[Source, Run] = field(default_factory=dict)

    def start(self, lecture: Lecture) -> Future[Outcome] | None:
        """Unless it was asked for by name, a lecture with nothing to accept need not run."""
        source, runner = lecture.source, self.driver.runner
        if not isinstance(cached := runner.cached(lecture, self.driver.validity), str):
            run, _ = self.driver.stages.present(lecture, cached)
            if source not in self.named and self._proposal(lecture, run)[1]:
                self.keep(lecture, run)
                return None if source.path in self.driver.records else finished(cached)
            self.witnesses[source] = run
        return runner.run(lecture, "pin needs a fresh run", "confirmed")

    def keep(self, lecture: Lecture, run: Run) -> Run:
        """Nothing is decided until all have run: only then is it known who reads whose files."""
        self.runs[lecture.source] = lecture, run
        return run

    def decide(self, barred: Collection[str]) -> None:
        unconfirmed: dict[Source, Acceptance] = {}
        for source, (lecture, run) in self.runs.items():
            if source.path in barred:
                continue
            acceptance, is_unchanged = self._proposal(lecture, run)
            witness = self.witnesses.get(source)
            if is_unchanged:
                self.problems += acceptance.refusals
            elif witness and not disagreements(lecture, witness, run):
                self._write(source, acceptance)
            else:
                unconfirmed[source] = acceptance
        for lecture, outcome in self.driver.run(
            [self.runs[source][0] for source in unconfirmed],
            lambda each: self.driver.runner.run(each, "a second run must agree", "confirmed"),
        ):
            assert outcome is not None
            first, second = (
                self.runs[lecture.source][1],
                self.driver.stages.present(lecture, outcome)[0],
            )
            if objections := outcome.failures or disagreements(lecture, first, second):
                self.problems += objections
            else:
                self._write(lecture.source, unconfirmed[lecture.source])

    def settle_orphans(self, handover: Handover, reports: Sequence[Problem]) -> None:
        """Remove the pin files that are nobody's, unless something is still wrong."""
        may_remove = not (self.only_new or has_errors(self.problems))
        for report in reports:
            if may_remove and report.path not in handover.kept:
                (self.driver.course.root / report.path).unlink(missing_ok=True)
                self.accepted.append(Problem(report.path, 1, "removed: its lecture is gone"))
                self.changed_files.add(report.path)
            else:
                self.problems.append(report)

    def _proposal(self, lecture: Lecture, run: Run) -> tuple[Acceptance, bool]:
        """What accepting `run` would give, and whether that is the pin file as it stands."""
        pins = self.driver.stages.read(lecture.source.pins_path)
        settings = self.driver.course.settings
        acceptance = accept(lecture, run, pins, settings, only_new=self.only_new)
        return acceptance, acceptance.content == pins

    def _write(self, source: Source, acceptance: Acceptance) -> None:
        file = self.driver.course.root / source.pins_path
        if acceptance.content is None:
            file.unlink(missing_ok=True)
        else:
            write_whole(file, acceptance.content, durable=True)
        self.problems += acceptance.refusals
        self.accepted += acceptance.changes
        self.changed_files.add(source.pins_path)


def pin(course: Course, flags: Flags, names: Sequence[str], *, only_new: bool) -> Summary:
    chosen = select(course, names)
    driver = Driver(course, flags, Store(course.root).last_build())
    pinning = _Pinning(driver, set(chosen if names else ()), only_new)
    for folder in {source.folder for source in course.sources}:
        for left_by_a_kill in (course.root / folder).glob(f".*{PARTIAL_SUFFIX}"):
            left_by_a_kill.unlink(missing_ok=True)

    driver.reuse()
    with contextlib.closing(driver):
        driver.update(chosen, pinning.start, pinning.keep, pinning.named)
    driver.survey()
    found = driver.problems(chosen)
    handover = hand_over(driver.stages, {each: run for each, (_, run) in pinning.runs.items()})
    not_ours = {*course.orphans, *(each.path for each in {*course.sources} - {*chosen})}
    pinning.problems += [each for each in found if each.path not in not_ours]
    pinning.problems += handover.in_doubt
    pinning.accepted += handover.done
    pinning.changed_files.update(each.path for each in handover.done)
    barred = (*handover.in_doubt, *shared_reads(course.root, driver.records, ()))
    # The workers are new, since forks of one process would agree even on memory addresses.
    with contextlib.closing(driver):
        pinning.decide({problem.path for problem in barred})
    if not names:
        pinning.settle_orphans(handover, [each for each in found if each.path in handover.orphans])

    problems, accepted = (
        sorted(each, key=lambda problem: (problem.path, problem.line))
        for each in (pinning.problems, pinning.accepted)
    )
    changed = len(pinning.changed_files)
    line = f"Updated {count(changed, 'pin file')}." if changed else "No pin changed."
    return Summary(
        f"{errors(problems)}. {line}" if has_errors(problems) else line, problems, accepted
    )
