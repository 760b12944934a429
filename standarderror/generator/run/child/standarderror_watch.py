"""Reporting what Python code does to files and the network.

A lecture's process and every Python that it starts load this, so it uses the standard library
only. Audit events tell most of it. `os.stat` and its like raise none, and are wrapped.
"""

from __future__ import annotations

import functools
import os
import sys

TYPE_CHECKING = False  # `typing` is slow to import in each child
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # Takes an action, such as "read" or "list", and the path that it is done to.
    Report = Callable[[str, str], None]

# These list and time every folder on the module path. Imports are tracked by narrower questions.
_IMPORTERS = ("importlib", "_frozen_importlib", "zipimport")
# These use a file's status only to copy it, or to keep a cache of their own fresh.
_INDIFFERENT = (*_IMPORTERS, "linecache", "shutil", "zipfile", "tarfile", "standarderror.generator")
# These read a mode only to tell files from folders.
_PATH_MODULES = ("genericpath", "posixpath", "ntpath", "pathlib", "glob", "os")
_FIELDS = {
    "size": ("st_size", "st_blocks"),
    "permissions": ("st_mode", "st_nlink", "st_uid", "st_gid"),
    "times": ("st_mtime", "st_mtime_ns", "st_ctime", "st_ctime_ns", "st_birthtime"),
    "clock": ("st_atime", "st_atime_ns"),
}
# The same, for a status that is used as a tuple.
_ITEMS = ("permissions", "", "", *["permissions"] * 3, "size", "clock", "times", "times")
_stat, _lstat, _scandir = os.stat, os.lstat, os.scandir


def action_of_open(flags: int) -> str:
    if flags & (os.O_TRUNC | os.O_EXCL):
        return "write"
    return "append" if flags & os.O_WRONLY else "update" if flags & os.O_RDWR else "read"


def log_to(log: str) -> Report:
    """A report that is appended to a file, for the lecture's process to read."""
    descriptor = os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    logged = set()

    def report(action: str, path: str) -> None:
        try:
            path = path if os.path.isabs(path) else os.path.join(os.getcwd(), path)
            if (action, path) not in logged:
                logged.add((action, path))
                os.write(descriptor, os.fsencode(f"{action}\t{_exists(path):d}\t{path}\0"))
        except (OSError, ValueError):
            pass  # a daemon closes every descriptor

    return report


def _exists(path: str) -> bool:
    try:
        return bool(_lstat(path))
    except OSError:
        return False


def _caller(depth: int) -> str:
    """The module of the code that is `depth` calls above the one that asks."""
    try:
        return str(sys._getframe(depth + 1).f_globals.get("__name__"))
    except ValueError:
        return ""


class Watch:
    """Hooks, installed for the life of the process, that pass what it does to `report`."""

    def __init__(self, report: Report, unread: tuple[str, ...] = ()) -> None:
        """Quoting a line in a warning is no read of a file whose name ends as in `unread`."""
        self.report, self._unread = report, unread
        # A status does not say which file it is of, so it is traced back by its inode.
        self._paths: dict[tuple[int, int], set[str]] = {}
        self._unindexed: set[tuple[str, str]] = set()
        self._wrap_status_calls()
        self._wrap_status_fields()
        sys.addaudithook(self._on_event)

    def _tell(self, action: str, path: Any) -> str:
        if not isinstance(path, (str, bytes, os.PathLike)):
            return ""  # a descriptor, or a mistake that the call itself will report
        name = os.fsdecode(path)
        self.report(action, name)
        return name

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            if _caller(1) != "tokenize" or not str(arguments[0]).lower().endswith(self._unread):
                self._remember("file", self._tell(action_of_open(arguments[2]), arguments[0]))
        # Our own listing of a folder would queue that folder to be listed again, for ever.
        elif event in ("os.listdir", "os.scandir") and _caller(1) != __name__:
            if isinstance(arguments[0], int) and _caller(1) != "shutil":
                self.report("unseen", "")  # as in `os.fwalk`, where names are relative to it
            elif not _caller(1).startswith(_IMPORTERS):
                self._remember("folder", self._tell("list", arguments[0] or "."))
        elif event == "os.rename":
            self._tell("read", arguments[0])
            self._tell("write", arguments[1])
        elif event == "os.remove" and arguments[1] == -1:
            self._tell("write", arguments[0])
        elif event == "os.chdir":
            self._tell("enter", arguments[0])
        elif event == "tempfile.mkdtemp":
            self._tell("scratch", arguments[0])
        elif event == "socket.getaddrinfo" or (
            event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple)
        ):
            self.report("network", "")

    def _remember(self, kind: str, path: str) -> None:
        """Note a path whose status may come from `fstat` or a `DirEntry`, which are not wrapped."""
        if path:
            self._unindexed.add((kind, path if os.path.isabs(path) else _from_here(path)))

    def _wrap_status_calls(self) -> None:
        def watched(function: Callable[..., Any]) -> Callable[..., Any]:
            @functools.wraps(function)
            def call(path: Any, *args: Any, **kwargs: Any) -> Any:
                name = self._tell("look", path) if kwargs.get("dir_fd") is None else ""
                if name and function.__name__ == "access" and any(args):
                    self.report("permissions", name)
                result = function(path, *args, **kwargs)
                if name and isinstance(result, os.stat_result):
                    self._index(result, name if os.path.isabs(name) else _from_here(name))
                return result

            for supported in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
                if function in supported:
                    supported.add(call)
            return call

        for name in ("stat", "lstat", "access", "readlink"):
            setattr(os, name, watched(getattr(os, name)))
        # On Windows these do not go through `os.stat`.
        for name in ("exists", "isfile", "isdir", "islink", "realpath") * (os.name == "nt"):
            setattr(os.path, name, watched(getattr(os.path, name)))
        # Python 3.13's `Path.glob` binds its own copy of `lstat` on import.
        if globber := getattr(sys.modules.get("glob"), "_StringGlobber", None):
            globber.lstat = staticmethod(os.lstat)

    def _wrap_status_fields(self) -> None:
        """Only the fields that code reads count, so `exists` does not depend on a file's time."""
        status: Any = os.stat_result

        def watched(read: Callable[..., Any], actions: Callable[..., Any]) -> Callable[..., Any]:
            def call(result: os.stat_result, *args: Any) -> Any:
                if not (caller := _caller(1)).startswith(_INDIFFERENT):
                    for action in filter(None, actions(*args)):
                        if action != "permissions" or caller.split(".")[0] not in _PATH_MODULES:
                            self._tell_of(result, action)
                return read(result, *args)

            return call

        for action, names in _FIELDS.items():
            for name in set(names) & vars(status).keys():
                read = vars(status)[name].__get__
                setattr(status, name, property(watched(read, functools.partial(list, [action]))))
        status.__getitem__ = watched(
            tuple.__getitem__, lambda at: _ITEMS[at] if isinstance(at, slice) else [_ITEMS[at]]
        )
        for name in ("__repr__", "__iter__"):
            setattr(status, name, watched(getattr(status, name), lambda: _FIELDS))

    def _index(self, status: os.stat_result, path: str) -> None:
        self._paths.setdefault((status.st_dev, status.st_ino), set()).add(path)

    def _tell_of(self, status: os.stat_result, action: str) -> None:
        key = status.st_dev, status.st_ino
        while key not in self._paths and self._unindexed:
            self._index_paths(*self._unindexed.pop())
        for path in list(self._paths.get(key, ())):
            self.report(action, path)
        if not status.st_ino:  # a `DirEntry` on Windows does not say which file it is
            self.report("unseen", "")

    def _index_paths(self, kind: str, path: str) -> None:
        try:
            paths = [entry.path for entry in _scandir(path)] if kind == "folder" else [path]
        except OSError:
            return
        for each in paths:
            for look in (_lstat, _stat):
                try:  # noqa: SIM105
                    self._index(look(each), each)
                except (OSError, ValueError):
                    pass


def _from_here(path: str) -> str:
    try:
        return os.path.join(os.getcwd(), path)
    except OSError:  # the working directory is gone
        return path
