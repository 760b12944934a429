"""The files that source code says it writes, reads and looks for.

A run shows only the branches that it took, and a draft is not run at all. Reading the code
fills those gaps, as far as it spells its paths out.
"""

import ast
import itertools
import posixpath
import re
from collections.abc import Iterable
from dataclasses import field

from standarderror.generator.build.sharing.calls import called, read_by, tested_by, written_by
from standarderror.generator.build.sharing.spelling import Spelling, scoped
from standarderror.generator.build.sharing.usage import UNKNOWN
from standarderror.generator.course.python_source import tree_of
from standarderror.generator.model.frozen import Frozen

_MISSING = re.compile(r"FileNotFoundError|OSError|IOError|Exception|ImportError|ModuleNotFound")
_DOWNLOADS = re.compile(r"urlretrieve|urlopen|download|fetch_|[\"']https?://")
# numpy and matplotlib add these to a name that has no ending.
_ADDED_ENDINGS = {"save": ".npy", "savez": ".npz", "savez_compressed": ".npz", "savefig": ".png"}


class Mentions(Frozen):
    """The files that some code names, by what it does with them.

    Paths from the course's root, which may hold `UNKNOWN`. `always_writes` leaves out writes under
    a condition. `tests` are the files that the code can do without: it asks whether they exist, or
    catches the error, and goes on.
    """

    writes: set[str] = field(default_factory=set)
    always_writes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    tests: set[str] = field(default_factory=set)
    downloads: bool = False


def mentions(codes: list[str], folder: str, file: str = UNKNOWN) -> Mentions:
    """Of `codes`, run in `folder`. `file` is what their `__file__` is, seen from there."""
    starts = itertools.accumulate((code.count("\n") + 1 for code in codes), initial=0)
    trees = map(ast.increment_lineno, (tree_of(code.strip()) for code in codes), starts)
    nodes = [each for tree in trees for each in scoped(tree)]
    spelling = Spelling(nodes, file)
    conditional, tried, required = _contexts(node for node, _ in nodes)
    found = Mentions(downloads=any(map(_DOWNLOADS.search, codes)))

    def paths(places: Iterable[ast.AST], scope: str, ending: str = "") -> set[str]:
        spelled = (path for place in places for path in spelling.paths(place, scope))
        return {_from_root(folder, path, ending) for path in spelled}

    for node, scope in nodes:
        match node:
            case ast.Compare(name, [ast.In() | ast.NotIn()], [ast.Call() as listing]):
                if called(listing) == "listdir":
                    found.tests.update(f"{UNKNOWN}/{each}" for each in spelling.paths(name, scope))
            case ast.Call():
                written = paths(written_by(node), scope, _ADDED_ENDINGS.get(called(node), ""))
                found.writes.update(written)
                found.always_writes.update(() if node in conditional else written)
                found.reads.update(read := paths(read_by(node), scope))
                found.tests.update(read if node in tried else ())
                found.tests.update(() if node in required else paths(tested_by(node), scope))
    return found


def _contexts(nodes: Iterable[ast.AST]) -> tuple[set[ast.AST], set[ast.AST], set[ast.AST]]:
    """The nodes under a condition, those that may miss a file, and those that insist on one."""
    conditional: set[ast.AST] = set()
    tried: set[ast.AST] = set()
    required: set[ast.AST] = set()
    for node in nodes:
        if isinstance(node, ast.If | ast.IfExp | ast.BoolOp | ast.ExceptHandler):
            conditional.update(ast.walk(node))
        match node:
            case ast.Assert(test) | ast.If(ast.UnaryOp() as test, [*_, ast.Raise()]):
                required.update(ast.walk(test))
            case ast.Try(body, handlers) if any(map(_recovers, handlers)):
                tried.update(inner for each in body for inner in ast.walk(each))
            case ast.With([first, *_]) if "suppress(" in ast.unparse(first):
                tried.update(ast.walk(node))
    return conditional, tried, required


def _recovers(handler: ast.ExceptHandler) -> bool:
    catches = handler.type is None or _MISSING.search(ast.unparse(handler.type))
    return bool(catches) and not isinstance(handler.body[-1], ast.Raise)


def _from_root(folder: str, path: str, ending: str) -> str:
    path += ending * ("." not in posixpath.basename(path) and not path.endswith(UNKNOWN))
    if path.startswith(UNKNOWN):
        # Nothing is known of the folder, and so nothing of its parents.
        return UNKNOWN + path[1:].rpartition("/..")[2]
    return posixpath.normpath(posixpath.join(folder, path))
