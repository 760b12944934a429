"""Turning uses of files, such as "read" and "write", into dependencies."""

import os
import time
from collections.abc import Iterable
from importlib.util import source_from_cache
from pathlib import PurePath

from standarderror.generator.files import Signature, changed_since, signature
from standarderror.generator.kernel.tracking.relevance import is_ignored, may_move_with_course
from standarderror.generator.model.dependency import ABSENT, UNSETTLED, Dependency, Kind
from standarderror.generator.run.child.sitecustomize import is_installed
from standarderror.generator.run.dependencies import Observer

# What each use of a path makes the run depend on. "write" and "append" add nothing.
_QUESTIONS: dict[str, tuple[Kind, ...]] = {
    **dict.fromkeys(("read", "update", "run"), ("file",)),
    **dict.fromkeys(("look", "enter"), ("presence",)),
    "status": ("presence", "size", "permissions", "times"),
    "size": ("size",),
    "permissions": ("permissions",),
    "times": ("times",),
    "list": ("listing",),
    "list data": ("data listing",),
}
_UNSEEN = {"network": "the network", "clock": "the clock", "unseen": "an untracked file"}


class Record:
    """What one run has used so far. Its paths are absolute."""

    def __init__(self, observer: Observer, scratch: str) -> None:
        self.observer = observer
        self.dependencies: dict[Dependency, str] = {}
        # The files that it read before writing them, as they were then.
        self.inputs: dict[str, Signature | None] = {}
        self.written: list[str] = []
        # The files whose whole content comes from this run, and those of them that it then read.
        self.own: set[str] = set()
        self.read_back: set[str] = set()
        # Opened for both reading and writing, as SQLite opens a database even for a query.
        self.updated: set[str] = set()
        self.appended: set[str] = set()
        self._course = os.path.join(observer.root, "")
        self._temporary: tuple[str, ...] = (scratch + os.sep,)
        self._started = time.time_ns()

    def in_course(self, path: str) -> bool:
        return (path + os.sep).startswith(self._course) and not is_installed(path)

    def matters(self, path: str) -> bool:
        return not is_ignored(path) and not (path + os.sep).startswith(self._temporary)

    def subjects(self, paths: Iterable[str]) -> frozenset[str]:
        return frozenset(map(self.observer.subject, paths))

    def ask(self, question: Dependency) -> None:
        if question not in self.dependencies:
            self.dependencies[question] = self.observer.observe(question)

    def note(self, action: str, name: str = "", existed: bool | None = None) -> None:
        """Record one use. If it lies in the past, `existed` says whether the path did then."""
        if action in _UNSEEN:
            self.dependencies["unseen", _UNSEEN[action]] = UNSETTLED
            return
        path = self.absolute(name)
        if path.endswith(".pyc") and "__pycache__" in path:
            path = source_from_cache(path)
        if is_ignored(path):
            return
        match action:
            case "scratch":
                self._temporary += (path + os.sep,)
            case "enter":  # after a chdir, paths are known only with these links resolved
                for link in filter(os.path.islink, PurePath(path).parents):
                    self.look("presence", str(link))
            case "run" if os.path.basename(path) == "date":
                self.note("clock")
            case "times" if path in self.own and self.matters(path):
                self.note("clock")
            case "status" if not existed:
                action = "look"
            # A shell asks about the folder that it starts in, whose time changes with every save.
            case "status" if os.path.isdir(path) and (
                path == os.getcwd() or not self.in_course(path)
            ):
                action = "look"
        new = [self.look(kind, path, existed) for kind in _QUESTIONS.get(action, ())]
        if any(new) and not self.in_course(path):
            relative = not os.path.isabs(name) or os.pardir in name
            if not is_installed(path) and may_move_with_course(path, self._course, relative):
                self.ask(("location", ""))
        if action == "write" or (action == "update" and existed is False):
            self.written.append(path)
            self.own.add(path)
        elif action == "append":
            self.written.append(path)
            self.appended.add(path)
        elif action == "update" and path in self.inputs:
            self.updated.add(path)
            if existed and changed_since(path, self._started):
                self.written.append(path)

    def absolute(self, name: str) -> str:
        """As `abspath`, but `link/..` leads where the system takes it."""
        before, *after = name.rsplit(os.sep + os.pardir, 1)
        if after and after[0][:1] in ("", os.sep):
            folder = self.absolute(before or os.sep)
            if os.path.islink(folder):
                self.look("presence", folder)
                folder = os.path.realpath(folder)
            name = os.path.dirname(folder) + after[0]
        return os.path.abspath(name)

    def look(self, kind: Kind, path: str, existed: bool | None = None) -> bool:
        """Depend on something about a path. False if that is nothing new."""
        if not self.matters(path):
            return False
        if kind in ("presence", "permissions") and self._course.startswith(os.path.join(path, "")):
            return False  # the folders around the course are there wherever it is
        if path in self.own:
            if kind == "file":
                self.read_back.add(path)
            return False
        question = kind, self.observer.subject(path)
        if question in self.dependencies:
            return False
        if existed is False and kind in ("file", "presence"):
            self.dependencies[question] = ABSENT
        if kind == "file":
            self.inputs[path] = signature(path)
            stale = existed and (changed_since(path, self._started) or not os.path.lexists(path))
            if stale or path in self.appended:  # if appended to, each run would read more
                self.dependencies[question] = UNSETTLED
        self.ask(question)
        return True

    def verify(self, *, by_signature: bool) -> None:
        """Distrust whatever changed while the code ran, which may have seen either state.

        Signatures also show an edit that was undone.
        """
        for question, answer in list(self.dependencies.items()):
            if answer != UNSETTLED and self.observer.observe(question) != answer:
                self.dependencies[question] = UNSETTLED
        for path in self.inputs.keys() - {*self.written, *self.updated} if by_signature else ():
            if signature(path) != self.inputs[path]:
                self.dependencies["file", self.observer.subject(path)] = UNSETTLED
