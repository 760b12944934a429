"""Which files a run can depend on: those to pass over, and those that its code only names."""

import ast
import functools
import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from standarderror.generator.course.python_source import tree_of
from standarderror.generator.run.child.sitecustomize import PACKAGE_FOLDERS, is_installed
from standarderror.generator.run.environment import GENERATOR

# Their native code reads files only through Python, and their version stands for their files.
TRANSPARENT_PACKAGES = frozenset(
    {"numpy", "scipy", "sklearn", "pandas", "matplotlib", "mpl_toolkits", "seaborn", "statsmodels"}
    | {"PIL", "kiwisolver", "contourpy", "fontTools", "psutil", "yaml", "markupsafe", "joblib"}
)
# Programs that packages run to learn about the machine. They read nothing of the course.
_PROBES = {"uname", "lscpu", "sysctl", "ldconfig", "fc-list"}
_PYTHON_PATH = tuple(sys.path)
# Devices, the memory that worker pools share, the system's libraries, and our own code.
_NOT_DATA = re.compile(
    r"/(proc|sys)/|/dev/(?!shm/)|/dev/shm/(joblib|sem\.|psm_|pym-|torch_)"
    rf"|/etc/ld\.so|(/usr)?/lib(64)?/.*\.so[.\d]*$|{re.escape(str(GENERATOR) + os.sep)}"
)


def only_probes(command: Iterable[Any]) -> bool:
    return next(words(command), "").removeprefix("/sbin/") in _PROBES


def is_ignored(path: str) -> bool:
    if _NOT_DATA.match(path) or "__pycache__" in path:
        return True
    if not is_installed(path + os.sep):
        return False
    for folder in PACKAGE_FOLDERS:
        if path.startswith(folder + os.sep):
            package = path[len(folder) + 1 :].partition(os.sep)[0].removesuffix(".libs")
            return package in TRANSPARENT_PACKAGES or package.endswith(".dist-info")
    return True


def may_move_with_course(path: str, root: str, relative: bool) -> bool:
    """Whether a path outside the course may have been worked out from where the course is."""
    top = os.sep.join(root.split(os.sep)[:2]) + os.sep  # such as /home/
    path = os.path.join(path, "")
    related = (path.startswith(each) or each.startswith(path) for each in _machine_folders())
    return relative or (path.startswith(top) and not any(related))


@functools.cache
def _machine_folders() -> tuple[str, ...]:
    """Where programs and their settings are, wherever the course is."""
    folders = [sys.prefix, sys.base_prefix, str(GENERATOR.parent), *_PYTHON_PATH]
    folders += [*os.get_exec_path(), *map(os.path.expanduser, ("~/Library", "~/AppData"))]
    return (*(os.path.join(each, "") for each in folders if each), os.path.expanduser("~/."))


def string_literals(codes: Iterable[str]) -> Iterator[str]:
    for code in codes:
        for node in ast.walk(tree_of(code.strip())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
                yield os.fsdecode(node.value)


def words(hints: Iterable[Any]) -> Iterator[str]:
    """Each hint whole, and split as a shell command or a URI would be."""
    for hint in hints:
        if isinstance(hint, list | tuple):
            yield from words(hint)
        elif isinstance(hint, str | bytes | os.PathLike):
            yield (text := os.fsdecode(hint))
            yield from re.split(r"""[\s'"<>|;=?]+|^file:""", text)
