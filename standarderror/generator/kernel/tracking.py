"""Collecting the dependencies that a run depends on. Where it cannot see, it depends on more."""

import contextlib
import functools
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from importlib.util import source_from_cache
from typing import Any, Concatenate, ParamSpec

from standarderror.generator.files import Digests, Signature, changed_since, signature
from standarderror.generator.kernel.relevance import (
    is_ignored,
    only_probes,
    string_literals,
    words,
)
from standarderror.generator.run.child.sitecustomize import (
    is_installed,
    log_opened_files,
)
from standarderror.generator.run.dependencies import (
    UNSETTLED,
    Dependencies,
    Dependency,
    Kind,
    Observer,
)
from standarderror.generator.run.job import Job, Trace
from standarderror.generator.run.protocol import Order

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
    def __init__(self, order: Order, children_log: str) -> None:
        self.children_log = children_log
        self.dependencies: dict[Dependency, str] = {}
        # Absolute paths, in the order of writing.
        self.written: list[str] = []
        self._order = order
        self._observer = Observer(order.root, order.environment, Digests(order.job.digests))
        self._started = time.time_ns()
        self._own: set[str] = set()
        self._appended: set[str] = set()
        self._read_back: set[str] = set()
        # Files that count only because a string names them.
        self._guessed: set[str] = set()
        self._temporary: tuple[str, ...] = (os.path.dirname(children_log) + os.sep,)
        self._signatures: dict[str, Signature | None] = {}
        self._unseen_data: dict[str, Signature | None] | None = None
        self._local = threading.local()
        self._stopped = False
        self.looked("file", "matplotlibrc")
        self.searched("", sys.path)
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._continue_as_child)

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

    @_unwatched
    def ask(self, question: Dependency) -> None:
        self._ask(question)

    @_unwatched
    def looked(self, kind: Kind, path: Any) -> None:
        self._look(kind, _absolute(path))

    @_unwatched
    def scanned(self, folder: Any) -> None:
        for name in os.listdir(_absolute(folder)):
            self._look("status", os.path.join(_absolute(folder), name))

    @_unwatched
    def opened(self, name: Any, flags: int) -> None:
        path = _absolute(name)
        if path.endswith(".pyc") and "__pycache__" in path:
            path = source_from_cache(path)
        if not flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            self._guessed.discard(path)
            self._look("file", path)
        elif path in self._guessed:  # named in order to be written
            self.dependencies.pop(("file", self._observer.subject(path)), None)
            self._signatures.pop(path, None)
        if flags & (os.O_WRONLY | os.O_RDWR) and not is_ignored(path):
            self.written.append(path)
            (self._own if flags & (os.O_TRUNC | os.O_EXCL) else self._appended).add(path)

    @_unwatched
    def moved(self, source: Any, target: Any) -> None:
        self._look("file", _absolute(source))
        if not is_ignored(path := _absolute(target)):
            self.written.append(path)
            self._own.add(path)

    @_unwatched
    def made_temporary_folder(self, path: Any) -> None:
        self._temporary += (_absolute(path) + os.sep,)

    @_unwatched
    def searched(self, module: str, folders: Iterable[str]) -> None:
        for folder in map(_absolute, folders):
            if not is_installed(folder + os.sep):
                self._look("shadows", folder)
                if module and module not in sys.stdlib_module_names:
                    self._look("module", os.path.join(folder, module.rpartition(".")[2]))

    @_unwatched
    def lose_sight(self, *hints: Any) -> None:
        """Native code may now read any data file, and what the code or `hints` name."""
        self._lose_sight(hints)

    @_unwatched
    def started_process(self, *command: Any) -> None:
        if only_probes(command):
            return
        self._lose_sight(command)
        self._ask(("code", "."))
        self._ask(("environment", ""))

    @_unwatched
    def extend(self, job: Job) -> None:
        self._order = replace(self._order, job=job)
        if self._unseen_data is not None:
            self._lose_sight(string_literals(self._order.job))

    def holds(self, dependencies: Dependencies) -> bool:
        with self.paused():
            return all(
                self._observer.observe(ask) == answer for ask, answer in dependencies.items()
            )

    def adopt(self, dependencies: Dependencies, written: Iterable[str]) -> None:
        """Take on what a reused study looked at and wrote."""
        self.dependencies = {**dependencies, **self.dependencies}
        self._guessed -= {
            os.path.normpath(self._observer.path(subject)) for _, subject in dependencies
        }
        self.written += (os.path.normpath(self._observer.path(each)) for each in written)

    def subjects(self, paths: Iterable[str]) -> frozenset[str]:
        return frozenset(map(self._observer.subject, paths))

    def study_dependencies(self, produced: Iterable[str]) -> Dependencies:
        """The dependencies so far, with the files that a study wrote or could have been handed."""
        with self.paused():
            dependencies = self._verified_dependencies()
            for path in {*produced, *self._read_back} & self._own:
                question: Dependency = "file", self._observer.subject(path)
                dependencies[question] = self._observer.observe(question)
            return dependencies

    def finish(self) -> Trace:
        self._stopped = True
        if (before := self._unseen_data) is not None:
            files = self._observer.course_files("data")
            self.written += [path for path in files if signature(path) != before.get(path)]
        digests = self._observer.digests
        course = os.path.join(self._order.root, "")
        written = {
            self._observer.subject(path): found
            for path in sorted(set(self.written))
            if path.startswith(course) and not is_installed(path) and (found := digests.of(path))
        }
        pure = not self.written and ("code", ".") not in self.dependencies
        return Trace(self._verified_dependencies(), written, digests.of_large_files(), pure)

    def _verified_dependencies(self) -> dict[Dependency, str]:
        """Whatever changed while the code ran may have been seen in either state."""
        self._read_children_log()
        for question, answer in list(self.dependencies.items()):
            if answer != UNSETTLED and self._observer.observe(question) != answer:
                self.dependencies[question] = UNSETTLED
        # Unseen code may well write a file again as it was. Otherwise that is an edit, undone.
        if self._unseen_data is None:
            for path in self._signatures.keys() - set(self.written):
                if signature(path) != self._signatures[path]:
                    self._distrust(path)
        return dict(self.dependencies)

    def _distrust(self, path: str) -> None:
        self.dependencies["file", self._observer.subject(path)] = UNSETTLED

    def _ask(self, question: Dependency) -> None:
        if question not in self.dependencies:
            self.dependencies[question] = self._observer.observe(question)

    def _look(self, kind: Kind, path: str) -> None:
        if is_ignored(path) or (path + os.sep).startswith(self._temporary):
            return
        if kind == "presence" and self._order.root.startswith(os.path.join(path, "")):
            return  # the folders around the course are there wherever it is
        if path in self._own:
            if kind == "file":
                self._read_back.add(path)
            return
        question = kind, self._observer.subject(path)
        if kind == "file" and question not in self.dependencies:
            if path in self._appended:
                self._distrust(path)  # each run would read more
            self._signatures[path] = signature(path)
        self._ask(question)

    def _lose_sight(self, hints: Iterable[Any]) -> None:
        if self._unseen_data is None:
            files = self._observer.course_files("data")
            self._unseen_data = {path: signature(path) for path in files}
            self._ask(("data", "."))
            hints = [*hints, *string_literals(self._order.job)]
        for word in words(hints):
            if os.path.isfile(word):
                self._guess(os.path.abspath(word))
            elif word.isidentifier() and word.isupper():
                self._ask(("variable", word))

    def _guess(self, path: str) -> None:
        if path not in self._appended:
            if path not in self._signatures:
                self._guessed.add(path)
            self._look("file", path)

    def _read_children_log(self) -> None:
        with contextlib.suppress(FileNotFoundError), open(self.children_log, "rb") as log:
            for path in set(map(os.fsdecode, log.read().split(b"\0")[:-1])) - self._own:
                # A file whose whole folder is gone was a worker's scratch file.
                if path not in self._signatures and os.path.isdir(os.path.dirname(path)):
                    self._look("file", path)
                    if path in self._signatures and changed_since(path, self._started):
                        self._distrust(path)

    def _continue_as_child(self) -> None:
        if not self._stopped:
            self._stopped = True
            log_opened_files(self.children_log)


def _absolute(path: Any) -> str:
    return os.path.abspath(os.fsdecode(path))
