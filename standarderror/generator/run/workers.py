"""Where jobs run. `LocalWorkers` is the default; `cluster.ClusterWorkers` is the other kind."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Protocol

from standarderror.generator.run.course_copy import CourseCopies
from standarderror.generator.run.job import Job, Outcome, Trace
from standarderror.generator.run.process.launch import Launcher
from standarderror.generator.run.process.supervisor import Supervisor


class Workers(Protocol):
    """Something that runs jobs."""

    @property
    def capacity(self) -> int:
        """How many jobs run well at once."""

    def run(
        self, job: Job, cancelled: Callable[[], bool], on_step: Callable[[int], None]
    ) -> Outcome:
        """Blocks until the job ends. Several threads call it at once."""

    def close(self) -> None: ...


class LocalWorkers:
    """Workers that run each job in a process on this machine."""

    def __init__(self, root: str, threads: int) -> None:
        self._root = root
        self._launcher = Launcher(threads)
        self._copies = CourseCopies(root)
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.capacity = max(1, (cores or 1) // threads)

    def preload(self, modules: Iterable[str]) -> None:
        self._launcher.preload(modules)

    def run(
        self, job: Job, cancelled: Callable[[], bool], on_step: Callable[[int], None]
    ) -> Outcome:
        if job.variation is None:
            return Supervisor(job, self._root, self._launcher).finish(cancelled, on_step)
        with self._copies.borrow(job.variation.writes_nothing) as copy:
            job = replace(job, variation=replace(job.variation, course=self._root, top=copy.top))
            outcome = Supervisor(job, copy.root, self._launcher).finish(cancelled, on_step)
        # The files that it wrote exist only in the copy, so drop them from its dependencies.
        trace = outcome.trace
        kept = {
            (kind, copy.lasting_name(subject)): was
            for (kind, subject), was in (trace.dependencies or {}).items()
            if subject not in trace.written and subject not in trace.written_outside
        }
        return replace(outcome, trace=Trace(kept))

    def close(self) -> None:
        self._launcher.close()
        self._copies.close()
