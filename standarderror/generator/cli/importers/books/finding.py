"""Which kind of project a folder holds."""

import posixpath
from collections.abc import Callable
from dataclasses import replace

from standarderror.generator.cli.importers.books.book import Book, Entry
from standarderror.generator.cli.importers.books.folder import read_folder
from standarderror.generator.cli.importers.books.jupyter_book import read_book_1, read_book_2
from standarderror.generator.cli.importers.books.quarto import enclosing_options, read_quarto
from standarderror.generator.cli.importers.books.sphinx import read_sphinx
from standarderror.generator.cli.importers.origin import Origin, joined
from standarderror.generator.model.problems import UsageError

# A project that has moved to a newer tool often keeps the older one's files.
READERS: dict[str, Callable[[Origin, str], Book]] = {
    "_quarto.yml": read_quarto,
    "_quarto.yaml": read_quarto,
    "myst.yml": read_book_2,
    "_toc.yml": read_book_1,
    "conf.py": read_sphinx,
}
_DEEPEST = 2


def read_book(origin: Origin) -> Book:
    """The project in the folder or just below it. With none, the folder's own notebooks."""
    folders = ["."]
    for _ in range(_DEEPEST + 1):
        projects = {folder: name for folder in folders if (name := _project_file(origin, folder))}
        if len(projects) > 1:
            names = " and ".join(projects)
            raise UsageError(f"{origin.root.name} holds several projects, in {names}. Name one.")
        for folder, name in projects.items():
            return _each_page_once(READERS[name](origin, folder))
        folders = [each for top in folders for each in origin.entries(top) if not origin.has(each)]
    return _each_page_once(read_folder(origin, enclosing_options(origin.root)))


def _project_file(origin: Origin, folder: str) -> str:
    names = [name for name in READERS if origin.has(joined(folder, name))]
    # Other programs have a `conf.py` too.
    if names == ["conf.py"] and "extensions" not in origin.text(joined(folder, "conf.py")):
        return ""
    return next(iter(names), "")


def _each_page_once(book: Book) -> Book:
    """Patterns overlap, and jupytext keeps one notebook in several files of the same name."""
    seen = {posixpath.splitext(book.home)[0]}

    def kept(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        found: list[Entry] = []
        for entry in entries:
            name = posixpath.splitext(entry.path)[0]
            path = "" if name in seen else entry.path
            seen.add(name)
            children = kept(entry.children)
            if path or children or entry.url:
                found.append(replace(entry, path=path, children=children))
        return tuple(found)

    return replace(book, entries=kept(book.entries))
