"""Accept what changed into the pin files, once two independent runs agree on it."""

import contextlib
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

from standarderror.generator.build.orphans import orphans
from standarderror.generator.build.pipeline import Options, Pipeline, as_finished
from standarderror.generator.build.progress import Progress
from standarderror.generator.build.records import Ledger, slowest_first
from standarderror.generator.build.store import Store
from standarderror.generator.cli.verbs.summary import Summary, count, errors
from standarderror.generator.course.discover import select
from standarderror.generator.files import PARTIAL_SUFFIX, Digests, write_whole
from standarderror.generator.model.course import Course
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import Problem, has_errors
from standarderror.generator.model.results import Run
from standarderror.generator.pins.accept import Acceptance, accept, disagreements
from standarderror.generator.run.job import Outcome


@dataclass
class _Pinning:
    pipeline: Pipeline
    only_new: bool
    problems: list[Problem] = field(default_factory=list)
    accepted: list[Problem] = field(default_factory=list)
    written: int = 0
    # A run that a build cached is independent of ours, and so a witness to it.
    witnesses: dict[str, Run] = field(default_factory=dict)
    unconfirmed: dict[str, tuple[Lecture, Run, Acceptance]] = field(default_factory=dict)

    def start(self, lecture: Lecture, *, named: bool) -> Future[Outcome] | None:
        """Unless it was asked for by name, a lecture with nothing to accept need not run."""
        cached = self.pipeline.runner.cached(lecture, self.pipeline.observer)
        if isinstance(cached, Outcome):
            run = self.witnesses[lecture.source.path] = self.pipeline.present(lecture, cached)
            if not named and self._proposal(lecture, run) is None:
                return None
        return self.pipeline.runner.run(lecture, "pin needs a fresh run", "confirmed")

    def consider(self, lecture: Lecture, outcome: Outcome) -> None:
        witness = self.witnesses.pop(lecture.source.path, None)
        run = self.pipeline.present(lecture, outcome)
        if (acceptance := self._proposal(lecture, run)) is None:
            return
        self.problems += run.problems
        if witness and not disagreements(lecture, witness, run):
            self._write(lecture, acceptance)
        else:
            self.unconfirmed[lecture.source.path] = lecture, run, acceptance

    def confirm(self, lecture: Lecture, outcome: Outcome) -> None:
        _, first, acceptance = self.unconfirmed.pop(lecture.source.path)
        second = self.pipeline.present(lecture, outcome)
        if objections := outcome.failures or disagreements(lecture, first, second):
            self.problems += objections
        else:
            self._write(lecture, acceptance)

    def remove_orphans(self) -> None:
        for orphan in orphans(self.pipeline.course):
            if self.only_new or has_errors(self.problems):
                self.problems.append(orphan)
                continue
            (self.pipeline.course.root / orphan.path).unlink(missing_ok=True)
            self.accepted.append(Problem(orphan.path, 1, "removed: its lecture is gone"))
            self.written += 1

    def _proposal(self, lecture: Lecture, run: Run) -> Acceptance | None:
        """What `run` would change. If nothing, its problems are noted and the lecture is done."""
        pins = self.pipeline.read(lecture.source.pins_path)
        settings = self.pipeline.course.settings
        acceptance = accept(lecture, run, pins, settings, only_new=self.only_new)
        if acceptance.content != pins:
            return acceptance
        self.problems += run.problems + acceptance.refusals
        return None

    def _write(self, lecture: Lecture, acceptance: Acceptance) -> None:
        file = self.pipeline.course.root / lecture.source.pins_path
        if acceptance.content is None:
            file.unlink(missing_ok=True)
        else:
            write_whole(file, acceptance.content, durable=True)
        self.problems += acceptance.refusals
        self.accepted += acceptance.changes
        self.written += 1


def pin(course: Course, options: Options, names: Sequence[str], *, only_new: bool) -> Summary:
    named = set(select(course, names) if names else ())
    store = Store(course.root)
    ledger = store.get("ledger") or Ledger()
    pipeline = Pipeline(course, options, Progress(), Digests(ledger.digests))
    pinning = _Pinning(pipeline, only_new, list(course.problems))
    for folder in {source.folder for source in course.sources}:
        for left_by_a_kill in (course.root / folder).glob(f".*{PARTIAL_SUFFIX}"):
            left_by_a_kill.unlink(missing_ok=True)

    running = {}
    with contextlib.closing(pipeline):
        for source in slowest_first(select(course, names), ledger.reviews):
            lecture = pipeline.parse(source)
            if pipeline.hides(lecture) and source not in named:
                continue
            pinning.problems += lecture.problems
            if has_errors(lecture.problems):
                continue
            if future := pinning.start(lecture, named=source in named):
                running[future] = lecture
        for lecture, outcome in as_finished(running):
            pinning.consider(lecture, outcome)
    # New workers: forks of one template would agree even on memory addresses.
    with contextlib.closing(pipeline):
        for lecture, _, _ in pinning.unconfirmed.values():
            running[pipeline.runner.run(lecture, "a second run must agree", "confirmed")] = lecture
        for lecture, outcome in as_finished(running):
            pinning.confirm(lecture, outcome)
    if not named:
        pinning.remove_orphans()

    problems, accepted = (
        sorted(found, key=lambda problem: (problem.path, problem.line))
        for found in (pinning.problems, pinning.accepted)
    )
    line = (
        f"Updated {count(pinning.written, 'pin file')}." if pinning.written else "No pin changed."
    )
    return Summary(
        f"{errors(problems)}. {line}" if has_errors(problems) else line, problems, accepted
    )
