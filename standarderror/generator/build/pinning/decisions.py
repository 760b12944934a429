"""Deciding which runs become pins."""

from collections.abc import Collection, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

from standarderror.generator.build.driver import Driver
from standarderror.generator.build.pinning.handover import Handover
from standarderror.generator.build.runner import finished
from standarderror.generator.files import write_whole
from standarderror.generator.model.course import Source
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import Problem, has_errors
from standarderror.generator.model.results import Run
from standarderror.generator.pins.accept import Acceptance, accept
from standarderror.generator.pins.agreement import disagreements
from standarderror.generator.pins.corrections.recording import CorrectionNote
from standarderror.generator.run.job import Outcome


@dataclass
class Pinning:
    """One `pin` command: the runs that await a decision, and what has been decided."""

    driver: Driver
    named: Collection[Source]
    only_new: bool
    note: CorrectionNote | None = None
    corrected: int = 0
    problems: list[Problem] = field(default_factory=list)
    accepted: list[Problem] = field(default_factory=list)
    changed_files: set[str] = field(default_factory=set)
    runs: dict[Source, tuple[Lecture, Run]] = field(default_factory=dict)
    settled: set[Source] = field(default_factory=set)
    # A run that a build cached is independent of ours, and so can be the second that agrees.
    witnesses: dict[Source, Run] = field(default_factory=dict)

    def start(self, lecture: Lecture) -> Future[Outcome] | None:
        """Unless it was asked for by name, a lecture with nothing to accept need not run."""
        source, runner = lecture.source, self.driver.runner
        if not isinstance(cached := runner.cached(lecture, self.driver.validity), str):
            run, _ = self.driver.stages.present(lecture, cached)
            self.keep(lecture, run)
            is_refused = source in self.runs and self._proposal(lecture, run)[1]
            if source not in self.named and (source in self.settled or is_refused):
                return None if source.path in self.driver.records else finished(cached)
            self.witnesses[source] = run
        return runner.run(lecture, "pin needs a fresh run", "confirmed")

    def keep(self, lecture: Lecture, run: Run) -> Run:
        """Nothing is decided until all have run: only then is it known who reads whose files."""
        acceptance, is_unchanged = self._proposal(lecture, run)
        self.runs.pop(lecture.source, None)
        self.settled.discard(lecture.source)
        if is_unchanged and not acceptance.refusals:
            self.settled.add(lecture.source)
        else:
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
            is_seeded = lecture.seed(self.driver.course.settings) is not None
            found = outcome.failures or disagreements(lecture, first, second, is_seeded=is_seeded)
            if found:
                self.problems += found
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
        acceptance = accept(lecture, run, pins, settings, only_new=self.only_new, note=self.note)
        return acceptance, acceptance.content == pins

    def _write(self, source: Source, acceptance: Acceptance) -> None:
        file = self.driver.course.root / source.pins_path
        if acceptance.content is None:
            file.unlink(missing_ok=True)
        else:
            write_whole(file, acceptance.content, durable=True)
        self.problems += acceptance.refusals
        self.accepted += acceptance.changes
        self.corrected += acceptance.corrected
        self.changed_files.add(source.pins_path)
