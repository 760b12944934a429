"""Inline values and claims, each marked with where it came from."""

import ast
import warnings
from collections.abc import Iterator
from html import escape

from standarderror.generator.formats.html.markup import element, fragment_url
from standarderror.generator.formats.html.writer import Node, Rule, Writer
from standarderror.generator.model.lecture import Block

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MUTATORS = {"add", "append", "extend", "fit", "insert", "pop", "remove", "sort", "update"}


def prepare(writer: Writer) -> None:
    """Find, for each value and claim, the last block before it that set one of its names."""
    setters: dict[str, int] = {}
    for index, step in enumerate(writer.lecture.steps):
        if not isinstance(step, Block):
            found = [setters[name] for name in _used(step.expression) if name in setters]
            if found:
                writer.origins[index] = max(found)
        elif step.options.eval:
            setters.update(dict.fromkeys(_set(_parse(step.code)), index))


def _parse(code: str) -> ast.AST:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Pass()  # Running the code reports it.


def _used(expression: str) -> set[str]:
    nodes = list(ast.walk(_parse(f"({expression}\n)")))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {name.id for name in names} - local


def _set(tree: ast.AST) -> Iterator[str]:
    """The global names that code binds, or plainly changes in place."""
    waiting = [tree]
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


def block_anchor(writer: Writer, step: int) -> str:
    return writer.block(step).options.label or f"code:{writer.ordinals[step]}"


def marked(writer: Writer, tag: str, html: str, step: int, kind: str) -> str:
    source = writer.lecture.steps[step]
    assert not isinstance(source, Block)
    code = None
    if (origin := writer.origins.get(step)) is not None:
        is_shown = writer.block(origin).options.echo
        code = fragment_url(block_anchor(writer, origin)) if is_shown else "hidden"
    return element(tag, html, class_=kind, data_expression=source.expression, data_code=code)


def value_html(writer: Writer, step: int, tag: str = "span") -> str:
    html = escape(writer.value(step), quote=False)
    return element(tag, html) if writer.is_quiet else marked(writer, tag, html, step, "value")


def _claim(writer: Writer, node: Node) -> str:
    return marked(writer, "span", writer.write(node.children), node.token.meta["step"], "claim")


RULES: dict[str, Rule] = {
    "value": lambda writer, node: value_html(writer, node.token.meta["step"]),
    "claim_open": _claim,
    "literal_open": lambda writer, node: element(
        "span", writer.write(node.children), class_="literal"
    ),
}
