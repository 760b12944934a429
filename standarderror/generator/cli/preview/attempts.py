"""Runs that outlive one save: left to go on, kept when done, or cancelled once outdated."""

import os
import time
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import Future
from dataclasses import dataclass, replace
from pathlib import Path

from standarderror.generator.build.pipeline import Pipeline
from standarderror.generator.build.run_cache import Entry, moved, reason_to_run
from standarderror.generator.build.runner import Runner
from standarderror.generator.build.store import Store
from standarderror.generator.cli.preview.head_start import HeadStartWorkers
from standarderror.generator.course.names import is_markdown_or_pins
from standarderror.generator.files import changed_since
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.run.dependencies import UNSETTLED
from standarderror.generator.run.instructions import instructions_of
from standarderror.generator.run.job import Instruction, Outcome, Trace


@dataclass
class _Attempt:
    instructions: tuple[Instruction, ...]
    future: Future[Outcome]
    # The run before it was outdated as soon as it ended.
    is_retry: bool
    # When its outcome was first used.
    taken_ns: int | None = None


class Attempts:
    """Holds the warm workers. Good while the interpreter and the settings are unchanged."""

    def __init__(self, pipeline: Pipeline) -> None:
        course = pipeline.course
        self.context = pipeline.context
        self.workers = HeadStartWorkers(str(course.root), course.settings.threads)
        self._root = str(course.root)
        self._runner = Runner(
            course,
            pipeline.identity,
            pipeline.digests,
            lambda: self.workers,
            pipeline.options.jobs,
            pipeline.progress,
        )
        self._attempts: dict[str, _Attempt] = {}
        self._spoiled: defaultdict[str, set[str]] = defaultdict(set)

    @property
    def running(self) -> list[str]:
        return sorted(path for path, each in self._attempts.items() if each.taken_ns is None)

    def any_finished(self) -> bool:
        return any(self._attempts[path].future.done() for path in self.running)

    def outcome(self, lecture: Lecture, pipeline: Pipeline) -> Outcome | None:
        """None while the lecture is running."""
        path = lecture.source.path
        instructions = instructions_of(lecture, pipeline.course.settings)
        attempt = self._attempts.get(path)
        if attempt is None or self._outdated(attempt, lecture, instructions, pipeline):
            is_retry = bool(attempt and attempt.future.done() and attempt.taken_ns is None)
            self.drop(path)
            future = self._runner.start(lecture, pipeline.observer)
            attempt = self._attempts[path] = _Attempt(instructions, future, is_retry)
        if not attempt.future.done():
            return None
        self._spoiled.pop(path, None)
        attempt.taken_ns = attempt.taken_ns or time.time_ns()
        return attempt.future.result()

    def saved(self, paths: Collection[str]) -> None:
        """Drop what these saves may outdate, and no dependencies can vouch for."""
        inputs = [path for path in paths if not is_markdown_or_pins(path)]
        inputs = [path for path in inputs if not path.startswith(self._in_course("templates/"))]
        by_lectures = {
            self._in_course(file)
            for attempt in self._attempts.values()
            if attempt.future.done()
            for file in attempt.future.result().trace.written
        }
        by_author = set(inputs) - by_lectures
        if any(map(os.path.isfile, inputs)):
            self.workers.discard()
        for path, attempt in list(self._attempts.items()):
            if attempt.taken_ns is None:
                # Any other file may be the run's own output, which shows when it is done.
                outdated = any(file.endswith((".py", "pyproject.toml")) for file in by_author)
                outdated = outdated or self._spoils(path, by_author)
                inside = (file for file in by_author if file.startswith(self._in_course("")))
                attempt.is_retry &= not any(map(os.path.isfile, inside))
            else:
                outdated = any(changed_since(file, attempt.taken_ns) for file in by_author)
                outdated |= any(file.endswith(".py") for file in by_author)
            if outdated:
                self.drop(path)

    def drop(self, path: str) -> None:
        self._runner.cancel(path)
        self._attempts.pop(path, None)

    def close(self) -> None:
        self._runner.close()
        self.workers.close()

    def _spoils(self, path: str, files: set[str]) -> bool:
        """Whether the last run read one of `files`. Each counts once: this run may write it."""
        entry = Store(Path(self._root)).get("runs", path) if files else None
        dependencies = (entry and entry.outcome.trace.dependencies) or ()
        read = {self._in_course(subject) for kind, subject in dependencies if kind == "file"}
        spoiled = (files & read) - self._spoiled[path]
        self._spoiled[path] |= spoiled
        return bool(spoiled)

    def _outdated(
        self,
        attempt: _Attempt,
        lecture: Lecture,
        instructions: tuple[Instruction, ...],
        pipeline: Pipeline,
    ) -> bool:
        limits = [[each.timeout for each in run] for run in (attempt.instructions, instructions)]
        if attempt.instructions != instructions or limits[0] != limits[1]:
            return True
        if not attempt.future.done():
            return False
        outcome = attempt.future.result()
        if outcome.failures and moved(attempt.instructions, instructions):
            return True
        # A run that changes its own inputs is never valid, and must not run for ever.
        written = outcome.trace.written
        dependencies = {
            (kind, subject): answer
            for (kind, subject), answer in (outcome.trace.dependencies or {}).items()
            if subject not in written
            and not (written and kind in ("data", "listing"))
            and not (attempt.is_retry and answer == UNSETTLED)
        }
        settled = replace(outcome, failures=(), seconds={}, trace=Trace(dependencies))
        entry = Entry(pipeline.identity, attempt.instructions, settled)
        return bool(
            reason_to_run(entry, lecture, instructions, pipeline.identity, pipeline.observer)
        )

    def _in_course(self, path: str) -> str:
        return os.path.join(self._root, path.replace("/", os.sep))
