"""What every kind of project has to say about itself."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import field
from fnmatch import fnmatch
from typing import Any

from standarderror.generator.cli.importers.documents import ENDINGS, Dialect, is_notebook_script
from standarderror.generator.cli.importers.origin import Origin, as_dict, as_list, joined, under
from standarderror.generator.model.frozen import Frozen


class Entry(Frozen):
    """A line of a table of contents: a page, a heading over other entries, both, or a web link."""

    path: str = ""
    title: str = ""
    children: tuple["Entry", ...] = ()
    url: str = ""

    def flattened(self) -> list["Entry"]:
        return [self, *(each for child in self.children for each in child.flattened())]


class Book(Frozen):
    """A project. `folder` is where its paths that start with `/` count from.

    `home` is its front page. `settings` are spelt as a course's are, and `execute` as a block's.
    `code_folder` is where its code ran, if not beside each page. `sites` are the other Sphinx
    sites that it links to, by name.
    """

    kind: str
    folder: str = "."
    dialect: Dialect | None = None
    home: str = ""
    entries: tuple[Entry, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    execute: Mapping[str, Any] = field(default_factory=dict)
    macros: str = ""
    bibliographies: tuple[str, ...] = ()
    substitutions: Mapping[str, Any] = field(default_factory=dict)
    sites: Mapping[str, str] = field(default_factory=dict)
    code_folder: str = ""

    @property
    def listed(self) -> list[Entry]:
        return Entry(self.home, "", self.entries).flattened()


def page_at(origin: Origin, folder: str, name: object) -> str:
    """The file that a table of contents means, with or without its ending. It may not exist."""
    path = joined(folder, str(name).strip().lstrip("/"))
    candidates = (path, *(path + ending for ending in (*ENDINGS, ".Rmd")))
    return next((each for each in candidates if origin.has(each)), path)


def is_page(origin: Origin, path: str) -> bool:
    if path.endswith(".py"):
        return is_notebook_script((origin.root / path).read_text("utf-8", "replace"))
    return path.lower().endswith(ENDINGS)


def matching(origin: Origin, folder: str, pattern: object) -> tuple[Entry, ...]:
    """The pages that a pattern matches. Only `**` reaches into folders."""
    full = joined(folder, str(pattern).lstrip("/"))
    return tuple(
        Entry(path)
        for path in origin.walk(folder)
        if fnmatch(path, full.replace("**/", "*"))
        and ("**" in full or path.count("/") == full.count("/"))
        and is_page(origin, path)
    )


def course_settings(keys: object, **more: object) -> dict[str, Any]:
    """The title, description, author and language among these keys, and whichever of `more`."""
    authors = as_list(under(keys, "authors") or under(keys, "author"))
    given = {
        "title": under(keys, "title"),
        "description": under(keys, "description") or under(keys, "subtitle"),
        "author": ", ".join(filter(None, map(_name, authors))),
        "language": under(keys, "lang") or under(keys, "language"),
    } | more
    return {
        key: str(value).strip()
        for key, value in given.items()
        if isinstance(value, str | int) and value
    }


def _name(author: object) -> str:
    name = under(author, "name") or author
    parts = (under(name, "literal"), under(name, "given"), under(name, "family"))
    return name if isinstance(name, str) else " ".join(str(part) for part in parts if part)


def tex_definitions(macros: object) -> str:
    """MathJax's or KaTeX's table of macros, as TeX."""
    return "\n".join(_definition(str(name), body) for name, body in as_dict(macros).items())


def _definition(name: str, value: object) -> str:
    body, *rest = as_list(under(value, "macro") or value) or [""]
    count = rest[0] if rest else max(re.findall(r"(?<!\\)#(\d)", str(body)), default=0)
    arguments = "".join(f"[{each}]" for each in (count, *rest[1:2])) if count else ""
    return "\\newcommand{\\" + name.lstrip("\\") + f"}}{arguments}{{{body}}}"


def paths_in(folder: str, names: Iterable[object]) -> tuple[str, ...]:
    return tuple(joined(folder, str(name).lstrip("/")) for name in names)
