"""The global names that Python code uses and sets, as far as its text shows."""

import ast
from collections.abc import Iterator

from standarderror.generator.course.python_source import tree_of

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MUTATORS = {"add", "append", "extend", "fit", "insert", "pop", "remove", "sort", "update"}


def names_used(expression: str) -> set[str]:
    nodes = list(ast.walk(tree_of(f"({expression}\n)")))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {name.id for name in names} - local


def names_read(code: str) -> set[str]:
    """The names that a block reads, in any scope."""
    names = (node for node in ast.walk(tree_of(code)) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def names_set(code: str) -> Iterator[str]:
    """The global names that code binds, or plainly changes in place."""
    waiting = [tree_of(code)]
    while waiting:
        match node := waiting.pop():
            case ast.alias(name=name, asname=alias):
                yield alias or name.partition(".")[0]
            case ast.Name(id=name, ctx=ast.Store()):
                yield name
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                yield from _owner(node)
            case ast.Call(func=ast.Attribute(attr=method)) if method in _MUTATORS:
                yield from _owner(node.func)
        if isinstance(node, _SCOPES):
            yield node.name
        elif not isinstance(node, ast.comprehension | ast.Lambda):
            waiting.extend(ast.iter_child_nodes(node))


def _owner(node: ast.AST) -> Iterator[str]:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id
