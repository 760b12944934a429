"""The files that source code says it writes, reads and looks for.

A run shows only the branches that it took, and a draft is not run at all. Reading the code
fills those gaps, as far as it spells its paths out.
"""

import ast
import itertools
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from standarderror.generator.build.sharing.spelling import Spelling, called, scoped
from standarderror.generator.build.sharing.usage import UNKNOWN
from standarderror.generator.course.python_source import tree_of

_WRITES = re.compile(r"to_.+|(im|s)?(save|write).*|(sink|export|store).*|tofile|touch|ExcelWriter")
_WRITES_SECOND = re.compile(r"dump|urlretrieve|download.*|copy(2|file)?|move|rename|save(_file)?")
_READS = re.compile(r"(im)?read.*|(load|scan_).*|genfromtxt|fromfile|connect|i?glob|r?glob")
_TESTS = re.compile(r"l?exists|isfile|is_file|access|stat|getsize|getmtime|i?glob")
_OPENS = re.compile(r"open|\w*File")
_ON_A_PATH = re.compile(r"(read|write)_(text|bytes)|touch|is_file")
_PATH_KEYWORD = re.compile(r".*(path|file|name|out).*|f|fp|dst")
_MISSING = re.compile(r"FileNotFoundError|OSError|IOError|Exception|ImportError|ModuleNotFound")
_DOWNLOADS = re.compile(r"urlretrieve|urlopen|download|fetch_|[\"']https?://")
# numpy and matplotlib add these to a name that has no ending.
_ADDED_ENDINGS = {"save": ".npy", "savez": ".npz", "savez_compressed": ".npz", "savefig": ".png"}


@dataclass(frozen=True)
class Mentions:
    """Paths from the course's root, which may hold `UNKNOWN`.

    `always_writes` leaves out writes under a condition. `tests` are the files that the code
    can do without: it asks whether they exist, or catches the error, and goes on.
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
                verb = called(node)
                if targets := _targets(node):
                    written = paths(targets, scope, _ADDED_ENDINGS.get(verb, ""))
                    found.writes.update(written)
                    found.always_writes.update(() if node in conditional else written)
                elif _READS.fullmatch(verb) or _OPENS.fullmatch(verb):
                    found.reads.update(paths(_subjects(node), scope))
                    found.tests.update(paths(_subjects(node), scope) if node in tried else ())
                if _TESTS.fullmatch(verb) and node not in required:
                    found.tests.update(paths(_subjects(node), scope))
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


def _targets(call: ast.Call) -> list[ast.AST]:
    """The arguments that name the file which a call writes. Empty if it writes none."""
    verb = called(call)
    if _OPENS.fullmatch(verb):
        given = [*call.args[:2], *(each.value for each in call.keywords if each.arg == "mode")]
        modes = (str(each.value) for each in given if isinstance(each, ast.Constant))
        return _subjects(call) * any(re.fullmatch(r"[wax][bt+]*(:\w+)?", each) for each in modes)
    # `file.write("...")` is given the content, not a path.
    first = _WRITES.fullmatch(verb) and not (verb == "write" and len(call.args) < 2)
    second = _WRITES_SECOND.fullmatch(verb) or verb.startswith(("save_", "write_table"))
    return [*(_subjects(call) if first else ()), *(call.args[1:2] if second else ())]


def _subjects(call: ast.Call) -> list[ast.AST]:
    """Where a call is given its file: `f(path)`, `f(file=path)` or `path.f()`."""
    first = call.args[0] if call.args else None
    is_mode = isinstance(first, ast.Constant) and re.fullmatch("[rwax][bt+]*", str(first.value))
    named = [each.value for each in call.keywords if _PATH_KEYWORD.fullmatch(each.arg or "")]
    on_a_path = _ON_A_PATH.fullmatch(called(call)) or is_mode or not (first or named)
    if on_a_path and isinstance(call.func, ast.Attribute):
        return [] if called(call).startswith("to_") else [call.func.value]
    return [*call.args[:1], *named]


def _from_root(folder: str, path: str, ending: str) -> str:
    path += ending * ("." not in posixpath.basename(path) and not path.endswith(UNKNOWN))
    if path.startswith(UNKNOWN):
        # Nothing is known of the folder, and so nothing of its parents.
        return UNKNOWN + path[1:].rpartition("/..")[2]
    return posixpath.normpath(posixpath.join(folder, path))
