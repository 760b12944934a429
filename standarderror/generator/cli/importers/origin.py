"""The folder that is imported. Every read goes through here, so nothing private gets out."""

import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml
from pathspec import GitIgnoreSpec

from standarderror.generator.course.ignore import is_ignored
from standarderror.generator.course.text import NotUtf8Error, decode, decode_anyway
from standarderror.generator.model.problems import Failure

_SECRET = re.compile(
    r"(?i)(.*[-_.])?(secrets?|credentials?|passwords?|api[-_]?keys?|service[-_]?account)"
    r"([-_].*)?(\.(json|ya?ml|toml|ini|cfg|conf|txt|py))?"
    r"|(.*[-_.])?token(\.\w+)?|kaggle\.json|id_(rsa|dsa|ecdsa|ed25519).*|.*\.(pem|key|p12|pfx|env)"
)
_BUILT = ("_build", "_site", "_book", "_freeze", "site_libs", "jupyter_execute", "site-packages")


class Origin:
    """A folder that is only read. Paths count from its top and use `/`; the top itself is `.`."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._git_rules: dict[str, GitIgnoreSpec] = {}
        self._entries: dict[str, list[str]] = {}

    def refusal(self, path: str) -> str:
        """Why this file or folder may not be read. Empty if it may."""
        real = Path(os.path.realpath(self.root / path.replace("\0", "")))
        if path.split("/")[0] == ".." or not real.is_relative_to(self.root):
            return "is outside the imported folder"
        if not (self.is_file(path) or self.is_folder(path)):
            return "does not exist"
        names = (*Path(path).parts, *real.relative_to(self.root).parts)
        if any(is_ignored(name) or _SECRET.fullmatch(name) for name in names):
            return "may be private"
        return ""

    def is_file(self, path: str) -> bool:
        return os.path.isfile(os.path.join(self.root, path))

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(os.path.join(self.root, path))

    def has(self, path: str) -> bool:
        """Whether this is a file that may be read."""
        return self.is_file(path) and not self.refusal(path)

    def has_folder(self, path: str) -> bool:
        return self.is_folder(path) and not self.refusal(path)

    def text(self, path: str) -> str:
        try:
            return decode((self.root / path).read_bytes())
        except NotUtf8Error as error:
            raise Failure(f"{path}:{error.line}: this file is not UTF-8.") from None

    def settings(self, path: str) -> Mapping[str, Any]:
        """A YAML file's keys. A file that is not there has none."""
        return read_yaml(self.text(path), path) if self.has(path) else {}

    def entries(self, folder: str) -> list[str]:
        """A folder's files and folders, less what is private, built or ignored by git."""
        if folder not in self._entries:
            self._entries[folder] = self._list(folder)
        return self._entries[folder]

    def _list(self, folder: str) -> list[str]:
        names = os.listdir(self.root / folder) if self.has_folder(folder) else ()
        paths = (joined(folder, name) for name in names if name not in _BUILT)
        return sorted(
            (
                path
                for path in paths
                if not (self.refusal(path) or self.git_ignores(path))
                and not os.path.exists(self.root / path / "pyvenv.cfg")
            ),
            key=_as_people_sort,
        )

    def walk(self, folder: str) -> Iterator[str]:
        for path in self.entries(folder):
            if self.is_file(path):
                yield path
            elif not (self.root / path).is_symlink():
                yield from self.walk(path)

    def git_ignores(self, path: str) -> bool:
        ending = "/" * self.is_folder(path)
        for folder in ancestors(path):
            if folder not in self._git_rules:
                file = self.root / folder / ".gitignore"
                rules = decode_anyway(file.read_bytes()) if os.path.isfile(file) else ""
                self._git_rules[folder] = GitIgnoreSpec.from_lines(rules.splitlines())
            verdict = self._git_rules[folder].check_file(relative(path, folder) + ending).include
            if verdict is not None:
                return verdict
        return False


def read_yaml(text: str, path: str, first_line: int = 1) -> dict[str, Any]:
    try:
        keys = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = first_line + (mark.line if mark else 0)
        raise Failure(f"{path}:{line}: this is not valid YAML, so nothing was written.") from None
    return keys if isinstance(keys, dict) else {"": keys} if isinstance(keys, list) else {}


def under(keys: object, *path: str) -> Any:
    """The value at `path` in nested mappings, or None."""
    for key in path:
        keys = keys.get(key) if isinstance(keys, Mapping) else None
    return keys


def as_list(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value] if value else []


def as_dict(value: object) -> dict[str, Any]:
    return dict(value) if isinstance(value, Mapping) else {}


def joined(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path))


def folder_of(path: str) -> str:
    return posixpath.dirname(path) or "."


def stem_of(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def relative(path: str, folder: str) -> str:
    return posixpath.relpath(f"/top/{path}", f"/top/{folder}")


def ancestors(path: str) -> list[str]:
    """The folders that hold a path, nearest first."""
    return [parent.as_posix() for parent in Path(path).parents]


def _as_people_sort(path: str) -> list[str]:
    """Week 2 comes before week 10."""
    parts = re.split(r"(\d+)", posixpath.splitext(path)[0].casefold())
    return [*(part.zfill(20) if part.isdigit() else part for part in parts), "", path]
