"""Copies of the course, in which runs under other seeds may write what they like."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from standarderror.generator.course.ignore import is_litter, walk_course
from standarderror.generator.files import Signature, signature

# A lecture may read `../../data`, so this many folders above the course are there too, as links.
LEVELS_ABOVE = 2
LARGE_BYTES = 16 << 20


class CourseCopy:
    """A copy of the course at `root`, somewhere under `top`."""

    def __init__(self, course: str, links_large_files: bool) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="standarderror-copy-")
        self.top = os.path.realpath(self._folder.name)
        above = Path(course).parents[:LEVELS_ABOVE]
        base = str(above[-1]) if above else course
        self.root = os.path.normpath(os.path.join(self.top, os.path.relpath(course, base)))
        # By the path in the copy: the folders, and the source of each file and link.
        self._folders: set[str] = set()
        self._files: dict[str, str] = {}
        self._links: dict[str, str] = {}
        self._copied: dict[str, Signature | None] = {}

        def here(path: str) -> str:
            return os.path.normpath(os.path.join(self.top, os.path.relpath(path, base)))

        for folder, files in (*((str(each), []) for each in above), *walk_course(course)):
            self._folders.add(here(folder))
            for file in files:
                found = signature(file)
                if found and not (links_large_files and found[0] > LARGE_BYTES):
                    self._files[here(file)] = file
            with contextlib.suppress(OSError):
                names = (name for name in os.listdir(folder) if not is_litter(name))
                self._links |= {here(p): p for p in (os.path.join(folder, n) for n in names)}
        for path in (*self._folders, *self._files):
            self._links.pop(path, None)
        self._links = {at: to for at, to in self._links.items() if to != self.top}

    def restore(self) -> None:
        """Undo what the last run did. Only what it changed is copied again."""
        missing = self._files.keys() | self._links.keys()
        for folder in sorted(self._folders):
            os.makedirs(folder, exist_ok=True)
            for entry in list(os.scandir(folder)):
                if self._is_intact(entry):
                    missing.discard(entry.path)
                elif entry.is_dir(follow_symlinks=False):
                    shutil.rmtree(entry.path)
                else:
                    os.unlink(entry.path)
        for path in missing:
            # What cannot be read or linked is absent, and a run that needs it says so.
            with contextlib.suppress(FileNotFoundError, PermissionError):
                if path in self._files:
                    shutil.copy2(self._files[path], path)
                    self._copied[path] = signature(path)
                elif os.name != "nt":
                    os.symlink(self._links[path], path)

    def lasting_name(self, path: str) -> str:
        """A file beside the course is named as `../data.csv`, which outlives this copy."""
        if not path.startswith(self.top + os.sep):
            return path
        return os.path.relpath(path, self.root).replace(os.sep, "/")

    def _is_intact(self, entry: os.DirEntry[str]) -> bool:
        if entry.is_symlink():
            return entry.path in self._links
        if entry.is_dir():
            return entry.path in self._folders
        return entry.path in self._copied and self._copied[entry.path] == signature(entry.path)

    def close(self) -> None:
        self._folder.cleanup()


class CourseCopies:
    """A pool of copies of the course, one for each run at a time. Any thread may borrow one."""

    def __init__(self, course: str) -> None:
        self._course = course
        self._idle: dict[bool, list[CourseCopy]] = {True: [], False: []}
        self._is_closed = False

    @contextlib.contextmanager
    def borrow(self, links_large_files: bool) -> Iterator[CourseCopy]:
        try:
            copy = self._idle[links_large_files].pop()
        except IndexError:
            copy = CourseCopy(self._course, links_large_files)
        try:
            copy.restore()
            yield copy
        finally:
            self._idle[links_large_files].append(copy)
            if self._is_closed:
                self.close()

    def close(self) -> None:
        self._is_closed = True
        for copies in self._idle.values():
            with contextlib.suppress(IndexError):
                while True:
                    copies.pop().close()
