"""Jupyter Book 1 (`_toc.yml` and `_config.yml`) and 2 (`myst.yml`)."""

from collections.abc import Iterator
from fnmatch import fnmatch
from typing import Any

from standarderror.generator.cli.importers.books.book import (
    Book,
    Entry,
    course_settings,
    matching,
    page_at,
    paths_in,
    tex_definitions,
)
from standarderror.generator.cli.importers.books.folder import pages_under
from standarderror.generator.cli.importers.books.sphinx import configured, sphinx_settings
from standarderror.generator.cli.importers.origin import (
    Origin,
    as_dict,
    as_list,
    joined,
    under,
)

# Each format of table of contents has its own words for the same nesting.
_CHILDREN = ("parts", "chapters", "sections", "subtrees", "entries", "children")


def read_book_1(origin: Origin, folder: str) -> Book:
    config = origin.settings(joined(folder, "_config.yml"))
    sphinx = {
        "bibtex_bibfiles": config.get("bibtex_bibfiles"),
        "myst_substitutions": under(config, "parse", "myst_substitutions"),
    } | as_dict(under(config, "sphinx", "config"))
    if not config:  # Sphinx itself can read a `_toc.yml` too.
        sphinx = sphinx_settings(origin, folder)
    settings = course_settings({**sphinx, "title": sphinx.get("project"), **config})
    home, entries = _with_home(origin, folder, _toc_file(origin, folder))
    return configured(Book("Jupyter Book", folder, "myst", home, entries, settings), sphinx)


def read_book_2(origin: Origin, folder: str) -> Book:
    config = origin.settings(joined(folder, "myst.yml"))
    project: dict[str, Any] = {}
    for name in as_list(config.get("extends") or config.get("extend")):
        project |= as_dict(origin.settings(joined(folder, str(name))).get("project"))
    project |= as_dict(config.get("project"))
    toc = as_list(project.get("toc")) or _toc_file(origin, folder)
    excluded = paths_in(folder, as_list(project.get("exclude")))
    home, entries = (
        _with_home(origin, folder, toc) if toc else pages_under(origin, folder, excluded)
    )
    # With no list of its own, MyST reads every BibTeX file in the project.
    bibliographies = paths_in(folder, as_list(project.get("bibliography"))) or tuple(
        path
        for path in origin.walk(folder)
        if path.endswith(".bib") and not any(fnmatch(path, each) for each in excluded)
    )
    removes_output = str(under(project, "settings", "output_stdout")).startswith("remove")
    return Book(
        "MyST project",
        folder,
        "myst",
        home,
        entries,
        course_settings({"title": under(config, "site", "title"), **project}),
        execute={"output": False} if removes_output else {},
        macros=tex_definitions(project.get("math")),
        bibliographies=bibliographies,
    )


def _toc_file(origin: Origin, folder: str) -> list[Any]:
    toc = origin.settings(joined(folder, "_toc.yml"))
    return as_list(toc.get("", toc))  # Before version 0.11, the file was a list.


def _with_home(origin: Origin, folder: str, toc: list[Any]) -> tuple[str, tuple[Entry, ...]]:
    entries = tuple(_entries(origin, folder, toc))
    if entries and entries[0].path:
        return entries[0].path, (*entries[0].children, *entries[1:])
    return "", entries


def _entries(origin: Origin, folder: str, items: list[Any]) -> Iterator[Entry]:
    for item in items:
        keys = as_dict(item) or {"file": item}
        nested = [each for key in _CHILDREN for each in as_list(keys.get(key))]
        children = tuple(_entries(origin, folder, nested))
        titles = (keys.get(key) for key in ("title", "caption", "part", "header"))
        title = str(next(filter(None, titles), ""))
        if pattern := keys.get("glob") or keys.get("pattern"):
            yield from matching(origin, folder, pattern)
        elif name := keys.get("file") or keys.get("root"):
            yield Entry(page_at(origin, folder, name), title, children)
        elif title or keys.get("url"):
            yield Entry("", title, children, str(keys.get("url") or ""))
        else:
            yield from children
