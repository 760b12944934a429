"""Telling the tracker what the process does: audit events, and wrappers where there are none."""

import functools
import os
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from types import FrameType
from typing import Any

from standarderror.generator.kernel.relevance import TRANSPARENT_PACKAGES
from standarderror.generator.kernel.tracking import Tracker
from standarderror.generator.run.child.sitecustomize import is_installed

_STARTS_A_PROCESS = (
    *("subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn", "os.startfile"),
    *("os.fork", "os.forkpty", "_winapi.CreateProcess"),
)
# Native code within the transparent packages that opens files by itself.
_OPAQUE_MODULES = ("_dbm", "_gdbm", "_tkinter", "scipy.io._fast", "PIL._imagingft")
# These list every folder on the module path. The tracker asks narrower questions for them.
_IMPORT_MACHINERY = ("importlib.", "_frozen_importlib", "importlib_metadata", "zipimport")
_PATH_MODULES = ("genericpath", "posixpath", "ntpath", "pathlib", "glob")
_PRESENCE_TESTS = {
    *("access", "exists", "lexists", "isfile", "isdir", "islink", "realpath", "select_exists"),
    *("is_file", "is_dir", "is_symlink", "resolve"),
}


def install_hooks(tracker: Tracker) -> None:
    _listen(tracker)
    _watch_status_calls(tracker)
    _watch_environment(tracker)
    _watch_multiprocessing(tracker)


def has_opaque_modules() -> bool:
    """A template asks first: in a fork, a look at every module would copy their memory."""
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
    def on_listing(path: Any, depth: int = 2) -> None:
        if not str(sys._getframe(depth).f_globals.get("__name__")).startswith(_IMPORT_MACHINERY):
            tracker.looked("listing", "." if path is None else path)

    def on_scan(path: Any) -> None:
        on_listing(path, depth=3)
        # Each entry can tell its size, with no event.
        caller = sys._getframe(2).f_code.co_filename
        if not is_installed(caller) and not caller.startswith("<frozen"):
            tracker.scanned("." if path is None else path)

    def on_import(name: str, extension_file: str | None, *_: Any) -> None:
        if extension_file and _is_opaque(name, extension_file):
            tracker.looked("file", extension_file)
            tracker.lose_sight()

    def on_symbol(library: Any, *_: Any) -> None:
        frame = sys._getframe(2)
        while frame.f_back and frame.f_globals.get("__name__") == "ctypes":
            frame = frame.f_back
        if not is_installed(frame.f_code.co_filename):
            tracker.lose_sight(getattr(library, "_name", None))

    handlers: dict[str, Callable[..., None]] = {
        "open": lambda path, _, flags: tracker.opened(path, flags),
        "os.listdir": on_listing,
        "os.scandir": on_scan,
        "os.rename": lambda source, target, *_: tracker.moved(source, target),
        "tempfile.mkdtemp": tracker.made_temporary_folder,
        "import": on_import,
        "ctypes.dlsym": on_symbol,
        "sqlite3.connect": lambda database: database == ":memory:" or tracker.lose_sight(database),
        **dict.fromkeys(_STARTS_A_PROCESS, lambda *words: tracker.started_process(*words[:2])),
    }

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event in handlers and tracker.watching:
            handlers[event](*arguments)

    sys.addaudithook(on_event)


def _ignores_size(function: Callable[..., Any]) -> bool:
    """Whether a status call is made for `exists` or its like. A lecture's size is its prose's."""
    frame: FrameType | None = sys._getframe(2)
    names = {function.__name__}
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] in _PATH_MODULES:
        names.add(frame.f_code.co_name)
        frame = frame.f_back
    return not names.isdisjoint(_PRESENCE_TESTS)


def _watch_status_calls(tracker: Tracker) -> None:
    def watched(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def call(path: Any, *args: Any, **kwargs: Any) -> Any:
            if tracker.watching and kwargs.get("dir_fd") is None:
                tracker.looked("presence" if _ignores_size(function) else "status", path)
            return function(path, *args, **kwargs)

        for supported in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            if function in supported:
                supported.add(call)
        return call

    for name in ("stat", "lstat", "access"):
        setattr(os, name, watched(getattr(os, name)))
    # On Windows these do not go through `os.stat`.
    for name in ("exists", "isfile", "isdir") if sys.platform == "win32" else ():
        setattr(os.path, name, watched(getattr(os.path, name)))
    # Python 3.13's `Path.glob` binds its own copy of `lstat` on import.
    if globber := getattr(sys.modules.get("glob"), "_StringGlobber", None):
        globber.lstat = staticmethod(os.lstat)


def _watch_environment(tracker: Tracker) -> None:
    environ: Any = type(os.environ)
    get, iterate = environ.__getitem__, environ.__iter__

    def get_watched(self: Any, name: Any) -> Any:
        if isinstance(name, str | bytes):
            tracker.ask(("variable", os.fsdecode(name.upper() if os.name == "nt" else name)))
        return get(self, name)

    def iterate_watched(self: Any) -> Iterator[Any]:
        tracker.ask(("environment", ""))
        yield from iterate(self)

    environ.__getitem__, environ.__iter__ = get_watched, iterate_watched


def _watch_multiprocessing(tracker: Tracker) -> None:
    """multiprocessing and joblib start workers through a call that raises no audit event."""
    if sys.platform == "win32":
        return
    import _posixsubprocess

    fork_exec: Callable[..., int] = _posixsubprocess.fork_exec

    def fork_exec_watched(*arguments: Any) -> int:
        tracker.started_process(arguments[0])
        return fork_exec(*arguments)

    _posixsubprocess.fork_exec = fork_exec_watched
