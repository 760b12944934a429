"""Hooks into CPython where it offers no public one."""

import atexit
import contextlib
import importlib
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import PurePath
from typing import Any


def run_exit_handlers() -> None:
    """What the interpreter does on exit, less its slow teardown of every module."""
    threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()


def watch_environment(on_read: Callable[[str | None], None]) -> None:
    """Report each variable that is read, or None when all of them are."""
    environ: Any = type(os.environ)
    get, iterate = environ.__getitem__, environ.__iter__

    def get_watched(self: Any, name: Any) -> Any:
        if isinstance(name, str | bytes):
            on_read(os.fsdecode(name.upper() if os.name == "nt" else name))
        return get(self, name)

    def iterate_watched(self: Any) -> Iterator[Any]:
        on_read(None)
        yield from iterate(self)

    environ.__getitem__, environ.__iter__ = get_watched, iterate_watched


def watch_worker_starts(on_start: Callable[[Any], None]) -> None:
    """multiprocessing and joblib start workers through a call that raises no audit event."""
    if sys.platform == "win32":
        return
    import _posixsubprocess

    fork_exec: Callable[..., int] = _posixsubprocess.fork_exec

    def fork_exec_watched(*arguments: Any) -> int:
        on_start(arguments[0])
        return fork_exec(*arguments)

    _posixsubprocess.fork_exec = fork_exec_watched


def watch_path_conversions(on_path: Callable[[Any, str], None]) -> None:
    """Report each path that is made ready for native code, and the file of the code that did so."""

    def watched(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        def call(path: Any) -> Any:
            result = function(path)
            on_path(result, sys._getframe(1).f_code.co_filename)
            return result

        return call

    places = {os: ["fspath"], os.path: ["expanduser"], PurePath: ["__str__", "__fspath__"]}
    for owner, names in places.items():
        for name in names:
            setattr(owner, name, watched(getattr(owner, name)))


@contextlib.contextmanager
def around_imports(context: Callable[[str], AbstractContextManager[None]]) -> Iterator[None]:
    """For a while, load each new module inside `context(its name)`."""
    machinery = vars(importlib)["_bootstrap"]
    load = machinery._find_and_load

    def load_inside(name: str, *arguments: object) -> object:
        with context(name):
            return load(name, *arguments)

    machinery._find_and_load = load_inside
    try:
        yield
    finally:
        machinery._find_and_load = load
