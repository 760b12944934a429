"""The files under `lectures/`. Runs on every build, so it passes over data as fast as it can."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from standarderror.generator.course.ignore import is_ignored
from standarderror.generator.course.names import ENDINGS, FOLDER, PARKED
from standarderror.generator.model.problems import Problem

# Further down, only Markdown, pins and other tools' project files matter.
_TELLTALES = (*(f".{ending}" for ending in ENDINGS), ".toml", ".yml", ".yaml")


def list_files(
    root: Path, named: Collection[str], problems: list[Problem], folder: str = FOLDER
) -> Iterator[str]:
    """`named` are the entries of `contents`.

    Far down, a link to a folder is followed only if an entry names it: it may lead to a huge
    data set, or round in a circle.
    """
    is_parked = f"/{PARKED}" in folder
    depth = folder.count("/") - folder.startswith(f"{FOLDER}/{PARKED}")
    try:
        with os.scandir(root / folder) as listing:
            entries = {entry.name: entry for entry in listing}
    except OSError as error:
        if not is_parked and (depth < 2 or _is_named(folder, named)):
            message = f"cannot list this folder: {error.strerror}"
            problems.append(Problem(folder, 1, message, "Make it readable."))
        return
    if depth > 1 and entries.keys() & {"pyvenv.cfg", "conda-meta"}:
        return
    for name, entry in entries.items():
        if entry.is_dir():
            path = f"{folder}/{name}"
            is_followed = depth < 1 or not entry.is_symlink() or _is_named(path, named)
            if is_followed and not is_ignored(name):
                yield from list_files(root, named, problems, path)
        elif depth < 2 or any(map(name.lower().__contains__, _TELLTALES)):
            yield from () if is_ignored(name) else (f"{folder}/{name}",)


def _is_named(folder: str, named: Collection[str]) -> bool:
    start = f"{folder.removeprefix(f'{FOLDER}/')}/".casefold()
    return any(f"{name}/".startswith(start) for name in named)
