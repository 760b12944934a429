"""Runs of a lecture under other seeds. Their cache is apart from that of ordinary runs."""

import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, as_completed
from dataclasses import dataclass, replace

from standarderror.generator.build.driver import Driver
from standarderror.generator.build.store import Store
from standarderror.generator.model.dependency import UNSETTLED, Dependencies
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import BlockResult, Result
from standarderror.generator.run.instructions import runnable
from standarderror.generator.run.job import Job, Outcome
from standarderror.generator.run.variation import Evidence, Variation
from standarderror.generator.run.workers import Workers

# Kinds of dependency that are the same in a trial's copy of the course. File times are not.
_COMPARABLE = ("file", "variable", "listing", "data listing", "module")


@dataclass(frozen=True)
class Trial:
    """One run under one seed. Its values, claims and evidence are by index into the steps."""

    results: Mapping[int, Result]
    evidence: Mapping[int, Evidence]
    failures: tuple[Problem, ...]
    dependencies: Dependencies


class Trials:
    """A runner of lectures under other seeds. It caches each run that succeeds, as it ends."""

    def __init__(self, driver: Driver, uses_cache: bool) -> None:
        self._driver, self._uses_cache = driver, uses_cache
        self._store = Store(driver.course.root)
        self.is_cancelled = False

    def run(
        self, lectures: Iterable[Lecture], seeds: range
    ) -> Iterator[tuple[Lecture, dict[int, Trial]]]:
        """Each lecture with its trials by seed, as soon as it has them all."""
        running: dict[Future[Outcome], tuple[Lecture, Job, int]] = {}
        known: dict[str, dict[int, Trial]] = {}
        for lecture in lectures:
            job = self._driver.runner.job(lecture)
            trials = known[job.path] = dict(self._cached(lecture, job, seeds))
            if not (missing := [seed for seed in seeds if seed not in trials]):
                yield lecture, {seed: trials[seed] for seed in seeds}
                continue
            workers, threads = self._driver.runner.pool()
            writes_nothing = self._wrote_nothing(job)
            for seed in missing:
                varied = replace(job, variation=Variation(seed, writes_nothing))
                label = f"seed {seed}" + f" of {len(seeds)}" * (seeds.start == 1)
                running[threads.submit(self._execute, varied, workers, label)] = lecture, job, seed
        for future in as_completed(list(running)):
            lecture, job, seed = running.pop(future)
            trials = known[job.path]
            trials[seed] = self._trial(lecture, future.result())
            if self._uses_cache and not trials[seed].failures:
                self._store.put(f"seed-{seed}", job.path, (self._key(lecture, job), trials[seed]))
            if len(trials) == len(seeds):
                yield lecture, {seed: trials[seed] for seed in seeds}

    def _execute(self, job: Job, workers: Workers, label: str) -> Outcome:
        progress, verdict = self._driver.progress, "stopped"
        activity = progress.start(f"{job.path}, {label}")

        def on_step(index: int) -> None:
            activity.reach(f"line {job.instructions[index].line}")

        try:
            outcome = workers.run(job, lambda: self.is_cancelled, on_step)
            if not self.is_cancelled:
                verdict = "failed" if outcome.failures else "ran"
        finally:
            progress.finish(activity, verdict)
        return outcome

    def _key(self, lecture: Lecture, job: Job) -> object:
        return self._driver.validity.identity, job.instructions, list(runnable(lecture))

    def _cached(self, lecture: Lecture, job: Job, seeds: range) -> Iterator[tuple[int, Trial]]:
        wanted, changed = self._key(lecture, job), self._driver.validity.observer.first_change
        for seed in seeds if self._uses_cache else ():
            key, trial = self._store.get(f"seed-{seed}", job.path) or (None, None)
            if trial and key == wanted and not changed(trial.dependencies):
                yield seed, trial

    def _wrote_nothing(self, job: Job) -> bool:
        """In its last ordinary run. This decides only whether large files are copied."""
        entry = self._store.get("runs", job.path)
        return bool(entry and entry.instructions == job.instructions and entry.outcome.trace.pure)

    def _trial(self, lecture: Lecture, outcome: Outcome) -> Trial:
        steps, observer = list(runnable(lecture)), self._driver.validity.observer
        seen = outcome.trace.dependencies or {}
        dependencies = {
            # A package that is installed from the course's folder is not loaded from the copy.
            (kind, observer.subject(subject) if os.path.isabs(subject) else subject): answer
            for (kind, subject), answer in seen.items()
            if kind in _COMPARABLE and answer != UNSETTLED
        }
        if UNSETTLED in seen.values():  # such as the network: only the pins tell if it changed
            pins = lecture.source.pins_path
            dependencies["file", pins] = observer.observe(("file", pins))
        results = {
            steps[index]: result
            for index, result in outcome.results.items()
            if not isinstance(result, BlockResult)
        }
        evidence = {steps[index]: each for index, each in outcome.evidence.items()}
        return Trial(results, evidence, outcome.failures, dependencies)
