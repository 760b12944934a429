"""A folder with no table of contents: its pages in order of name, and each folder a part."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatch
from typing import Any

from standarderror.generator.cli.authoring.creating import as_title
from standarderror.generator.cli.importers.books.book import Book, Entry, is_page
from standarderror.generator.cli.importers.documents import MARKDOWN
from standarderror.generator.cli.importers.origin import Origin, stem_of

_ABOUT_THE_REPOSITORY = ("LICENSE", "LICENCE", "CONTRIBUTING", "CHANGE", "CODE_OF_CONDUCT")


def read_folder(origin: Origin, execute: Mapping[str, Any]) -> Book:
    home, entries = pages_under(origin, ".")
    settings = {"title": as_title(origin.root.name)}
    return Book(
        "folder of notebooks", home=home, entries=entries, settings=settings, execute=execute
    )


def pages_under(
    origin: Origin, folder: str, excluded: Sequence[str] = ()
) -> tuple[str, tuple[Entry, ...]]:
    """The front page, if there is one, and the other entries."""
    entries = tuple(_entries(origin, folder, excluded))
    homes = (
        entry.path
        for name in ("index", "readme")
        for entry in entries
        if stem_of(entry.path).lower() == name
    )
    home = next(homes, "")
    others = tuple(entry for entry in entries if not home or entry.path != home)
    # A single folder of pages is the course, not a part of it.
    while len(others) == 1 and not others[0].path:
        others = others[0].children
    return home, others


def _entries(origin: Origin, folder: str, excluded: Sequence[str]) -> Iterator[Entry]:
    for path in origin.entries(folder):
        name = posixpath.basename(path)
        if name.startswith(("_", *_ABOUT_THE_REPOSITORY)) or name.endswith(".rst"):
            continue
        if any(fnmatch(path, each) for each in excluded):
            continue
        if origin.has(path):
            yield from [Entry(path)] * is_page(origin, path)
        elif not (origin.root / path).is_symlink():
            children = tuple(_entries(origin, path, excluded))
            # A folder of data often has a README, which is no lecture.
            if not all(_is_readme(child.path) for child in children):
                yield Entry(title=as_title(name), children=children)


def _is_readme(path: str) -> bool:
    return stem_of(path).lower() == "readme" and path.endswith(MARKDOWN)
