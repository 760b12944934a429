"""Which files a run can depend on: those to pass over, and those that its code only names."""

import ast
import contextlib
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from standarderror.generator.run.child.sitecustomize import PACKAGE_FOLDERS, is_installed
from standarderror.generator.run.environment import GENERATOR
from standarderror.generator.run.job import Job

# Their native code reads files only through Python, and their version stands for their files.
TRANSPARENT_PACKAGES = frozenset(
    {"numpy", "scipy", "sklearn", "pandas", "matplotlib", "mpl_toolkits", "seaborn", "statsmodels"}
    | {"PIL", "kiwisolver", "contourpy", "fontTools", "psutil", "yaml", "markupsafe", "joblib"}
)
# Programs that packages run to learn about the machine. They read nothing of the course.
_PROBES = {"uname", "lscpu", "sysctl", "ldconfig", "fc-list"}
_NOT_FILES = ("/dev/", "/proc/", "/sys/", str(GENERATOR) + os.sep)


def only_probes(command: Iterable[Any]) -> bool:
    return next(words(command), "").removeprefix("/sbin/") in _PROBES


def is_ignored(path: str) -> bool:
    if path.startswith(_NOT_FILES) or "__pycache__" in path:
        return True
    if not is_installed(path + os.sep):
        return False
    for folder in PACKAGE_FOLDERS:
        if path.startswith(folder + os.sep):
            package = path[len(folder) + 1 :].partition(os.sep)[0].removesuffix(".libs")
            return package in TRANSPARENT_PACKAGES or package.endswith(".dist-info")
    return True


def string_literals(job: Job) -> Iterator[str]:
    for instruction in job.instructions:
        nodes = []
        # The code's own run reports what is wrong with it.
        with contextlib.suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(instruction.code.strip())))
        for node in nodes:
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
