"""A Quarto book or website: `_quarto.yml`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from standarderror.generator.cli.importers.books.book import (
    Book,
    Entry,
    course_settings,
    matching,
    page_at,
    paths_in,
)
from standarderror.generator.cli.importers.books.folder import pages_under
from standarderror.generator.cli.importers.documents import ENDINGS
from standarderror.generator.cli.importers.origin import (
    Origin,
    as_dict,
    as_list,
    joined,
    under,
)
from standarderror.generator.course.execute import results

_CHILDREN = ("chapters", "contents", "menu", "left", "right")
_OPTIONS = ("echo", "eval", "output", "include", "code-fold")
_SLIDES = re.compile(r"(\S+-)?(revealjs|pptx|beamer|dashboard)")
_DEFINITION = re.compile(r"(?m)^\s*(\\(?:(?:re)?newcommand|DeclareMathOperator|def)\b.*\})\s*$")


def read_quarto(origin: Origin, folder: str) -> Book:
    name = "_quarto.yml" if origin.has(joined(folder, "_quarto.yml")) else "_quarto.yaml"
    config = dict(origin.settings(joined(folder, name)))
    profiles = as_list(under(config, "profile", "default"))
    profiles = profiles or as_list(as_list(under(config, "profile", "group") or [""])[0])[:1]
    more = [*as_list(config.get("metadata-files")), *(f"_quarto-{each}.yml" for each in profiles)]
    for path in paths_in(folder, more):
        config = _merged(config, origin.settings(path))
    site = as_dict(config.get("book") or config.get("website"))
    if "book" in config:
        appendices = {"part": "Appendices", "chapters": site.get("appendices")}
        entries = tuple(_entries(origin, folder, [*as_list(site.get("chapters")), appendices]))
    else:
        menus = [*as_list(site.get("sidebar")), site.get("navbar")]
        entries = (*_entries(origin, folder, menus), *_rendered(origin, folder, config))
    home = page_at(origin, folder, "index")
    return Book(
        "Quarto project",
        folder,
        "quarto",
        home if origin.has(home) else "",
        entries,
        course_settings(as_dict(config.get("project")) | config | site),
        execute=execute_options(config),
        macros=header_macros(origin, folder, config),
        bibliographies=paths_in(folder, as_list(config.get("bibliography"))),
        substitutions={"var": origin.settings(joined(folder, "_variables.yml")), "meta": config},
        code_folder=folder if under(config, "project", "execute-dir") == "project" else "",
    )


def execute_options(keys: Mapping[str, Any]) -> dict[str, Any]:
    """The defaults for blocks, from wherever Quarto lets them stand."""
    formats = keys.get("format")
    names = [str(name) for name in as_dict(formats) or as_list(formats)]
    shown = "html" if "html" in names else next(iter(names), "")
    own = as_dict(under(formats, shown))
    given = {key: value for key, value in keys.items() if key != "output"}
    for more in (keys.get("execute"), under(keys, "knitr", "opts_chunk"), own, own.get("execute")):
        given |= as_dict(more)
    hides = _SLIDES.fullmatch(shown) or under(keys, "project", "type") == "manuscript"
    options: dict[str, Any] = {"echo": False} if hides else {}
    options |= {key: given[key] for key in _OPTIONS if key in given}
    with suppress(KeyError, ValueError):
        options.setdefault("output", results(str(given["results"])))
    if keys.get("execute") is False or under(keys, "execute", "enabled") is False:
        options["eval"] = False
    return options


def enclosing_options(folder: Path) -> dict[str, Any]:
    """A file or folder that is taken out of a Quarto project must not show what that one hid."""
    options: dict[str, Any] = {}
    for each in (folder, *folder.parents):
        for name in ("_metadata.yml", "_quarto.yml", "_quarto.yaml"):
            options = execute_options(Origin(each).settings(name)) | options
        if any((each / name).exists() for name in ("_quarto.yml", "_quarto.yaml")):
            return options
    return {}


def header_macros(origin: Origin, folder: str, keys: Mapping[str, Any]) -> str:
    """The one-line TeX definitions in what is put at the head of each page."""
    texts = [str(each) for each in as_list(keys.get("header-includes"))]
    for place in (keys, under(keys, "format", "html")):
        for key in ("include-in-header", "include-before-body"):
            for item in as_list(under(place, key)):
                path = joined(folder, str(under(item, "file") or item))
                texts.append(origin.text(path) if origin.has(path) else str(under(item, "text")))
    return "\n".join(line for text in texts for line in _DEFINITION.findall(text))


def _merged(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(first)
    for key, value in second.items():
        if isinstance(value, dict):
            value = _merged(as_dict(first.get(key)), value)
        elif isinstance(value, list):
            value = [*as_list(first.get(key)), *value]
        merged[key] = value
    return merged


def _entries(origin: Origin, folder: str, items: list[Any]) -> Iterator[Entry]:
    for item in filter(None, items):
        keys = as_dict(item) or {"href": item}
        nested = [each for key in _CHILDREN for each in as_list(keys.get(key))]
        children = tuple(_entries(origin, folder, nested))
        title = str(keys.get("part") or keys.get("section") or keys.get("text") or "")
        name = str(keys.get("href") or keys.get("file") or keys.get("auto") or "")
        if title.endswith(ENDINGS):
            name, title = title, ""
        if "://" in name or name.startswith("mailto:"):
            continue
        if "*" in name:
            yield from matching(origin, folder, name)
        elif name in ("auto", "True") or (name and origin.has_folder(joined(folder, name))):
            inside = folder if name in ("auto", "True") else joined(folder, name)
            home, found = pages_under(origin, inside)
            yield from (Entry(home), *found)
        elif name.endswith((*ENDINGS, ".html")):
            yield Entry(page_at(origin, folder, name.removesuffix(".html")), title, children)
        else:
            yield from [Entry("", title, children)] if title and children else children


def _rendered(origin: Origin, folder: str, config: Mapping[str, Any]) -> Iterator[Entry]:
    """A website also has the pages that no menu lists."""
    patterns = [str(each) for each in as_list(under(config, "project", "render"))]
    wanted = [each for each in patterns if not each.startswith("!")]
    unwanted = [each[1:] for each in patterns if each.startswith("!")]
    unwanted += [*as_list(under(config, "project", "output-dir")), "README.*", "*/README.*"]
    _, entries = pages_under(origin, folder, paths_in(folder, unwanted))
    for entry in entries:
        pages = tuple(
            each
            for each in entry.flattened()
            if each.path and (not wanted or _is_wanted(each.path, paths_in(folder, wanted)))
        )
        yield from pages if entry.path else [Entry("", entry.title, pages)]


def _is_wanted(path: str, patterns: tuple[str, ...]) -> bool:
    return any(
        fnmatch(path, each.replace("**/", "*")) or path.startswith(f"{each}/") for each in patterns
    )
