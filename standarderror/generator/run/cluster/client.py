"""The author's side of a cluster: vets the workers, sends them the course, and runs jobs there."""

import contextlib
import logging
import os
import threading
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import distributed

from standarderror.generator.files import write_whole
from standarderror.generator.model.problems import Failure
from standarderror.generator.run import packages
from standarderror.generator.run.cluster import remote
from standarderror.generator.run.cluster.parcel import differences, pack, software, summaries
from standarderror.generator.run.dependencies import Observer
from standarderror.generator.run.job import Job, Outcome

PATIENCE_SECONDS = 10
PIECE_BYTES = 16 << 20


class ClusterWorkers:
    """Workers that run each job on a Dask cluster."""

    def __init__(self, address: str, observer: Observer, threads: int) -> None:
        self._address, self._observer, self._threads = address, observer, threads
        self._visit = os.urandom(8).hex()
        self._parcel = pack(observer)
        self._software = software()
        # A worker's copy lacks the private files, so its summaries of the course are not ours.
        self._ours = summaries(observer)
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._closed = False
        logging.disable()  # each of Dask's loggers has a level of its own
        warnings.filterwarnings("ignore", module="distributed")
        connect: Any = distributed.Client
        try:
            self._client = connect(address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except Exception as error:
            raise Failure(
                f"cannot reach a Dask scheduler at {address} ({error}). "
                "Check the address, and that `dask scheduler` runs there."
            ) from None
        try:
            workers = self._await_workers()
            for worker in workers:
                self._vet(worker)
        except BaseException:
            self.close()
            raise
        self.capacity = sum(workers.values())

    def run(
        self, job: Job, cancelled: Callable[[], bool], on_step: Callable[[int], None]
    ) -> Outcome:
        job, preferred = replace(job, digests={}), None
        try:
            while True:
                reply = self._call(remote.run, self._visit, job, on=preferred, anywhere=True)
                if reply.outcome is not None:
                    return self._bring_home(job, reply, reply.outcome)
                preferred = reply.worker
                self._supply(reply.worker)
        except Failure:
            raise
        except Exception as error:
            if cancelled():
                return Outcome()
            raise Failure(
                f"the cluster at {self._address} failed while running {job.path} "
                f"({type(error).__name__}: {error}). See the logs of its scheduler and workers."
            ) from None

    def close(self) -> None:
        self._closed = True
        with contextlib.suppress(Exception):  # the cluster may be gone
            self._client.run(remote.leave, self._visit, on_error="ignore", callback_timeout=2)
        with contextlib.suppress(Exception):
            self._client.close(timeout=2)

    def _await_workers(self) -> dict[str, int]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (workers := self._client.nthreads()):
            if time.monotonic() > deadline or self._closed:
                raise Failure(
                    f"the scheduler at {self._address} has had no workers for "
                    f"{PATIENCE_SECONDS} s. Start some with: dask worker {self._address}"
                )
            time.sleep(0.2)
        return dict(workers)

    def _vet(self, worker: str) -> None:
        try:
            theirs = self._client.run(software, workers=[worker])[worker]
        except ImportError as error:
            raise _refusal(worker, f"it cannot load standarderror ({error})") from None
        if found := differences(self._software, theirs, shared_only=True):
            raise _refusal(worker, found)

    def _call(
        self, function: Callable[..., Any], *args: Any, on: str | None, anywhere: bool
    ) -> Any:
        """Dask runs a lost worker's task again elsewhere, if `anywhere` allows."""
        placement = {"workers": [on], "allow_other_workers": anywhere} if on else {}
        future = self._client.submit(function, *args, pure=False, **placement)
        while True:
            with contextlib.suppress(TimeoutError):
                return future.result(timeout=1)
            if on not in self._await_workers() and not anywhere:
                raise ConnectionError(f"{on} is gone")

    def _supply(self, worker: str) -> None:
        waited = self._locks[worker].locked()
        with self._locks[worker]:
            try:
                if not waited:
                    self._send_course(worker)
            except (OSError, KeyError):
                time.sleep(1)  # for the scheduler to notice a loss
                if worker in self._await_workers():
                    raise

    def _send_course(self, worker: str) -> None:
        self._vet(worker)
        paths = {digest: path for path, digest in self._parcel.files.items()}
        lacking = self._client.run(remote.lacking, set(paths), workers=[worker])[worker]
        for pieces in _batches((each, self._observer.path(paths[each])) for each in lacking):
            self._client.run(remote.receive, self._visit, pieces, workers=[worker])
        arguments = self._visit, self._parcel, self._threads
        if edited := self._call(remote.lay_out, *arguments, on=worker, anywhere=False):
            raise Failure(f"{edited} changed while it was being sent. Run the command again.")

    def _bring_home(self, job: Job, reply: remote.Reply, outcome: Outcome) -> Outcome:
        if found := differences(packages.versions(job.modules), reply.versions, shared_only=False):
            raise _refusal(reply.worker, found)
        dependencies = (
            None if outcome.trace.dependencies is None else dict(outcome.trace.dependencies)
        )
        for (kind, subject), answer in list((dependencies or {}).items()):
            if kind == "file" and subject.endswith(".py") and subject not in self._parcel.files:
                ours = self._observer.digests.of(self._observer.path(subject))
                if ours not in (None, answer):
                    raise _refusal(reply.worker, f"its copy of {subject} is not the one here")
            if dependencies and answer == reply.summaries.get(kind):
                dependencies[kind, subject] = self._ours[kind]
        root = Path(self._observer.root)
        for path, content in reply.written.items():
            if not Path(os.path.normpath(root / path)).is_relative_to(root):
                raise _refusal(reply.worker, f"it sent {path}, which is outside the course")
            if self._observer.digests.of(str(root / path)) != outcome.trace.written[path]:
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                write_whole(root / path, content)
        return replace(outcome, trace=replace(outcome.trace, dependencies=dependencies, digests={}))


def _refusal(worker: str, reason: str) -> Failure:
    return Failure(
        f"the worker at {worker} is refused: {reason}. Give it the same Python and packages "
        "as this machine and restart it, or take it out of the cluster."
    )


def _batches(files: Iterable[tuple[str, str]]) -> Iterator[list[tuple[str, bytes]]]:
    """Files as (digest, piece) pairs, in messages of a bounded size."""
    batch: list[tuple[str, bytes]] = []
    size = 0
    for digest, path in files:
        batch.append((digest, b""))
        with open(path, "rb") as file:
            while piece := file.read(PIECE_BYTES):
                batch.append((digest, piece))
                size += len(piece)
                if size >= PIECE_BYTES:
                    yield batch
                    batch, size = [], 0
    if batch:
        yield batch
