"""Lectures that the author has set aside. They are not built, and their pins wait for them."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from standarderror.generator.course.ignore import is_backup
from standarderror.generator.course.names import ENDINGS, FOLDER, PINS_ENDING, slug_of
from standarderror.generator.model.course import Source

_HAS_CODE = re.compile(rb"(```|~~~) *\{?\.?py|\{python\}|\"cell_type\"")


def parked_lectures(
    root: Path, paths: Iterable[str], lecture_folders: Collection[str], wanted: Collection[str]
) -> Iterator[Source]:
    """Those of `paths` that are lectures set aside, each under the slug that it would have.

    That is `_a.md`, `_old/a.md` or `a.md.off`. A file with any other ending, such as `a.txt`,
    counts only if it has code and its slug is `wanted` by a pin file that has no lecture.
    """
    for path in paths:
        folder, _, name = path.rpartition("/")
        if name.endswith(PINS_ENDING) or slug_of(path):
            continue
        if is_backup(name) and (root / path).with_suffix("").exists():
            continue  # `a.md.bak` beside `a.md`
        found = re.fullmatch(rf"(.+?)\.({'|'.join(ENDINGS)})([._-][\w.-]*)?", name, re.I)
        stem = (found[1] if found else name.rpartition(".")[0] or name).lstrip("_")
        if stem.lower() == "index":
            stem = folder.rpartition("/")[2].lstrip("_") if folder != FOLDER else stem
        elif folder != FOLDER and folder in lecture_folders:
            continue  # a lecture's data
        slug = slug_of(f"{FOLDER}/{stem}.md") if found or wanted else None
        if slug and (found or (slug.casefold() in wanted and has_code(root / path))):
            yield Source(path, slug)


def has_code(file: Path) -> bool:
    if not os.path.isfile(file) or not os.access(file, os.R_OK):
        return False
    with file.open("rb") as stream:
        return bool(_HAS_CODE.search(stream.read(1_000_000)))
