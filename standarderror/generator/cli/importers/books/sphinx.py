"""A Sphinx project: `conf.py`, which is read and never run, and the pages' toctrees."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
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
from standarderror.generator.cli.importers.convert.grammar import directives_in
from standarderror.generator.cli.importers.documents import read_document
from standarderror.generator.cli.importers.origin import (
    Origin,
    as_dict,
    as_list,
    folder_of,
    joined,
    under,
)
from standarderror.generator.course.python_source import tree_of

_RST_TOCTREE = re.compile(r"(?m)^( *)\.\. toctree::.*\n((?:\1[ \t]+.*\n?|[ \t]*\n)*)")


def read_sphinx(origin: Origin, folder: str) -> Book:
    config = sphinx_settings(origin, folder)
    home = page_at(origin, folder, config.get("root_doc") or config.get("master_doc") or "index")
    settings = course_settings(config, title=config.get("project"))
    entries = tuple(_toctrees(origin, folder, home, {home}))
    return configured(Book("Sphinx project", folder, "myst", home, entries, settings), config)


def configured(book: Book, config: Mapping[str, Any]) -> Book:
    """The book with what Sphinx's settings say. Jupyter Book 1 has the same ones."""
    tables = (
        under(config, "mathjax_config", "TeX", "Macros"),
        under(config, "mathjax2_config", "TeX", "Macros"),
        *(under(config, f"mathjax{version}_config", "tex", "macros") for version in ("", 3, 4)),
    )
    hides = {"echo": "nb_remove_code_source", "output": "nb_remove_code_outputs"}
    sites = as_dict(config.get("intersphinx_mapping"))
    return replace(
        book,
        settings={
            **book.settings,
            **({"solutions": False} if config.get("hide_solutions") else {}),
        },
        execute={option: False for option, key in hides.items() if config.get(key)},
        macros="\n".join(filter(None, map(tex_definitions, tables))),
        bibliographies=paths_in(book.folder, as_list(config.get("bibtex_bibfiles"))),
        substitutions=as_dict(config.get("myst_substitutions")),
        sites={name: str(as_list(site)[0]) for name, site in sites.items() if site},
    )


def sphinx_settings(origin: Origin, folder: str) -> dict[str, Any]:
    """The constants that `conf.py` sets."""
    code = origin.text(path) if origin.has(path := joined(folder, "conf.py")) else ""
    found = {}
    for statement in ast.iter_child_nodes(tree_of(code)):
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, ast.expr() as value
            ):
                with suppress(ValueError, TypeError):
                    found[name] = ast.literal_eval(value)
    return found


def _toctrees(origin: Origin, top: str, page: str, seen: set[str]) -> Iterator[Entry]:
    for caption, names in _lists(origin, page) if origin.has(page) else ():
        entries = []
        for entry in (each for name in names for each in _named(origin, top, page, name)):
            if entry.url:
                entries.append(entry)
            elif entry.path not in seen:
                seen.add(entry.path)
                children = tuple(_toctrees(origin, top, entry.path, seen))
                entries.append(replace(entry, children=children))
        yield from [Entry(title=caption, children=tuple(entries))] if caption else entries


def _lists(origin: Origin, page: str) -> Iterator[tuple[str, list[str]]]:
    """The caption and the lines of each toctree on a page."""
    for cell in read_document(origin, page, "myst").cells:
        for directive in directives_in(cell.source) if cell.kind == "markdown" else ():
            if directive.name == "toctree":
                yield directive.option("caption"), re.findall(r"\S.*", directive.body)
        for _, body in _RST_TOCTREE.findall(cell.source):
            caption = re.search(r":caption: *(.*)", body)
            yield caption[1] if caption else "", re.findall(r"(?m)^\s*([^:\s].*)", body)


def _named(origin: Origin, top: str, page: str, line: str) -> tuple[Entry, ...]:
    titled = re.fullmatch(r"(.*?)\s*<(.+)>", line.strip())
    title, name = titled.groups() if titled else ("", line.strip())
    folder = top if name.startswith("/") else folder_of(page)
    if "://" in name:
        return (Entry(title=title, url=name),)
    if "*" in name:
        return matching(origin, folder, name)
    is_generated = name in ("self", "genindex", "modindex", "search")
    return () if is_generated else (Entry(page_at(origin, folder, name), title),)
