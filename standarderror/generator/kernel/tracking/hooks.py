"""Telling the tracker what the process does, and when native code or a child may act unseen."""

import functools
import os
import sys
from collections.abc import Callable
from importlib.machinery import EXTENSION_SUFFIXES
from typing import Any

from standarderror.generator.kernel.adapters.interpreter import (
    watch_environment,
    watch_worker_starts,
)
from standarderror.generator.kernel.tracking.relevance import TRANSPARENT_PACKAGES
from standarderror.generator.kernel.tracking.tracker import Tracker
from standarderror.generator.run.child.sitecustomize import is_installed
from standarderror.generator.run.child.standarderror_watch import Watch, log_to

_STARTS_A_PROCESS = (
    *("subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn", "os.startfile"),
    *("os.fork", "os.forkpty", "_winapi.CreateProcess"),
)
# Native code within the transparent packages that opens files by itself.
_OPAQUE_MODULES = ("_dbm", "_gdbm", "_tkinter", "scipy.io._fast", "PIL._imagingft")


def install_hooks(tracker: Tracker) -> None:
    watch = Watch(tracker.note)

    def continue_as_child() -> None:
        if watch.report == tracker.note:
            tracker.stop()
            watch.report = log_to(tracker.children_log)

    if sys.platform != "win32":
        os.register_at_fork(after_in_child=continue_as_child)
    _listen(tracker)
    watch_environment(lambda name: tracker.ask(("variable", name) if name else ("environment", "")))
    watch_worker_starts(tracker.started_process)


def has_opaque_modules() -> bool:
    """The fork server asks first, and forks inherit the answer. Asking there copies memory."""
    return _has_opaque_modules(len(sys.modules))


@functools.cache
def _has_opaque_modules(count: int) -> bool:
    origins = {
        name: getattr(getattr(module, "__spec__", None), "origin", None) or ""
        for name, module in list(sys.modules.items())
    }
    suffixes = tuple(EXTENSION_SUFFIXES)
    return any(file.endswith(suffixes) and _is_opaque(name, file) for name, file in origins.items())


def _is_opaque(name: str, origin: str) -> bool:
    """Whether an extension module might read a file without Python's knowledge."""
    known = name.partition(".")[0] in sys.stdlib_module_names or any(
        part in TRANSPARENT_PACKAGES for part in origin.split(os.sep)
    )
    return name.startswith(_OPAQUE_MODULES) or not (known and is_installed(origin))


def _listen(tracker: Tracker) -> None:
    def on_import(name: str, extension_file: str | None, *_: Any) -> None:
        if extension_file and _is_opaque(name, extension_file):
            tracker.note("read", extension_file)
            tracker.loaded_native_code()

    def on_symbol(library: Any, *_: Any) -> None:
        frame = sys._getframe(2)
        while frame.f_back and frame.f_globals.get("__name__") == "ctypes":
            frame = frame.f_back
        if not is_installed(frame.f_code.co_filename):
            tracker.loaded_native_code(getattr(library, "_name", None))

    handlers: dict[str, Callable[..., None]] = {
        "import": on_import,
        "ctypes.dlsym": on_symbol,
        "sqlite3.connect": tracker.loaded_native_code,
        **dict.fromkeys(_STARTS_A_PROCESS, lambda *words: tracker.started_process(*words[:2])),
    }

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event in handlers and tracker.watching:
            handlers[event](*arguments)

    sys.addaudithook(on_event)
