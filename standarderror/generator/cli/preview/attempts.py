"""Runs that outlive one save: left to go on, kept when done, or cancelled once outdated."""

import os
import time
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path

from standarderror.generator.build.driver import Driver
from standarderror.generator.build.run_cache import CachedRun
from standarderror.generator.build.runner import Runner
from standarderror.generator.build.store import Store
from standarderror.generator.build.validity import Validity
from standarderror.generator.cli.preview.head_start import HeadStartWorkers
from standarderror.generator.course.names import is_markdown_or_pins
from standarderror.generator.files import changed_since
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.run.instructions import instructions_of
from standarderror.generator.run.job import Instruction, Outcome


@dataclass
class _Attempt:
    """One run of one lecture, finished or not."""

    instructions: tuple[Instruction, ...]
    future: Future[Outcome]
    # Whether the attempt before it was already out of date when it ended.
    is_retry: bool
    # When its outcome was first used.
    taken_ns: int | None = None
    # The course's files that were saved before then, by their paths in the course.
    saved: set[str] = field(default_factory=set)


class Attempts:
    """The preview's runs and its warm workers, for one interpreter and one set of settings."""

    def __init__(self, driver: Driver) -> None:
        course = driver.course
        self.context = driver.validity.context
        self.workers = HeadStartWorkers(str(course.root), course.settings.threads)
        self._root, self._settings = str(course.root), course.settings
        self._runner = Runner(course, driver.validity, driver.progress, driver.flags, self.workers)
        self._attempts: dict[str, _Attempt] = {}
        self._spoiled: defaultdict[str, set[str]] = defaultdict(set)

    @property
    def running(self) -> list[str]:
        return sorted(path for path, each in self._attempts.items() if each.taken_ns is None)

    def any_finished(self) -> bool:
        return any(self._attempts[path].future.done() for path in self.running)

    def start(self, lecture: Lecture, validity: Validity) -> Future[Outcome]:
        """The lecture's last attempt if it is still of use, and else a new one."""
        path, instructions = lecture.source.path, instructions_of(lecture, self._settings)
        attempt = self._attempts.get(path)
        if attempt is None or not _is_of_use(attempt, lecture, instructions, validity):
            is_retry = bool(attempt and attempt.future.done() and attempt.taken_ns is None)
            self.drop(path)
            future = self._runner.start(lecture, validity)
            attempt = self._attempts[path] = _Attempt(instructions, future, is_retry)
        if not attempt.future.done():
            return Future()  # should it finish during this pass, the next one takes it
        self._spoiled.pop(path, None)
        attempt.taken_ns = attempt.taken_ns or time.time_ns()
        return attempt.future

    def saved(self, paths: Collection[str]) -> None:
        """Drop the runs that these saves may outdate and whose dependencies cannot tell."""
        inputs = [path for path in paths if not is_markdown_or_pins(path)]
        inputs = [path for path in inputs if not path.startswith(self._in_course("templates/"))]
        by_lectures = {
            file
            for attempt in self._attempts.values()
            if attempt.future.done()
            for file in self._written_by(attempt.future.result())
        }
        by_author = set(inputs) - by_lectures
        inside = {
            Path(file).relative_to(self._root).as_posix()
            for file in by_author
            if file.startswith(self._in_course("")) and os.path.isfile(file)
        }
        if any(map(os.path.isfile, inputs)):
            self.workers.discard()
        for path, attempt in list(self._attempts.items()):
            if attempt.taken_ns is None:
                # Restart only for code and settings: another file may be this run's own output.
                outdated = any(file.endswith((".py", "pyproject.toml")) for file in by_author)
                outdated = outdated or self._spoils(path, by_author)
                attempt.is_retry &= not inside
                attempt.saved |= inside
            else:
                files = self._concerning(attempt.future.result(), by_author)
                outdated = any(changed_since(file, attempt.taken_ns) for file in files)
                outdated |= any(file.endswith(".py") for file in files)
            if outdated:
                self.drop(path)

    def drop(self, path: str) -> None:
        self._runner.cancel(path)
        self._attempts.pop(path, None)

    def close(self) -> None:
        self._runner.close()
        self.workers.close()

    def _concerning(self, outcome: Outcome, files: set[str]) -> set[str]:
        """Those of `files` worth a new run. One that acts on the world repeats only for cause."""
        used = outcome.trace.dependencies
        if outcome.trace.pure or used is None or ("unseen", "an untracked file") in used:
            return files
        return files & {os.path.normpath(self._in_course(subject)) for _, subject in used}

    def _spoils(self, path: str, files: set[str]) -> bool:
        """Whether the last run read one of `files`, and did not itself write it.

        Each file counts only once, as the present run may be the one that keeps writing it.
        """
        entry = Store(Path(self._root)).get("runs", path) if files else None
        if entry is None:
            return False
        dependencies = entry.outcome.trace.dependencies or ()
        read = {self._in_course(subject) for kind, subject in dependencies if kind == "file"}
        spoiled = (files & read) - self._spoiled[path] - self._written_by(entry.outcome)
        self._spoiled[path] |= spoiled
        return bool(spoiled)

    def _written_by(self, outcome: Outcome) -> set[str]:
        return {*map(self._in_course, outcome.trace.written), *outcome.trace.written_outside}

    def _in_course(self, path: str) -> str:
        return os.path.join(self._root, path.replace("/", os.sep))


def _is_of_use(
    attempt: _Attempt, lecture: Lecture, now: tuple[Instruction, ...], validity: Validity
) -> bool:
    limits = [[each.timeout for each in run] for run in (attempt.instructions, now)]
    if attempt.instructions != now or limits[0] != limits[1]:
        return False
    if not attempt.future.done():
        return True
    entry = CachedRun(validity.identity, attempt.instructions, attempt.future.result())
    trace = entry.outcome.trace
    # A run that acts on the world may have changed its own inputs, and must not act twice for that.
    is_own_doing = not trace.pure and attempt.saved <= trace.written.keys()
    return validity.suits_a_preview(entry, lecture, now, is_retry=attempt.is_retry or is_own_doing)
