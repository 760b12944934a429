"""The one list of files and folders that are no part of a course."""

import os
from collections.abc import Iterator

from standarderror.generator.files import MANIFEST, PARTIAL_SUFFIX

_LITTER_STARTS = (".#", "._", "~$")
_LITTER_ENDS = ("~", "#", ".swp", ".swo", ".swx", ".DS_Store", "Thumbs.db", PARTIAL_SUFFIX)
_TOOLS_FOLDERS = ("__pycache__", "node_modules")
# At the top of a course, these hold the site and its theme, and no data.
SITE_FOLDERS = ("build", "templates")


def is_litter(name: str) -> bool:
    """Whether an editor or the system left this file: a lock, a backup, a half-written copy."""
    return name.startswith(_LITTER_STARTS) or name.endswith(_LITTER_ENDS)


def is_ignored(name: str) -> bool:
    """Whether a file or folder is litter, hidden or a tool's, and so is never published."""
    return is_litter(name) or name.startswith((".", "#", "~")) or name in _TOOLS_FOLDERS


def is_backup(name: str) -> bool:
    """Whether a file is an old copy of another. Code may read one, but a theme leaves it out."""
    return name.endswith((".bak", ".orig", ".tmp"))


def walk_course(root: str) -> Iterator[tuple[str, list[str]]]:
    """The author's folders in order, each with the files that code might read.

    Left out are templates, output, hidden folders and virtual environments.
    """
    visited = set()
    for folder, folders, files in os.walk(root, followlinks=True):
        real = os.path.realpath(folder)
        foreign = MANIFEST in files or "pyvenv.cfg" in files or "conda-meta" in folders
        if real in visited or (foreign and folder != root):
            folders.clear()
            continue
        visited.add(real)
        skipped = _TOOLS_FOLDERS + (SITE_FOLDERS if folder == root else ())
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in skipped)
        yield folder, [os.path.join(folder, name) for name in sorted(files) if not is_litter(name)]
