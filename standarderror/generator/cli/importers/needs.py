"""The files that a page's code names: data, folders of data, and modules.

The code is not run, so any string in it may be a path, a part of one or a pattern.
"""

import posixpath
import re
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase

from standarderror.generator.cli.importers.documents import MARKDOWN
from standarderror.generator.cli.importers.origin import (
    Origin,
    ancestors,
    folder_of,
    joined,
    stem_of,
)
from standarderror.generator.course.names import PINS_ENDING
from standarderror.generator.course.other_tools import PROJECT_FILE

_STRING = re.compile(r"""(?=(["'])([^"'\n]{1,250})\1)""")
_COMMAND = re.compile(r"(?m)^[ \t]*(?:\w+ *= *)?[!%].*")
_IMPORT = re.compile(
    r"(?m)^[ \t]*(?:from +\.*(\w+)|import +([\w., ]+)|%(?:load_ext|aimport) +(\w+))"
)
_FIELD = re.compile(r"\{[^{}]*\}|%\d*[sd]")
_LOOKS_UP = re.compile(r"\.parents?\b|dirname|pardir|\bhere\(")


def named_files(
    origin: Origin, folder: str, code: str, page_folders: Collection[str]
) -> Iterator[str]:
    """Private files are among them, so that the author can be told. `folder` is where it runs."""
    seen: set[str] = set()
    queue = [(folder, code)]
    for home, text in queue:
        names = _names(text)
        places = [folder, home, *(ancestors(home) if _LOOKS_UP.search(text) else ())]
        places += _folders(origin, places, names)
        found = [
            *_files(origin, list(dict.fromkeys(places)), names, {*page_folders, folder}),
            *_modules(origin, [*places, *ancestors(folder)], text),
        ]
        for path in found:
            if path not in seen and _is_material(path):
                seen.add(path)
                yield path
                if path.endswith(".py") and origin.has(path):
                    module = (origin.root / path).read_text("utf-8", "replace")
                    queue.append((folder_of(path), module))


def _names(code: str) -> set[str]:
    code = re.sub(r"(?m)^[ \t]*#.*", "", code)
    names = {found[2] for found in _STRING.finditer(code)}
    names |= {word for line in _COMMAND.findall(code) for word in line.split()[1:]}
    # `sqlite:///a.db` holds a path, and code that downloads a file often looks for it first.
    names |= {
        name.partition(":///")[2] or name.rpartition("/")[2] for name in names if "://" in name
    }
    patterns = (_FIELD.sub("*", name).replace("\\\\", "/") for name in names)
    # In `f"{folder}/a.csv"` and `folder + "/a.csv"`, the folder is one of the other strings.
    return {
        name for each in patterns if (name := re.sub(r"^(\*?/)+", "", each)) and "\0" not in name
    }


def _folders(origin: Origin, places: list[str], names: set[str]) -> list[str]:
    """The folders that the strings lead to, joined up to three deep."""
    found = dict.fromkeys(places)
    for _ in range(3):
        paths = [joined(place, name) for place in places for name in sorted(names)]
        places = [path for path in paths if path not in found and (origin.is_folder(path))]
        found |= dict.fromkeys(places)
    return [path for path in found if origin.has_folder(path)]


def _files(origin: Origin, places: list[str], names: set[str], pages: set[str]) -> Iterator[str]:
    holds_pages = {each for folder in pages for each in (folder, *ancestors(folder))}
    for place in places:
        beside = [path for path in origin.entries(place) if origin.has(path)]
        for name in sorted(names):
            path = joined(place, name)
            if origin.is_file(path):
                yield path
            elif origin.is_folder(path):
                yield from origin.walk(path) if path not in holds_pages else ()
            elif "*" in name and re.search(r"\w/|\.[A-Za-z]\w*$", name):
                top = folder_of(path.partition("*")[0] + "x")
                candidates = (
                    origin.walk(top) if "/" in path.partition("*")[2] else origin.entries(top)
                )
                yield from (
                    each for each in candidates if fnmatchcase(each, path) and origin.has(each)
                )
            elif "." not in name:  # as in `name + ".csv"`
                yield from (
                    each
                    for each in beside
                    if stem_of(each) == name
                    and any(n.endswith(posixpath.splitext(each)[1]) for n in names)
                )


def _modules(origin: Origin, places: list[str], code: str) -> Iterator[str]:
    lists = (",".join(groups) for groups in _IMPORT.findall(code))
    names = {found for each in lists for found in re.findall(r"(?:^|,) *(\w+)", each)}
    for name in sorted(names):
        for place in places:
            if origin.is_file(module := joined(place, f"{name}.py")):
                yield module
                break
            package = list(origin.walk(joined(place, name)))
            if any(path.endswith(".py") for path in package):
                yield from package
                break


def _is_material(path: str) -> bool:
    """Pages that the book does not list may be drafts or solutions, so they stay behind."""
    name = posixpath.basename(path)
    is_settings = name == "pyproject.toml" or PROJECT_FILE.fullmatch(name)
    return not (is_settings or name.lower().endswith((*MARKDOWN, ".ipynb", PINS_ENDING)))
