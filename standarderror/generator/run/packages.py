"""Which packages a lecture imports, read from its code and the author's modules without running.

The answer chooses what to preload and which versions the pins name. No result's validity rests
on it, so an import that it misses costs only time.
"""

import ast
import contextlib
import functools
import platform
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from standarderror.generator.course.python_source import tree_of
from standarderror.generator.run.environment import GENERATOR

# Slow to import, and without effects that another lecture could notice.
_PRELOADED = {"numpy", "scipy", "sklearn", "matplotlib", "pandas"}
_NEVER_PRELOADED = {"experimental", "conftest", "tests", "testing", "backends", "__main__", "f2py"}
_BRINGS = {
    "numpy": ("numpy.random",),
    "scipy": ("numpy",),
    "pandas": ("numpy",),
    # Always preload pyplot too. Otherwise its presence would depend on other lectures' imports.
    "matplotlib": ("numpy", "matplotlib.pyplot"),
    "sklearn": ("numpy", "scipy"),
    "seaborn": ("numpy", "pandas", "matplotlib.pyplot", "scipy.stats"),
    "statsmodels": ("numpy", "pandas", "scipy.stats"),
}
_DISTRIBUTIONS = {"sklearn": "scikit-learn"}


def imported_modules(blocks: Iterable[str], folders: Iterable[Path]) -> frozenset[str]:
    """The installed modules that `blocks` reach. Names imported from a module are among them."""
    return _reached(blocks, folders)[0]


def imported_files(blocks: Iterable[str], folders: Iterable[Path]) -> frozenset[Path]:
    """The files of the author's modules that `blocks` reach."""
    return _reached(blocks, folders)[1]


def _reached(
    blocks: Iterable[str], folders: Iterable[Path]
) -> tuple[frozenset[str], frozenset[Path]]:
    folders = list(folders)
    pending = [name for code in blocks for name in _imports(code, "")]
    seen: set[str] = set()
    installed, files = set(), set()
    while pending:
        name = pending.pop()
        top = name.partition(".")[0]
        if name in seen or top in sys.stdlib_module_names or not top:
            continue
        seen.add(name)
        homes = [GENERATOR.parent.parent] if top == "standarderror" else folders
        home = next((folder for folder in homes if _module_file(folder, top)), None)
        if home is None and (top in _BRINGS or not any((f / top).is_dir() for f in homes)):
            installed.add(name)
            pending += _BRINGS.get(top, ())
            continue
        parent = name.rpartition(".")[0]
        pending.append(parent)
        for file in filter(None, (_module_file(folder, name) for folder in homes)):
            files.add(file)
            pending += _imports(file.read_bytes(), name if file.stem == "__init__" else parent)
    return frozenset(installed), frozenset(files)


def to_preload(modules: Iterable[str]) -> tuple[str, ...]:
    parts = {name: name.split(".") for name in modules}
    return tuple(
        name
        for name in sorted(parts)
        if parts[name][0] in _PRELOADED and _NEVER_PRELOADED.isdisjoint(parts[name])
    )


def versions(modules: Iterable[str]) -> dict[str, str]:
    tops = {name.partition(".")[0] for name in modules}
    found = sorted(filter(None, map(_distribution, tops)))
    return {"python": platform.python_version(), **dict(found)}


@functools.cache
def _distribution(module: str) -> tuple[str, str] | None:
    from importlib import metadata

    name = _DISTRIBUTIONS.get(module, module)
    # An interrupted install leaves a package with no metadata.
    with contextlib.suppress(metadata.PackageNotFoundError, FileNotFoundError):
        if not any(metadata.distributions(name=name)):
            # This reads the file list of every package, so it comes second.
            name = (metadata.packages_distributions().get(module) or [name])[0] or name
        if version := metadata.version(name):
            return name.lower(), version
    return None


def _module_file(folder: Path, name: str) -> Path | None:
    base = folder.joinpath(*name.split("."))
    return next((f for f in (base / "__init__.py", base.with_suffix(".py")) if f.is_file()), None)


@functools.lru_cache(maxsize=1024)
def _imports(code: str | bytes, package: str) -> tuple[str, ...]:
    return tuple(_names(tree_of(code), package))


def _names(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package.rsplit(".", node.level - 1)[0] if node.level else ""
            module = ".".join(filter(None, (base, node.module)))
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names if alias.name != "*")
