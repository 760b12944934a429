"""Collecting what a run depends on. Where it cannot be sure, the run is never reused."""

import contextlib
import functools
import itertools
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Concatenate, ParamSpec

from standarderror.generator.course.text import decode_anyway
from standarderror.generator.files import signature
from standarderror.generator.kernel.adapters.interpreter import watch_path_conversions
from standarderror.generator.kernel.tracking import system_calls
from standarderror.generator.kernel.tracking.clock import reads_the_clock
from standarderror.generator.kernel.tracking.guesses import Guesses
from standarderror.generator.kernel.tracking.record import Record
from standarderror.generator.kernel.tracking.relevance import (
    is_ignored,
    only_probes,
    string_literals,
    words,
)
from standarderror.generator.kernel.tracking.step_files import StepFiles
from standarderror.generator.model.dependency import Dependencies, Dependency
from standarderror.generator.run.child.sitecustomize import is_installed
from standarderror.generator.run.dependencies import Observer
from standarderror.generator.run.job import Study, Trace

P = ParamSpec("P")


def _unwatched(
    method: Callable[Concatenate["Tracker", P], None],
) -> Callable[Concatenate["Tracker", P], None]:
    """The tracker's own looks at the disk are not the lecture's."""

    @functools.wraps(method)
    def call(tracker: "Tracker", /, *args: P.args, **kwargs: P.kwargs) -> None:
        if tracker.watching:
            # An argument that is no path fails in the lecture's own call, with its own message.
            with tracker.paused(), contextlib.suppress(TypeError, ValueError, OSError):
                method(tracker, *args, **kwargs)

    return call


class Tracker:
    """The collector of what Python's hooks, native code and child processes say a run used."""

    def __init__(
        self, observer: Observer, children_log: str, parent: int, before_native: Callable[[], None]
    ) -> None:
        self.children_log, self._before_native = children_log, before_native
        self._record = Record(observer, os.path.dirname(children_log))
        self._step_files = StepFiles(self._record)
        self._observer, self._parent = observer, parent
        self._log = open(children_log, "a+b", buffering=0)  # noqa: SIM115
        self._unread_log = b""
        self._codes: list[str] = []
        self._guesses: Guesses | None = None
        self._native = self._started_process = self._stopped = False
        self._local = threading.local()
        self.ask(("file", observer.subject(os.path.abspath("matplotlibrc"))))
        self.searched("", sys.path)

    @property
    def watching(self) -> bool:
        return not self._stopped and not getattr(self._local, "paused", False)

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        was_paused, self._local.paused = getattr(self._local, "paused", False), True
        try:
            yield
        finally:
            self._local.paused = was_paused

    def stop(self) -> None:
        self._stopped = True

    @_unwatched
    def add_code(self, codes: list[str]) -> None:
        """Take note of steps that are about to run."""
        self._codes += codes
        if self._native:
            self._expect_native_code(string_literals(codes))

    @_unwatched
    def ask(self, question: Dependency) -> None:
        self._record.ask(question)

    @_unwatched
    def note(self, action: str, path: str) -> None:
        """Record what this process is about to do."""
        if action == "write" and self._native:
            self._read_log()  # native code may have read what is about to be replaced
        if self._guesses:
            self._guesses.used(action, path)
        self._step_files.used(action, path)
        self._record.note(action, path)

    @_unwatched
    def end_step(self, step: int) -> None:
        self._read_log()
        # Where native code cannot be watched, a step is taken to read the files that it names.
        for word in words(string_literals([self._codes[step]])) if self._guesses else ():
            self._step_files.used("read", word)
        self._step_files.end(step)

    @_unwatched
    def searched(self, module: str, folders: Iterable[str]) -> None:
        for folder in map(os.path.abspath, folders):
            if not is_installed(folder + os.sep):
                self._record.look("shadows", folder)
                if module and module not in sys.stdlib_module_names:
                    self._record.look("module", os.path.join(folder, module.rpartition(".")[2]))

    @_unwatched
    def loaded_native_code(self, *hints: Any) -> None:
        """Code that Python's hooks cannot see may now run, on the files that `hints` name."""
        self._expect_native_code(hints)

    @_unwatched
    def started_process(self, *command: Any) -> None:
        if not only_probes(command):
            self._started_process = True
            self._expect_native_code(command)
            self._record.ask(("environment", ""))
            if self._guesses:
                self._guesses.started_process(command)

    def written(self) -> list[str]:
        """The files written so far, in order."""
        with self.paused():
            self._read_log()
        return self._record.written

    def study_trace(self, produced: list[str], step: int) -> tuple[Dependencies, frozenset[str]]:
        """What a study that ends in `step` depends on, and the names of the files it `produced`.

        It also depends on those files, and on any that the lecture wrote and it may have read.
        """
        record = self._record
        with self.paused():
            dependencies = self._verified(self._codes[: step + 1])
            own = filter(record.matters, {*produced, *record.read_back} & record.own)
            for subject in record.subjects(own):
                dependencies["file", subject] = self._observer.observe(("file", subject))
            return dependencies, record.subjects(produced)

    def used_by_step(self) -> frozenset[str]:
        with self.paused():
            return self._step_files.so_far()

    def adopt(self, study: Study) -> bool:
        """Take on what a cached study used and wrote, unless any of it has changed."""
        record, observer, dependencies = self._record, self._observer, study.dependencies
        with self.paused():
            if any(observer.observe(ask) != answer for ask, answer in dependencies.items()):
                return False
            for subject in study.written:
                record.note("write", observer.path(subject))
            for subject in study.used:
                self._step_files.used("read", observer.path(subject))
            for kind, subject in dependencies:
                if kind == "file":
                    path = os.path.normpath(observer.path(subject))
                    record.look(kind, path)
                    if self._guesses:
                        self._guesses.used("read", path)
            record.dependencies = {**dependencies, **record.dependencies}
            return True

    def finish(self) -> Trace:
        self.stop()
        record, digests = self._record, self._observer.digests
        dependencies = self._verified(self._codes)
        written = {*record.written, *(self._guesses.written() if self._guesses else ())}
        written |= {path for path in record.updated if signature(path) != record.inputs.get(path)}
        found = {path: digests.of(path) for path in sorted(filter(record.in_course, written))}
        read = {*record.inputs, *map(os.path.realpath, filter(record.in_course, record.inputs))}
        connected = ("unseen", "the network") in dependencies
        return Trace(
            dependencies,
            {self._observer.subject(path): digest for path, digest in found.items() if digest},
            digests.of_large_files(),
            used=self._step_files.by_step,
            pure=not (written or self._started_process or connected),
            read=record.subjects(filter(record.in_course, read)),
            written_outside=frozenset(filter(record.matters, written - found.keys())),
        )

    def _verified(self, codes: list[str]) -> dict[Dependency, str]:
        self._read_log()
        record = self._record
        modules = [path for path, found in record.inputs.items() if found and path.endswith(".py")]
        modules = [path for path in modules if record.in_course(path) and os.path.isfile(path)]
        sources = [[decode_anyway(Path(path).read_bytes())] for path in modules]
        if any(map(reads_the_clock, [codes, *sources])):
            record.note("clock")
        # Unseen code may well write a file again as it was, which changes its signature.
        record.verify(by_signature=not self._guesses)
        return dict(record.dependencies)

    def _read_log(self) -> None:
        """Take in what native code and child processes have done since the last call."""
        *lines, self._unread_log = (self._unread_log + self._log.read()).split(b"\0")
        for line, following in itertools.zip_longest(lines, lines[1:], fillvalue=b""):
            with contextlib.suppress(ValueError, OSError):
                action, existed, path = os.fsdecode(line).split("\t", 2)
                # HDF5 tries a file for updating just before it replaces it, and reads nothing.
                replaced = following.startswith(b"write") and following.endswith(os.fsencode(path))
                if not (action == "update" and replaced):
                    self._step_files.used(action, path)
                    self._record.note(action, path, existed == "1")

    def _expect_native_code(self, hints: Iterable[Any]) -> None:
        if not self._native:
            self._before_native()
            self._native = True
            hints = [*hints, *string_literals(self._codes)]
            may_be_interrupted = any(map(system_calls.SETS_A_TIMER.search, self._codes))
            if may_be_interrupted or not system_calls.start(self._parent):
                self._guesses = Guesses(self._record)
                watch_path_conversions(self._converted_path)
        for word in words(hints):
            if word.isidentifier() and word.isupper():
                self._record.ask(("variable", word))
            if self._guesses:
                self._guesses.named(word)

    def _converted_path(self, path: Any, by: str) -> None:
        if not by.startswith("<") and not is_ignored(by):
            self.loaded_native_code(path)
            for word in words([path]):
                self._step_files.used("read", word)
