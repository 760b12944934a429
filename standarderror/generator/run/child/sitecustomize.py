"""Loaded at start-up by every Python that a lecture starts, so it uses the standard library only.

It keeps the author's modules from loading stale bytecode, logs the files that are used, and
seeds the process if the lecture is seeded.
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


def _run_the_hidden_sitecustomize() -> None:
    here = os.path.dirname(__file__)
    spec = PathFinder.find_spec("sitecustomize", [entry for entry in sys.path if entry != here])
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


if __name__ == "sitecustomize":
    load_local_modules_from_source()
    _run_the_hidden_sitecustomize()
    if os.path.exists(os.environ.get(LOG_VARIABLE, "")):
        if "STANDARDERROR_SEEDS" in os.environ:
            __import__("standarderror_seeds.start").start.start_in_child()
        watch = __import__("standarderror_watch")  # the file beside this one
        log = watch.log_to(os.environ[LOG_VARIABLE])
        watch.Watch(
            lambda action, path: is_installed(path) or log(action, path),
            (".md", ".qmd", ".markdown"),
        )
