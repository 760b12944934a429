"""What runs inside a Dask worker. Lecture code does not: it gets a process of its own here too.

A worker keeps file contents by digest between commands. For each command (a visit) it lays out
a fresh copy of the course from them.
"""

import contextlib
import os
import shutil
import threading
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from distributed import get_worker

from standarderror.generator.files import Digests
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.run import packages
from standarderror.generator.run.cluster.parcel import Parcel, summaries
from standarderror.generator.run.dependencies import Observer
from standarderror.generator.run.job import Job, Outcome
from standarderror.generator.run.workers import LocalWorkers

# A command that was killed never cleans up, so its copy is removed after this long.
IDLE_SECONDS = 120
UNUSED_CONTENT_SECONDS = 7 * 24 * 3600


class Reply(Frozen):
    """A worker's answer to a job. With no `outcome`, it has no copy of the course yet.

    `summaries` are the dependencies "data" and "code" of its copy, as it was laid out.
    """

    worker: str
    outcome: Outcome | None = None
    written: Mapping[str, bytes] = field(default_factory=dict)
    versions: Mapping[str, str] = field(default_factory=dict)
    summaries: Mapping[str, str] = field(default_factory=dict)


@dataclass
class _Visit:
    """One command's copy of the course on this worker."""

    root: Path
    workers: LocalWorkers
    summaries: Mapping[str, str]
    last_used: float


_visits: dict[str, _Visit] = {}


def lacking(digests: Collection[str], dask_worker: Any) -> list[str]:
    contents = _contents(dask_worker)
    for file in contents.iterdir():
        with contextlib.suppress(FileNotFoundError):
            if file.name in digests:
                file.touch()
            elif time.time() - file.stat().st_mtime > UNUSED_CONTENT_SECONDS:
                file.unlink()
    return [each for each in digests if not (contents / each).exists()]


def receive(visit: str, pieces: list[tuple[str, bytes]], dask_worker: Any) -> None:
    for digest, piece in pieces:
        with open(_contents(dask_worker) / f"{digest}.{visit}", "ab") as partial:
            partial.write(piece)


def lay_out(visit: str, parcel: Parcel, threads: int) -> str | None:
    """Gives the path of a file that changed on its way, if there is one."""
    contents = _contents(get_worker())
    root = Path(os.path.realpath(contents.parent / visit))
    digests = Digests()
    for folder in parcel.folders:
        (root / folder).mkdir(parents=True, exist_ok=True)
    for path, digest in parcel.files.items():
        if (partial := contents / f"{digest}.{visit}").exists():
            if digests.of(str(partial)) != digest:
                return path
            partial.replace(contents / digest)
        shutil.copyfile(contents / digest, root / path)
        if path in parcel.executable:
            (root / path).chmod(0o755)
    found = summaries(Observer(str(root), {}, digests))
    _visits[visit] = _Visit(root, LocalWorkers(str(root), threads), found, time.monotonic())
    _leave_when_idle(visit)
    return None


def run(visit: str, job: Job) -> Reply:
    worker = get_worker()
    if (place := _visits.get(visit)) is None:
        return Reply(worker.address)
    task = worker.state.tasks[worker.get_current_task()]

    def keep_alive(_: int = 0) -> None:
        place.last_used = time.monotonic()

    keep_alive()
    outcome = place.workers.run(job, lambda: task.state == "cancelled", keep_alive)
    written = {}
    for path in outcome.trace.written:
        with contextlib.suppress(FileNotFoundError):  # another lecture's scratch file
            written[path] = (place.root / path).read_bytes()
    return Reply(worker.address, outcome, written, packages.versions(job.modules), place.summaries)


def leave(visit: str) -> None:
    if place := _visits.pop(visit, None):
        place.workers.close()
        shutil.rmtree(place.root, ignore_errors=True)


def _leave_when_idle(visit: str) -> None:
    if (place := _visits.get(visit)) and time.monotonic() - place.last_used < IDLE_SECONDS:
        timer = threading.Timer(IDLE_SECONDS, _leave_when_idle, [visit])
        timer.daemon = True
        timer.start()
    else:
        leave(visit)


def _contents(worker: Any) -> Path:
    folder = Path(worker.local_directory, "standarderror", "contents")
    folder.mkdir(parents=True, exist_ok=True)
    return folder
