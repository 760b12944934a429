"""The paths that an expression could stand for, worked out without running it."""

import ast
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from standarderror.generator.build.sharing.calls import called
from standarderror.generator.build.sharing.usage import UNKNOWN

# Names can be defined by each other, and loops multiply the possibilities.
_MOST_STEPS, _MOST_PATHS = 12, 64
_SAME_PATH = ("str", "fspath", "abspath", "realpath", "normpath", "resolve", "absolute")
_FIELD = re.compile(r"\{[^{}]*\}|%[\d.]*[sdf]|\*+")


def scoped(node: ast.AST, scope: str = "") -> Iterator[tuple[ast.AST, str]]:
    """Every node with the name of the function that it stands in."""
    pending = [(node, scope)]
    while pending:
        yield (last := pending.pop())
        inner = last[0].name if isinstance(last[0], ast.FunctionDef) else last[1]
        pending += ((child, inner) for child in ast.iter_child_nodes(last[0]))


class Spelling:
    """The values that each name is given in some code, by assignment, loop or call."""

    def __init__(self, nodes: Sequence[tuple[ast.AST, str]], file: str) -> None:
        self._file = file
        self._values: defaultdict[tuple[str, str], list[tuple[ast.expr, str]]] = defaultdict(list)
        self._known: dict[tuple[int, int], list[str]] = {}
        functions = {node.name: node.args for node, _ in nodes if isinstance(node, ast.FunctionDef)}
        for node, scope in nodes:
            match node:
                case (
                    ast.Assign([ast.Name(name) | ast.Attribute(attr=name), *_], value)
                    | ast.AnnAssign(ast.Name(name), value=ast.expr() as value)
                    | ast.NamedExpr(ast.Name(name), value)
                    | ast.For(ast.Name(name), value)
                    | ast.comprehension(ast.Name(name), value)
                ):
                    self._values[scope, name].append((value, scope))
                case ast.Return(ast.expr() as value):
                    self._values[scope, "return"].append((value, scope))
                case ast.Call() if signature := functions.get(called(node)):
                    names = [each.arg for each in signature.args if each.arg != "self"]
                    given = dict(zip(names[::-1], signature.defaults[::-1], strict=False))
                    given |= dict(zip(names, node.args, strict=False))
                    given |= {each.arg or "": each.value for each in node.keywords}
                    for name, value in given.items():
                        self._values[called(node), name].append((value, scope))

    def paths(self, node: ast.AST, scope: str, steps: int = _MOST_STEPS) -> list[str]:
        if (key := (id(node), steps)) not in self._known:
            found = self._paths(node, scope, steps - 1) if steps else ()
            self._known[key] = list(itertools.islice(found, _MOST_PATHS)) or [UNKNOWN]
        return self._known[key]

    def _paths(self, node: ast.AST, scope: str, steps: int) -> Iterable[str]:
        def joined(parts: Iterable[ast.AST], between: str = "") -> Iterator[str]:
            choices = (self.paths(part, scope, steps) for part in parts)
            return map(between.join, itertools.product(*choices))

        def values(name: str, of: str) -> Iterator[str]:
            given = self._values.get((of, name)) or self._values["", name]
            line = getattr(node, "lineno", 0)
            above = [each for each in given if each[1] == scope and each[0].lineno < line]
            if above and name != "return":  # the nearest assignment hides the others
                given = [max(above, key=lambda each: each[0].lineno)]
            return (path for value, where in given for path in self.paths(value, where, steps))

        match node:
            case ast.Constant(str() | int() as value):
                return [_FIELD.sub(UNKNOWN, str(value))]
            case ast.Name("__file__"):
                return [self._file]
            case ast.Attribute(inner, "parent"):
                return (f"{path}/.." for path in joined([inner]))
            case ast.Name(name) | ast.Attribute(attr=name):
                return values(name, scope)
            case ast.List(items) | ast.Tuple(items):
                return (path for item in items for path in joined([item]))
            case ast.JoinedStr(parts):
                return joined(parts)
            case ast.FormattedValue(inner, format_spec=None) | ast.NamedExpr(value=inner):
                return joined([inner])
            case ast.BinOp(left, ast.Mod()) | ast.Call(ast.Attribute(left, "format")):
                return joined([left])
            case ast.BinOp(left, ast.Add() | ast.Div() as sign, right):
                return joined([left, right], "/" if isinstance(sign, ast.Div) else "")
            case ast.Call(function, arguments):
                name, owner = called(node), getattr(function, "value", function)
                if name in ("Path", "join", "cwd", "getcwd"):
                    return joined(arguments, "/") if arguments else ["."]
                if name in _SAME_PATH:
                    return joined(arguments[:1] or [owner])
                if name == "joinpath":
                    return joined([owner, *arguments], "/")
                if name == "dirname":
                    return (f"{path}/.." for path in joined(arguments))
                if name == "basename":
                    return (path.rpartition("/")[2] for path in joined(arguments))
                return values("return", name)
        return ()
