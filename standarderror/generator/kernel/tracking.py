"""Collecting what a run depends on. Where it cannot be sure, the run is never reused."""

import contextlib
import functools
import glob
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from importlib.util import source_from_cache
from pathlib import Path, PurePath
from typing import Any, Concatenate, ParamSpec

from standarderror.generator.files import Digests, Signature, changed_since, signature
from standarderror.generator.kernel import system_calls
from standarderror.generator.kernel.clock import reads_the_clock
from standarderror.generator.kernel.relevance import (
    is_ignored,
    may_move_with_course,
    only_probes,
    string_literals,
    words,
)
from standarderror.generator.model.dependency import (
    ABSENT,
    UNSETTLED,
    Dependencies,
    Dependency,
    Kind,
)
from standarderror.generator.run.child.sitecustomize import is_installed
from standarderror.generator.run.dependencies import Observer
from standarderror.generator.run.job import Job, Trace
from standarderror.generator.run.protocol import Order

P = ParamSpec("P")

# The question that each way of using a path raises. Writing raises none.
_QUESTIONS: dict[str, tuple[Kind, ...]] = {
    "read": ("file",),
    "update": ("file",),
    "run": ("file",),
    "look": ("presence",),
    "enter": ("presence",),
    "status": ("presence", "size", "permissions", "times"),
    "size": ("size",),
    "permissions": ("permissions",),
    "times": ("times",),
    "list": ("listing",),
    "list data": ("data listing",),
}
_UNSEEN = {"network": "the network", "clock": "the clock", "unseen": "a program's input"}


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
    """The record of what one lecture has read and written so far."""

    def __init__(self, order: Order, children_log: str, parent: int) -> None:
        self.children_log = children_log
        self.dependencies: dict[Dependency, str] = {}
        self._order, self._parent = order, parent
        self._observer = Observer(order.root, order.environment, Digests(order.job.digests))
        self._course = os.path.join(order.root, "")
        self._started = time.time_ns()
        self._log = open(children_log, "a+b", buffering=0)  # noqa: SIM115
        self._unread_log = b""
        # Paths are absolute. `_own` are the files whose whole content comes from this run.
        self._written: list[str] = []
        self._own: set[str] = set()
        self._appended: set[str] = set()
        self._updated: set[str] = set()
        self._read_back: set[str] = set()
        # The files that it read from elsewhere, as they were then.
        self._inputs: dict[str, Signature | None] = {}
        self._temporary: tuple[str, ...] = (os.path.dirname(children_log) + os.sep,)
        self._native = self._started_process = False
        # Where system calls cannot be watched: the data files when native code was first loaded,
        # and the files that count only because a string names them.
        self._data_before: dict[str, Signature | None] | None = None
        self._guessed: set[str] = set()
        self._local = threading.local()
        self._stopped = False
        self.ask(("file", self._observer.subject(os.path.abspath("matplotlibrc"))))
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
    def ask(self, question: Dependency) -> None:
        self._ask(question)

    @_unwatched
    def note(self, action: str, path: str) -> None:
        """Record what this process is about to do."""
        if action == "write" and self._native:
            self._read_log()  # native code may have read what is about to be replaced
        self._note(action, path)

    @_unwatched
    def searched(self, module: str, folders: Iterable[str]) -> None:
        for folder in map(os.path.abspath, folders):
            if not is_installed(folder + os.sep):
                self._look("shadows", folder)
                if module and module not in sys.stdlib_module_names:
                    self._look("module", os.path.join(folder, module.rpartition(".")[2]))

    @_unwatched
    def loaded_native_code(self, *hints: Any) -> None:
        """Code that Python's hooks cannot see may now run, on the files that `hints` name."""
        self._expect_native_code(hints)

    @_unwatched
    def started_process(self, *command: Any) -> None:
        if only_probes(command):
            return
        self._started_process = True
        self._expect_native_code(command)
        self._ask(("environment", ""))
        if self._data_before is not None:
            self._ask(("code", "."))
            # A fork has no command. Any other program than Python may read anything.
            if next(words(command), sys.executable) != sys.executable:
                self._note("unseen", "")

    @_unwatched
    def extend(self, job: Job) -> None:
        self._order = replace(self._order, job=job)
        if self._native:
            self._expect_native_code(string_literals(self._codes()))

    def holds(self, dependencies: Dependencies) -> bool:
        with self.paused():
            return all(
                self._observer.observe(ask) == answer for ask, answer in dependencies.items()
            )

    def adopt(self, dependencies: Dependencies, written: Iterable[str]) -> None:
        """Take on what a reused study looked at and wrote."""
        self.dependencies = {**dependencies, **self.dependencies}
        produced = [os.path.normpath(self._observer.path(each)) for each in written]
        self._written += produced
        self._own.update(produced)
        with self.paused():
            for kind, subject in dependencies:
                path = os.path.normpath(self._observer.path(subject))
                if kind == "file" and path not in self._own:
                    self._guessed.discard(path)
                    self._inputs.setdefault(path, signature(path))

    def written(self) -> list[str]:
        """The files written so far, in order."""
        with self.paused():
            self._read_log()
        return self._written

    def subjects(self, paths: Iterable[str]) -> frozenset[str]:
        return frozenset(map(self._observer.subject, paths))

    def study_dependencies(self, produced: Iterable[str], step: int) -> Dependencies:
        """The dependencies so far, with the files that a study wrote or could have been handed."""
        with self.paused():
            dependencies = self._verified_dependencies(self._codes()[: step + 1])
            for path in {*produced, *self._read_back} & self._own:
                if not path.startswith(self._temporary):
                    question: Dependency = "file", self._observer.subject(path)
                    dependencies[question] = self._observer.observe(question)
            return dependencies

    def finish(self) -> Trace:
        self.stop()
        dependencies = self._verified_dependencies(self._codes())
        if (before := self._data_before) is not None:
            files = self._observer.course_files("data")
            self._written += [path for path in files if signature(path) != before.get(path)]
        self._written += [path for path in self._updated if signature(path) != self._inputs[path]]
        digests = self._observer.digests
        written = {
            self._observer.subject(path): found
            for path in sorted(filter(self._in_course, set(self._written)))
            if (found := digests.of(path))
        }
        read = {*self._inputs, *map(os.path.realpath, filter(self._in_course, self._inputs))}
        return Trace(
            dependencies,
            written,
            digests.of_large_files(),
            pure=not self._written and not self._started_process and not _is_unseen(dependencies),
            read=self.subjects(filter(self._in_course, read)),
        )

    def _in_course(self, path: str) -> bool:
        return path.startswith(self._course) and not is_installed(path)

    def _codes(self) -> list[str]:
        return [each.code for each in self._order.job.instructions]

    def _verified_dependencies(self, codes: list[str]) -> dict[Dependency, str]:
        """Whatever changed while the code ran may have been seen in either state."""
        self._read_log()
        modules = [path for path in self._inputs if path.endswith(".py") and self._in_course(path)]
        sources = [[Path(each).read_text("latin-1")] for each in filter(os.path.isfile, modules)]
        if any(map(reads_the_clock, [codes, *sources])):
            self._note("clock", "")
        for question, answer in list(self.dependencies.items()):
            if answer != UNSETTLED and self._observer.observe(question) != answer:
                self.dependencies[question] = UNSETTLED
        # Unseen code may well write a file again as it was. Otherwise that is an edit, undone.
        if self._data_before is None:
            for path in self._inputs.keys() - {*self._written, *self._updated}:
                if signature(path) != self._inputs[path]:
                    self._distrust(path)
        return dict(self.dependencies)

    def _note(self, action: str, name: str, existed: bool | None = None) -> None:
        """`existed` is given for what is read from the log, and so happened a while ago."""
        if action in _UNSEEN:
            self.dependencies["unseen", _UNSEEN[action]] = UNSETTLED
            return
        path = self._absolute(name)
        if path.endswith(".pyc") and "__pycache__" in path:
            path = source_from_cache(path)
        if action == "scratch":
            self._temporary += (path + os.sep,)
        if is_ignored(path):
            return
        if action == "run" and os.path.basename(path) == "date":
            self._note("clock", "")
        if action == "enter":  # from now on, paths are known only with these links resolved
            for link in filter(os.path.islink, PurePath(path).parents):
                self._look("presence", str(link))
        if action == "times" and path in self._own:
            self._note("clock", "")
        if action == "status" and os.path.isdir(path) and not self._is_data_folder(path):
            action = "look"
        if action in ("write", "append") and path in self._guessed:  # named in order to be written
            self.dependencies.pop(("file", self._observer.subject(path)), None)
            self._inputs.pop(path, None)
        self._guessed.discard(path)
        for kind in _QUESTIONS.get(action, ()):
            if self._look(kind, path, existed) and not (path + os.sep).startswith(self._course):
                relative = not os.path.isabs(name) or os.pardir in name
                if relative or may_move_with_course(path, self._order.root):
                    self._ask(("location", ""))
        if action == "write" or (action == "update" and existed is False):
            self._written.append(path)
            self._own.add(path)
        elif action == "append":
            self._written.append(path)
            self._appended.add(path)
        elif action == "update" and path in self._inputs:
            self._updated.add(path)  # SQLite opens a database like this only to read it
            if existed and changed_since(path, self._started):
                self._written.append(path)

    def _is_data_folder(self, path: str) -> bool:
        """Whether a folder's time may matter. Every shell looks at the one that it starts in."""
        return path.startswith(self._course) and path != os.getcwd()

    def _absolute(self, name: str) -> str:
        """As `abspath`, but `link/..` leads where the system takes it."""
        before, *after = name.rsplit(os.sep + os.pardir, 1)
        if after and after[0][:1] in ("", os.sep):
            folder = self._absolute(before or os.sep)
            if os.path.islink(folder):
                self._look("presence", folder)
                folder = os.path.realpath(folder)
            name = os.path.dirname(folder) + after[0]
        return os.path.abspath(name)

    def _look(self, kind: Kind, path: str, existed: bool | None = None) -> bool:
        """Depend on something about a path. False if that is nothing new."""
        if is_ignored(path) or (path + os.sep).startswith(self._temporary):
            return False
        if kind in ("presence", "permissions") and self._course.startswith(os.path.join(path, "")):
            return False  # the folders around the course are there wherever it is
        if path in self._own:
            if kind == "file":
                self._read_back.add(path)
            return False
        question = kind, self._observer.subject(path)
        if question in self.dependencies:
            return False
        if existed is False and kind in ("file", "presence"):
            self.dependencies[question] = ABSENT
        if kind == "file":
            self._inputs[path] = signature(path)
            stale = existed and (changed_since(path, self._started) or not os.path.lexists(path))
            if stale or path in self._appended:  # if appended to, each run would read more
                self._distrust(path)
        self._ask(question)
        return True

    def _ask(self, question: Dependency) -> None:
        if question not in self.dependencies:
            self.dependencies[question] = self._observer.observe(question)

    def _distrust(self, path: str) -> None:
        self.dependencies["file", self._observer.subject(path)] = UNSETTLED

    def _read_log(self) -> None:
        """Take in what native code and child processes have done since the last call."""
        *records, self._unread_log = (self._unread_log + self._log.read()).split(b"\0")
        for record in records:
            action, existed, path = os.fsdecode(record).split("\t", 2)
            with contextlib.suppress(ValueError, OSError):
                self._note(action, path, existed == "1")

    def _expect_native_code(self, hints: Iterable[Any]) -> None:
        if not self._native:
            self._native = True
            hints = [*hints, *string_literals(self._codes())]
            if not system_calls.start(self._parent):
                self._start_guessing()
        for word in words(hints):
            if word.isidentifier() and word.isupper():
                self._ask(("variable", word))
            if self._data_before is not None:
                self._guess(word)

    def _start_guessing(self) -> None:
        """Depend on all the course's data, and on each path that is handed to a library."""
        self._data_before = {each: signature(each) for each in self._observer.course_files("data")}
        self._ask(("data", "."))

        def watched(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
            def call(path: Any) -> Any:
                result, caller = function(path), sys._getframe(1).f_code.co_filename
                if not caller.startswith("<") and not is_ignored(caller):
                    self.loaded_native_code(result)
                return result

            return call

        # polars, pyarrow and h5py pass each path through one of these before they open it.
        for owner, name in (
            (os, "fspath"),
            (os.path, "expanduser"),
            (PurePath, "__str__"),
            (PurePath, "__fspath__"),
        ):
            setattr(owner, name, watched(getattr(owner, name)))

    def _guess(self, word: str) -> None:
        if "://" in word:
            self._note("network", "")
        elif os.path.isfile(word):
            if (path := self._absolute(word)) not in {*self._appended, *self._inputs}:
                self._note("read", word)
                self._guessed.add(path)
        elif word.strip("/\\.*") and len(word) < 500:
            # A folder or pattern that reaches beyond the course's data may stand for any file.
            for found in glob.iglob(word if os.sep in word or os.path.isdir(word) else ""):
                path = self._absolute(found)
                hidden = os.sep + "." in path[len(self._order.root) :]
                inside = (path + os.sep).startswith(self._course)
                if not is_ignored(path) and (hidden or not inside):
                    self._note("unseen", "")
                    return


def _is_unseen(dependencies: Dependencies) -> bool:
    return any(kind == "unseen" for kind, _ in dependencies)
