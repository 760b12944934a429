"""The theme's files: the shipped ones, overridden one by one by the course's `templates/`."""

import os
from collections.abc import Mapping
from pathlib import Path

from standarderror.generator.course.ignore import is_backup, is_ignored
from standarderror.generator.files import digest, digest_of
from standarderror.generator.model.frozen import Frozen

FOLDER = "templates"
SHIPPED = "shipped/"

_PACKAGE = Path(__file__).parents[2]


class Theme(Frozen):
    """The files in use, by name. Each shipped one is also under `SHIPPED`, to be built on."""

    files: Mapping[str, bytes]
    digest: str


def read_theme(root: Path) -> Theme:
    in_a_wheel = _PACKAGE / FOLDER
    shipped = _read(in_a_wheel if in_a_wheel.is_dir() else _PACKAGE.parent / FOLDER)
    own = _read(root / FOLDER)
    files = {SHIPPED + name: content for name, content in shipped.items()} | shipped | own
    hashes = [(name, digest(content)) for name, content in sorted(files.items())]
    return Theme(files, digest_of(hashes))


def _read(top: Path) -> dict[str, bytes]:
    files = {}
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if not is_ignored(name)]
        for name in names:
            if not is_ignored(name) and not is_backup(name):
                file = Path(folder, name)
                files[file.relative_to(top).as_posix()] = file.read_bytes()
    return files
