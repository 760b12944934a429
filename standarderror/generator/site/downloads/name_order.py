"""The global names that code reads and sets, in the order in which it would do so."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from standarderror.generator.course.python_source import tree_of

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = (*_FUNCTIONS, ast.ClassDef, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Use(NamedTuple):
    """One mention of a global name, at `line` of its block."""

    name: str
    line: int
    sets: bool
    in_function: bool


def names_in_order(code: str) -> Iterator[Use]:
    # Each node still to visit, with the names that are local around it.
    waiting: list[tuple[ast.AST, frozenset[str], bool]] = [(tree_of(code), frozenset(), False)]
    while waiting:
        node, local, in_function = waiting.pop()
        line = getattr(node, "lineno", 1)
        is_read = isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store)
        if isinstance(node, ast.Name) and is_read and node.id not in local:
            yield Use(node.id, line, False, in_function)
        elif (name := _bound_by(node)) and name not in local:
            yield Use(name, line, True, in_function)
        if isinstance(node, _SCOPES):
            local, in_function = local | _locals(node), in_function or isinstance(node, _FUNCTIONS)
        waiting += [(child, local, in_function) for child in _children(node)][::-1]


def _children(node: ast.AST) -> list[ast.AST]:
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.AugAssign(target=ast.Name(id=name)):
            return [ast.copy_location(ast.Name(name, ast.Load()), node), node.value]
        case ast.Assign() | ast.AnnAssign() | ast.NamedExpr():
            return children[::-1]  # the value comes before the name that it is given
    return children


def _bound_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return name
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return node.name
        case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar():
            return node.name
    return None


def _locals(scope: ast.AST) -> set[str]:
    inside = list(ast.walk(scope))[1:]
    declared = {name for node in inside if isinstance(node, ast.Global) for name in node.names}
    return set(filter(None, map(_bound_by, inside))) - declared
