"""Getting a lecture's outcome: from the cache, or by running it, several at a time."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Literal

from standarderror.generator.build import run_cache as cache
from standarderror.generator.build.progress import Progress
from standarderror.generator.build.store import Store
from standarderror.generator.files import Digests
from standarderror.generator.model.course import Course
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.run import packages
from standarderror.generator.run.dependencies import Observer
from standarderror.generator.run.instructions import instructions_of
from standarderror.generator.run.job import Job, Outcome, Trace
from standarderror.generator.run.workers import Workers


class Runner:
    """Closing it stops whatever still runs. Workers are made when the first job needs them."""

    def __init__(
        self,
        course: Course,
        identity: Mapping[str, str],
        digests: Digests,
        make_workers: Callable[[], Workers],
        jobs: int | None,
        progress: Progress,
    ) -> None:
        self._course, self._identity, self._digests = course, identity, digests
        self._make_workers, self._jobs, self._progress = make_workers, jobs, progress
        self._store = Store(course.root)
        self._pool: tuple[Workers, ThreadPoolExecutor] | None = None
        self._cancel: dict[str, threading.Event] = {}

    def start(self, lecture: Lecture, observer: Observer) -> Future[Outcome]:
        """The cached outcome where it is valid, and else a run."""
        found = self.cached(lecture, observer)
        return self.run(lecture, found, "any") if isinstance(found, str) else _done(found)

    def cached(self, lecture: Lecture, observer: Observer) -> Outcome | str:
        """A valid outcome, or the reason why there is none."""
        entry = self._store.get("runs", lecture.source.path)
        instructions = instructions_of(lecture, self._course.settings)
        reason = cache.reason_to_run(entry, lecture, instructions, self._identity, observer)
        return reason or entry.outcome

    def run(
        self, lecture: Lecture, reason: str, studies: Literal["any", "confirmed", "none"]
    ) -> Future[Outcome]:
        """Run the lecture, reusing only the cached `studies` of the given kind."""
        instructions = instructions_of(lecture, self._course.settings)
        if not instructions:
            return _done(Outcome(trace=Trace({})))
        root = self._course.root
        blocks = [each.code for each in instructions if each.kind == "block"]
        modules = packages.imported_modules(blocks, [root / lecture.source.folder, root])
        job = Job(lecture.source.path, instructions, modules)
        if self._pool is None:
            workers = self._make_workers()
            self._pool = workers, ThreadPoolExecutor(self._jobs or workers.capacity)
        workers, threads = self._pool
        cancel = self._cancel[job.path] = threading.Event()
        future = threads.submit(self._execute, job, reason, studies, workers, cancel)
        packages.versions(modules)  # looked up while the lecture runs, and remembered
        return future

    def cancel(self, path: str) -> None:
        if path in self._cancel:
            self._cancel[path].set()

    def close(self) -> None:
        for cancel in self._cancel.values():
            cancel.set()
        if self._pool:
            workers, threads = self._pool
            self._pool = None
            workers.close()
            threads.shutdown(cancel_futures=True)

    def _execute(
        self,
        job: Job,
        reason: str,
        reusable: str,
        workers: Workers,
        cancel: threading.Event,
    ) -> Outcome:
        if cancel.is_set():
            return Outcome()
        known = cache.load_studies(self._store, job.path, self._identity)
        studies = tuple(
            study
            for study in known.values()
            if reusable == "any" or (reusable == "confirmed" and study.confirmed)
        )
        blocks = [index for index, each in enumerate(job.instructions) if each.kind == "block"]

        activity, verdict = self._progress.start(job.path, reason), "stopped"

        def on_step(index: int) -> None:
            number = sum(block <= index for block in blocks)
            line = job.instructions[index].line
            activity.reach(f"block {number} of {len(blocks)}, line {line}")

        try:
            job = replace(job, studies=studies, digests=self._digests.of_large_files())
            outcome = workers.run(job, cancel.is_set, on_step)
            if not cancel.is_set():
                verdict = "failed" if outcome.failures else "ran"
        finally:
            self._progress.finish(activity, verdict)

        self._digests.known.update(outcome.trace.digests)
        if known or outcome.computed_studies:
            kept = cache.updated_studies(known, outcome)
            self._store.put("studies", job.path, (self._identity, kept))
        outcome = replace(
            outcome,
            computed_studies=(),
            trace=replace(outcome.trace, digests={}),
            versions=packages.versions(job.modules),
            modules=job.modules,
        )
        if not cancel.is_set():
            entry = cache.Entry(self._identity, job.instructions, outcome)
            self._store.put("runs", job.path, entry)
        return outcome


def _done(outcome: Outcome) -> Future[Outcome]:
    future: Future[Outcome] = Future()
    future.set_result(outcome)
    return future
