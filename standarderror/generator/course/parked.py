"""Lectures that the author has set aside. They are not built, and their pins are kept."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from standarderror.generator.course.ignore import is_backup
from standarderror.generator.course.names import ENDINGS, FOLDER, PINS_ENDING, SEEDS_ENDING, slug_of
from standarderror.generator.model.course import Source
from standarderror.generator.model.problems import Problem

_HAS_CODE = re.compile(rb"(```|~~~) *\{?\.?py|\{python\}|\"cell_type\"")


def parked_lectures(
    root: Path, paths: Iterable[str], lecture_folders: Collection[str], pins: Collection[str]
) -> Iterator[Source]:
    """Those of `paths` that are lectures set aside, each with the name that it would have.

    That is `_a.md`, `_old/a.md`, `a.md.off`, or a nested file that `contents` does not list.
    Among a lecture's data it must have code. With any other ending, such as `a.txt`, it must also
    have the name of one of `pins`, the slugs of the pin files that have no lecture.
    """
    wanted = {slug.rpartition("/")[2] for slug in pins}
    for path in paths:
        folder, _, name = path.rpartition("/")
        if name.endswith(PINS_ENDING) or "/" not in (slug_of(path) or "/"):
            continue
        if is_backup(name) and (root / path).with_suffix("").exists():
            continue  # `a.md.bak` beside `a.md`
        found = re.fullmatch(rf"(.+?)\.({'|'.join(ENDINGS)})([._-][\w.-]*)?", name, re.I)
        stem = (found[1] if found else name.rpartition(".")[0] or name).lstrip("_")
        if stem.lower() == "index" and folder != FOLDER:
            stem = folder.rpartition("/")[2].lstrip("_")
        slug = slug_of(f"{FOLDER}/{stem}.md") if found or wanted else None
        if slug and (found or slug.casefold() in wanted):
            may_be_data = not found or folder in lecture_folders or folder.count("/") > 1
            if not may_be_data or has_code(root / path):
                yield Source(path, slug)


def find_orphans(
    pins: Mapping[str, str],
    sources: Collection[Source],
    parked: Collection[Source],
    lecture_folders: Collection[str],
) -> Iterator[str]:
    """Those of `pins` (slugs in lower case, by path) that no parked lecture could come back for."""
    built = {source.slug.casefold() for source in sources}
    for path, slug in pins.items():
        above, _, name = f"{FOLDER}/{slug}".rpartition("/")
        is_awaited = any(
            source.slug.casefold() == name
            and source.path.casefold().startswith(f"{above}/")
            and ("/" in slug or source.folder not in lecture_folders)
            for source in parked
        )
        # Where a lecture has the same slug as a parked copy, the pins are the lecture's.
        if slug in built or not is_awaited:
            yield path


def stray_findings(paths: Collection[str], parked: Collection[Source]) -> Iterator[Problem]:
    """Findings with no lecture. Those beside a pin file are left to `pin`, which moves both."""
    present, awaited = set(paths), {source.slug for source in parked}
    for path in paths:
        if not path.endswith(SEEDS_ENDING):
            continue
        stem = path.removesuffix(SEEDS_ENDING)
        owners = (stem + PINS_ENDING, *(f"{stem}.{ending}" for ending in ENDINGS))
        if present.isdisjoint(owners) and slug_of(f"{stem}.md") not in awaited:
            advice = "If you renamed the lecture, rename this file to match. Otherwise delete it."
            yield Problem(path, 1, "these findings have no lecture", advice, warning=True)


def has_code(file: Path) -> bool:
    if not os.path.isfile(file) or not os.access(file, os.R_OK):
        return False
    with file.open("rb") as stream:
        return bool(_HAS_CODE.search(stream.read(1_000_000)))
