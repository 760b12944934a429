"""What a result depends on: things that the code looked at, and what each was like then.

A lecture's process records them as it goes, and a later build observes the same things again
with the same code. Values are digests, so the cache holds no secret from the environment.
"""

import os
import stat
import sys
from collections.abc import Container, Iterator, Mapping
from importlib.machinery import all_suffixes
from typing import Literal

from standarderror.generator.course.names import is_markdown_or_pins
from standarderror.generator.files import MANIFEST, PARTIAL_SUFFIX, Digests, digest_of
from standarderror.generator.run.child.sitecustomize import PACKAGE_FOLDERS

Kind = Literal[
    "file",  # its content
    "presence",  # whether it is a file, a folder or absent
    "status",  # that, and its size
    "listing",  # the names in a folder
    "module",  # what an import would find at FOLDER/NAME
    "shadows",  # the modules in a folder that hide standard or installed ones
    "variable",  # one environment variable
    "environment",  # all of them
    "data",  # all the course's data files
    "code",  # all the course's Python files
]
Dependency = tuple[Kind, str]
Dependencies = Mapping[Dependency, str]

ABSENT = "absent"
# No observation gives this answer, so a result that records it is never reused.
UNSETTLED = "unsettled"
_PACKAGES = "<packages>/"


def describe(question: Dependency) -> str:
    """The subject of the sentence "... changed"."""
    kind, subject = question
    return {
        "listing": f"the folder {subject}",
        "module": f"the module {subject}",
        "shadows": f"the modules in {subject}",
        "variable": f"the variable {subject}",
        "environment": "the environment",
        "data": "the course's data",
        "code": "the course's Python code",
    }.get(kind, subject)


class Observer:
    """Answers questions about one course. Paths in questions hold on any copy of it."""

    def __init__(self, root: str, environment: Mapping[str, str], digests: Digests) -> None:
        self.root = root
        self.environment = environment
        self.digests = digests
        self._answers: dict[Dependency, str] = {}

    def first_change(self, dependencies: Dependencies) -> Dependency | None:
        """Each question is put once in this observer's life, however many results share it."""
        for question, answer in dependencies.items():
            if question not in self._answers:
                self._answers[question] = self.observe(question)
            if self._answers[question] != answer:
                return question
        return None

    def subject(self, path: str) -> str:
        """How questions name an absolute path."""
        anchors = [(folder, _PACKAGES) for folder in PACKAGE_FOLDERS[:1]] + [(self.root, "")]
        for folder, name in anchors:
            if (path + os.sep).startswith(folder + os.sep):
                return name + (path[len(folder) + 1 :].replace(os.sep, "/") or ".")
        return path

    def path(self, subject: str) -> str:
        if subject.startswith(_PACKAGES):
            return os.path.join(PACKAGE_FOLDERS[0], subject.removeprefix(_PACKAGES))
        return os.path.join(self.root, subject)

    def observe(self, question: Dependency) -> str:
        kind, subject = question
        if kind == "variable":
            return digest_of(self.environment.get(subject))
        if kind == "environment":
            return digest_of(sorted(self.environment.items()))
        path = self.path(subject)
        match kind:
            case "file":
                return self.digests.of(path) or _status(path)
            case "presence":
                return "file" if os.path.isfile(path) else _status(path)
            case "status":
                return _status(path)
            case "listing":
                return digest_of(_names(path))
            case "module":
                forms = [path + suffix for suffix in all_suffixes()]
                forms += [path, os.path.join(path, "__init__.py")]
                return digest_of([os.path.exists(form) for form in forms])
            case "shadows":
                return digest_of(_shadows(path))
            case "data" | "code":
                files = self.course_files(kind)
                return digest_of([(self.subject(file), self.digests.of(file)) for file in files])

    def course_files(self, kind: Literal["data", "code"]) -> list[str]:
        return [
            path
            for _, files in walk_course(self.root)
            for path in files
            if not is_markdown_or_pins(path) and path.endswith(".py") == (kind == "code")
        ]


def walk_course(root: str) -> Iterator[tuple[str, list[str]]]:
    """The author's folders in order, each with its files.

    Left out are templates, output, dot-folders and virtual environments.
    """
    visited = set()
    for folder, folders, files in os.walk(root, followlinks=True):
        real = os.path.realpath(folder)
        foreign = MANIFEST in files or "pyvenv.cfg" in files or "conda-meta" in folders
        if real in visited or (foreign and folder != root):
            folders.clear()
            continue
        visited.add(real)
        skipped = {"__pycache__", "node_modules", *(("build", "templates") * (folder == root))}
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in skipped)
        yield folder, [os.path.join(folder, name) for name in sorted(files) if not is_litter(name)]


def is_litter(name: str) -> bool:
    """Whether a file's name is that of an editor's swap or backup file, or the like."""
    return name.startswith(".#") or name.endswith(
        ("~", "#", ".swp", ".swo", ".swx", ".DS_Store", PARTIAL_SUFFIX)
    )


def _status(path: str) -> str:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ABSENT
    return "folder" if stat.S_ISDIR(status.st_mode) else f"{status.st_size} bytes"


def _names(folder: str) -> list[str] | None:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return None


def module_names(folder: str, among: Container[str]) -> set[str]:
    """Those names that `folder` would answer an import with, ahead of installed packages."""
    suffixes = tuple(all_suffixes())
    return {
        stem
        for name in _names(folder) or ()
        if (stem := name.partition(".")[0]) in among
        and (name.endswith(suffixes) or os.path.exists(os.path.join(folder, name, "__init__.py")))
    }


def _shadows(folder: str) -> list[str]:
    taken = set(sys.stdlib_module_names)
    for packages in PACKAGE_FOLDERS:
        taken.update(name.partition(".")[0] for name in _names(packages) or ())
    distributions = [name for name in _names(folder) or () if name.endswith(".dist-info")]
    return sorted(module_names(folder, taken)) + distributions
