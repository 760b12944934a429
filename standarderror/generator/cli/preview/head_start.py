"""Running the blocks above the one being edited before the next save comes.

The run is an ordinary one that has only started early, so its outcome is as good as any other.
The next save may never come, so the run gives up before it would touch anything outside itself.
"""

import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from standarderror.generator.build.run_cache import updated_studies
from standarderror.generator.build.store import Store
from standarderror.generator.build.validity import moved
from standarderror.generator.run.job import Job, Outcome
from standarderror.generator.run.process.supervisor import Supervisor
from standarderror.generator.run.workers import LocalWorkers


class HeadStartWorkers(LocalWorkers):
    """Workers that keep one process waiting for more steps, for the lecture edited last."""

    def __init__(self, root: str, threads: int) -> None:
        super().__init__(root, threads)
        self._waiting: Supervisor | None = None
        self._lock = threading.Lock()

    def run(
        self, job: Job, cancelled: Callable[[], bool], on_step: Callable[[int], None]
    ) -> Outcome:
        if early := self._take(job):
            early.continue_to(job.instructions)
            outcome = early.finish(cancelled, on_step)
        else:
            outcome = super().run(job, cancelled, on_step)
        unedited = self._unedited(job)
        if unedited and unedited - 1 in outcome.results and outcome.trace.pure and not cancelled():
            studies = updated_studies({study.key: study for study in job.studies}, outcome)
            start = replace(
                job, instructions=job.instructions[:unedited], studies=(*studies.values(),)
            )
            self._keep(Supervisor(start, self._root, self._launcher, early=True))
        return outcome

    def discard(self) -> None:
        self._keep(None)

    def close(self) -> None:
        self.discard()
        super().close()

    def _unedited(self, job: Job) -> int:
        """How many instructions stand above the first that differs from the last run's."""
        entry = Store(Path(self._root)).get("runs", job.path)
        pairs = enumerate(zip(entry.instructions if entry else (), job.instructions, strict=False))
        return next((index for index, (old, new) in pairs if old != new), 0)

    def _take(self, job: Job) -> Supervisor | None:
        with self._lock:
            if (waiting := self._waiting) is None or waiting.job.path != job.path:
                return None
            self._waiting = None
        done = waiting.job.instructions
        start = job.instructions[: len(done)]
        if done == start and not moved(done, start) and waiting.claim():
            return waiting
        waiting.close()
        return None

    def _keep(self, waiting: Supervisor | None) -> None:
        with self._lock:
            waiting, self._waiting = self._waiting, waiting
        if waiting:
            waiting.close()
