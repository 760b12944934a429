"""Where each page and file goes. They keep their places, so that relative paths still work."""

import posixpath
import re
from collections.abc import Collection, Mapping, Sequence

from standarderror.generator.cli.importers.origin import (
    ancestors,
    folder_of,
    joined,
    relative,
    stem_of,
)
from standarderror.generator.course.names import FOLDER, PARKED
from standarderror.generator.model.course import INTRODUCTION
from standarderror.generator.model.frozen import Frozen

_RESERVED = (FOLDER, "build", "templates")


class Layout(Frozen):
    """The old folder `base` becomes the course's folder `target`. `pages` has each page's path."""

    base: str
    pages: Mapping[str, str]
    target: str = FOLDER

    def place(self, path: str) -> str:
        return self.pages.get(path) or self.place_of_file(path)

    def place_of_file(self, path: str) -> str:
        return joined(self.target, relative(path, self.base))

    def slug(self, page: str) -> str:
        return relative(self.pages[page], FOLDER).removesuffix(".md").removesuffix("/index")


def lay_out(pages: Sequence[str], home: str, files: Collection[str] = ()) -> Layout:
    """`lectures/` is the deepest folder that has all the pages and leaves `files` in the course."""
    # A front page may move down to the others. Any paths in its code are seen to later.
    others = [page for page in pages if page != home] or pages
    base = posixpath.commonpath([f"/{folder_of(page)}" for page in others])[1:] or "."
    base = next(each for each in (base, *ancestors(base)) if all(_fits(f, each) for f in files))
    places = {home: f"{FOLDER}/{INTRODUCTION}.md"} if home in pages else {}
    taken = {INTRODUCTION}
    for page in pages:
        if page not in places:
            # A folder whose name starts with an underscore would not be built.
            folder = re.sub(
                f"/{PARKED}+(?=[^/])", "/", joined(FOLDER, relative(folder_of(page), base))
            )
            places[page] = _free_path(folder, stem_of(page), taken)
    return Layout(base, places)


def _fits(path: str, base: str) -> bool:
    first, second, *_ = [*relative(path, base).split("/"), ""]
    return first != ".." or second not in ("..", *_RESERVED)


def _free_path(folder: str, stem: str, taken: set[str]) -> str:
    """`a.md` and `a/index.md` would have one address, and a README is not built."""
    stem = re.sub(r'[\x00-\x1f\\:*?"<>|\[\]]', "-", stem).lstrip(f"{PARKED}-#~ ").strip() or "page"
    stem = INTRODUCTION if stem.lower() in (INTRODUCTION, "readme") else stem
    names = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 3)))
    for name in names:
        slug = relative(f"{folder}/{name}", FOLDER).removesuffix(f"/{INTRODUCTION}").casefold()
        if slug not in taken:
            break
    taken.add(slug)
    return f"{folder}/{name}.md"
