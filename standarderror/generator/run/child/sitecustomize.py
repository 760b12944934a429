"""Loaded at start-up by every Python that a lecture starts, so it uses the standard library only.

It keeps the author's modules from loading stale bytecode, and logs the files that are opened.
"""

import os
import sys
from importlib.machinery import PathFinder, SourceFileLoader
from importlib.util import module_from_spec

LOG_VARIABLE = "STANDARDERROR_OPENED"

PACKAGE_FOLDERS = tuple(
    folder for folder in sys.path if os.path.basename(folder) in ("site-packages", "dist-packages")
)
_INSTALLED = tuple(
    os.path.join(each, "") for each in (os.path.dirname(os.__file__), *PACKAGE_FOLDERS)
)


def is_installed(path: str) -> bool:
    return path.startswith(_INSTALLED)


def load_local_modules_from_source() -> None:
    """Python trusts a `.pyc` whose source has the same size and whole-second mtime."""
    from_bytecode = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> object:
        if is_installed(self.path):
            return from_bytecode(self, fullname)
        return self.source_to_code(self.get_data(self.path), self.path)

    SourceFileLoader.get_code = get_code  # type: ignore[assignment,method-assign]


def log_opened_files(log: str) -> None:
    descriptor = os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    logged = set()

    def on_event(event: str, arguments: "tuple[object, ...]") -> None:
        if event != "open" or not isinstance(arguments[0], (str, bytes, os.PathLike)):
            return
        flags = arguments[2]
        path = os.path.abspath(os.fsdecode(arguments[0]))
        reads = isinstance(flags, int) and not flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL)
        # To quote a line in a warning or traceback is not to depend on the lecture's prose.
        if path.lower().endswith((".md", ".qmd", ".markdown")):
            reads = reads and sys._getframe(1).f_globals.get("__name__") != "tokenize"
        if reads and path not in logged and not is_installed(path):
            logged.add(path)
            try:  # noqa: SIM105
                os.write(descriptor, os.fsencode(path) + b"\0")
            except OSError:
                pass  # a daemon closes every descriptor

    sys.addaudithook(on_event)


def _run_the_hidden_sitecustomize() -> None:
    here = os.path.dirname(__file__)
    spec = PathFinder.find_spec("sitecustomize", [entry for entry in sys.path if entry != here])
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


if __name__ == "sitecustomize":
    load_local_modules_from_source()
    _run_the_hidden_sitecustomize()
    if LOG_VARIABLE in os.environ:
        log_opened_files(os.environ[LOG_VARIABLE])
