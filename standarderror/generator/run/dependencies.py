"""Observing what a result depends on.

A lecture's process records them as it goes, and a later build observes the same things again
with the same code. Answers are digests, so the cache holds no secret from the environment.
"""

import os
import sys
from collections.abc import Container, Mapping
from importlib.machinery import all_suffixes
from typing import Literal

from standarderror.generator.course.ignore import SITE_FOLDERS, is_litter, walk_course
from standarderror.generator.course.names import is_markdown_or_pins
from standarderror.generator.files import Digests, digest_of
from standarderror.generator.model.dependency import ABSENT, Dependencies, Dependency
from standarderror.generator.run.child.sitecustomize import PACKAGE_FOLDERS

_PACKAGES = "<packages>/"
_STATUS_FIELDS = {
    "size": ("st_size",),
    "permissions": ("st_mode", "st_nlink", "st_uid", "st_gid"),
    "times": ("st_mtime_ns", "st_ctime_ns"),
}


def describe(question: Dependency) -> str:
    """The subject of the sentence "... changed"."""
    kind, subject = question
    return {
        "listing": f"the folder {subject}",
        "data listing": f"the folder {subject}",
        "times": f"the time of {subject}",
        "location": "the course's location",
        "unseen": f"{subject}, which it reads, may have",
        "module": f"the module {subject}",
        "shadows": f"the modules in {subject}",
        "variable": f"the variable {subject}",
        "environment": "the environment",
        "data": "the course's data",
        "code": "the course's Python code",
    }.get(kind, subject)


class Observer:
    """A reader of the present state of a course's dependencies, such as a file's digest."""

    def __init__(self, root: str, environment: Mapping[str, str], digests: Digests) -> None:
        self.root = root
        self.environment = environment
        self.digests = digests
        self._answers: dict[Dependency, str] = {}

    def first_change(self, dependencies: Dependencies) -> Dependency | None:
        """The first that no longer holds. Each is observed once, however many results share it."""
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
            case "unseen":
                return ""
            case "location":
                return digest_of(self.root)
            case "file":
                return self.digests.of(path) or _kind_of_file(path)
            case "presence":
                if os.path.islink(path):
                    target = self.subject(os.path.realpath(path))
                    return digest_of(_kind_of_file(path), os.readlink(path), target)
                return _kind_of_file(path)
            case "size" | "permissions" | "times":
                return digest_of([_fields(path, kind, follow) for follow in (True, False)])
            case "listing":
                return digest_of(_entries(path))
            case "data listing":
                return digest_of([each for each in _entries(path) or () if _is_data(each[0])])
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


def _is_data(name: str) -> bool:
    ours = name[0] == "." or name in (*SITE_FOLDERS, "__pycache__")
    return not (ours or is_markdown_or_pins(name) or is_litter(name))


def _kind_of_file(path: str) -> str:
    return "folder" if os.path.isdir(path) else "file" if os.path.exists(path) else ABSENT


def _fields(path: str, kind: str, follow_links: bool) -> list[int] | None:
    try:
        status = os.stat(path, follow_symlinks=follow_links)
    except (OSError, ValueError):
        return None
    return [getattr(status, name) for name in _STATUS_FIELDS[kind]]


def _entries(folder: str) -> list[tuple[str, bool, bool]] | None:
    try:
        return sorted((each.name, each.is_dir(), each.is_symlink()) for each in os.scandir(folder))
    except (OSError, ValueError):
        return None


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
