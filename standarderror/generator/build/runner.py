"""Getting a lecture's outcome: from the cache, or by running it, several at a time."""

import threading
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from importlib.util import find_spec
from typing import Literal

from standarderror.generator.build import run_cache as cache
from standarderror.generator.build.flags import Flags
from standarderror.generator.build.progress import Progress
from standarderror.generator.build.store import Store
from standarderror.generator.build.validity import Validity
from standarderror.generator.model.course import Course
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import UsageError
from standarderror.generator.run import packages
from standarderror.generator.run.instructions import instructions_of
from standarderror.generator.run.job import Job, Outcome, Trace
from standarderror.generator.run.workers import LocalWorkers, Workers


class Runner:
    """A queue of lectures and the workers that run them. Closing it stops whatever still runs.

    Unless `workers` are given, they are made when the first job needs them.
    """

    def __init__(
        self,
        course: Course,
        validity: Validity,
        progress: Progress,
        flags: Flags,
        workers: LocalWorkers | None = None,
    ) -> None:
        self._course, self._validity, self._progress, self._flags = (
            course,
            validity,
            progress,
            flags,
        )
        self._store, self._local = Store(course.root), workers
        self._pool: tuple[Workers, ThreadPoolExecutor] | None = None
        self._cancel: dict[str, threading.Event] = {}

    def preload(self, modules: Iterable[str]) -> None:
        """Start importing `modules`, while the lectures that need them are still being parsed."""
        if not self._flags.scheduler:
            self._local_workers().preload(modules)

    def start(self, lecture: Lecture, validity: Validity) -> Future[Outcome]:
        """The cached outcome where it is valid, and else a run."""
        found = self.cached(lecture, validity)
        return self.run(lecture, found, "any") if isinstance(found, str) else finished(found)

    def cached(self, lecture: Lecture, validity: Validity) -> Outcome | str:
        """A valid outcome, or the reason why there is none."""
        entry = self._store.get("runs", lecture.source.path)
        instructions = instructions_of(lecture, self._course.settings)
        return validity.reason_to_run(entry, lecture, instructions) or entry.outcome

    def run(
        self, lecture: Lecture, reason: str, studies: Literal["any", "confirmed", "none"]
    ) -> Future[Outcome]:
        """Run the lecture, reusing only the cached `studies` of the given kind."""
        if not (job := self.job(lecture)).instructions:
            return finished(Outcome(trace=Trace({})))
        workers, threads = self.pool()
        cancel = self._cancel[job.path] = threading.Event()
        future = threads.submit(self._execute, job, reason, studies, workers, cancel)
        packages.versions(job.modules)  # looked up while the lecture runs, and remembered
        return future

    def job(self, lecture: Lecture) -> Job:
        instructions, root = instructions_of(lecture, self._course.settings), self._course.root
        blocks = [each.code for each in instructions if each.kind == "block"]
        modules = packages.imported_modules(blocks, [root / lecture.source.folder, root])
        return Job(lecture.source.path, instructions, modules)

    def pool(self) -> tuple[Workers, ThreadPoolExecutor]:
        """The workers, and a thread for each job that may run at once."""
        if self._pool is None:
            workers = self._make_workers()
            self._pool = workers, ThreadPoolExecutor(self._flags.jobs or workers.capacity)
        return self._pool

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
        elif self._local:
            self._local.close()

    def _local_workers(self) -> LocalWorkers:
        course = self._course
        self._local = self._local or LocalWorkers(str(course.root), course.settings.threads)
        return self._local

    def _make_workers(self) -> Workers:
        if not (scheduler := self._flags.scheduler):
            return self._local_workers()
        if find_spec("distributed") is None:
            raise UsageError("--scheduler needs Dask: install standarderror's `cluster` extra.")
        from standarderror.generator.run.cluster.client import ClusterWorkers

        return ClusterWorkers(scheduler, self._validity.observer, self._course.settings.threads)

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
        known = cache.load_studies(self._store, job.path, self._validity.identity)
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
            job = replace(job, studies=studies, digests=self._validity.digests.of_large_files())
            outcome = workers.run(job, cancel.is_set, on_step)
            if not cancel.is_set():
                verdict = "failed" if outcome.failures else "ran"
        finally:
            self._progress.finish(activity, verdict)

        self._validity.digests.known.update(outcome.trace.digests)
        if known or outcome.computed_studies:
            kept = cache.updated_studies(known, outcome)
            self._store.put("studies", job.path, (self._validity.identity, kept))
        outcome = replace(
            outcome,
            computed_studies=(),
            period=cache.period_with_studies(known, outcome),
            trace=replace(outcome.trace, digests={}),
            versions=packages.versions(job.modules),
            modules=job.modules,
        )
        if cancel.is_set():
            return outcome
        entry = cache.CachedRun(self._validity.identity, job.instructions, outcome)
        earlier = self._store.get("runs", job.path)
        entry = cache.with_earlier_writes(entry, earlier, self._validity.observer)
        self._store.put("runs", job.path, entry)
        return entry.outcome


def finished(outcome: Outcome) -> Future[Outcome]:
    future: Future[Outcome] = Future()
    future.set_result(outcome)
    return future
