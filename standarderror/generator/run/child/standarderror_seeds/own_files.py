"""Keeping a run under other seeds away from the author's files.

The run has a copy of the course, in which what lies around the course is only linked. A link is
replaced by a copy before anything is written through it. Python's own file calls are seen here.
"""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

_WRITES = os.O_WRONLY | os.O_RDWR
# The audit events that change a file, with the positions of the path and of its `dir_fd`.
_CHANGES = {
    "os.remove": [(0, 1)],
    "os.rmdir": [(0, 1)],
    "os.mkdir": [(0, 2)],
    "os.rename": [(0, 2), (1, 3)],
    "shutil.rmtree": [(0, 1)],
}


class OwnFiles:
    """An audit hook. The copy lies under `top`, and the author's own course is `course`."""

    def __init__(self, top: str, course: str, scratch: str) -> None:
        self._top, self._course = Path(top), Path(course)
        self._temporary = Path(scratch).resolve().parent
        self._is_copying = False
        sys.addaudithook(self._on_event)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self._is_copying:
            return
        if event == "open" and arguments[2] & _WRITES:
            self._before_change(arguments[0], destroys=True)
        elif event in ("os.truncate", "sqlite3.connect"):
            self._before_change(arguments[0], destroys=event == "os.truncate")
        for path, folder in _CHANGES.get(event, ()):
            if arguments[folder] in (None, -1):
                self._before_change(arguments[path], destroys=event != "os.mkdir")

    def _before_change(self, name: Any, destroys: bool) -> None:
        if not isinstance(name, str | bytes | os.PathLike):
            return
        path = Path(os.path.abspath(os.fsdecode(name)))
        if path.is_relative_to(self._top):
            self._is_copying = True
            try:
                for each in (*reversed(path.parents), path):
                    if each.is_relative_to(self._top) and each.is_symlink():
                        _replace_link(each)
            finally:
                self._is_copying = False
        elif destroys and self._is_the_authors(path.resolve()):
            raise PermissionError(
                f"vary does not overwrite or extend {path}. Name the file by a path relative to "
                "the lecture, and each run gets a copy of its own."
            )

    def _is_the_authors(self, path: Path) -> bool:
        if path.is_relative_to(self._course):
            return "__pycache__" not in path.parts
        is_a_cache = any(part.startswith(".") or "cache" in part.lower() for part in path.parts)
        is_scratch = path.is_relative_to(self._temporary) or path.is_relative_to("/dev")
        return path.exists() and not is_a_cache and not is_scratch


def _replace_link(link: Path) -> None:
    target = link.resolve()
    link.unlink()
    if target.is_dir():
        link.mkdir()
        for entry in target.iterdir():
            (link / entry.name).symlink_to(entry)
    elif target.exists():
        shutil.copy2(target, link)
