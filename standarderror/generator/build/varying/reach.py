"""Which values and claims come from a statement that used a shifted seed.

It follows names through the code's text, so it can miss a path. That matters only for a result
that was the same in every run, which is then said to be unreached.
"""

import ast
from collections.abc import Collection, Mapping

from standarderror.generator.course.python_source import tree_of
from standarderror.generator.model.lecture import Block, Lecture
from standarderror.generator.resolve.python_names import names_set, names_used
from standarderror.generator.run.instructions import runnable

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def reached_steps(lecture: Lecture, drawing: Mapping[int, Collection[int]]) -> set[int]:
    """`drawing` has, for each step, the numbers of its statements that used randomness."""
    random_names: set[str] = set()
    definitions: dict[str, set[str]] = {}
    reached = set()

    def is_random(names: set[str]) -> bool:
        seen: set[str] = set()
        while new := names - seen:
            seen |= new
            names = {name for each in new for name in definitions.get(each, ())}
        return not seen.isdisjoint(random_names)

    for index, step in runnable(lecture).items():
        if not isinstance(step, Block):
            used = names_used(step.expression) | _parts(tree_of(step.expression), ast.Load)
            if drawing.get(index) or is_random(used):
                reached.add(index)
            continue
        for number, statement in enumerate(getattr(tree_of(step.code), "body", ())):
            used, changed = _names_read(statement), set(names_set(ast.unparse(statement)))
            if isinstance(statement, _DEFINITIONS):
                definitions[statement.name] = used - _own_names(statement)
            elif isinstance(statement, ast.Import | ast.ImportFrom):
                # A module that makes a generator as it loads may well hold constants too.
                random_names -= changed
            elif number in drawing.get(index, ()) or is_random(used):
                # A random column or field leaves the others as they were.
                parts = _parts(statement, ast.Store)
                owners = {part.partition(".")[0] for part in parts} - _own_names(statement)
                random_names |= changed - owners | parts
            elif isinstance(statement, ast.Assign):
                rebound = _own_names(statement) & changed
                random_names -= {each for each in random_names if each.split(".")[0] in rebound}
                random_names -= _parts(statement, ast.Store)
    return reached


def _names_read(statement: ast.AST) -> set[str]:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    return read | _parts(statement, ast.Load)


def _parts(tree: ast.AST | None, use: type[ast.expr_context]) -> set[str]:
    """Both `table["x"]` and `table.x` are called "table.x"."""
    found = set()
    for node in ast.walk(tree) if tree else ():
        match node:
            case ast.Attribute(ast.Name(name), part, context) | ast.Subscript(
                ast.Name(name), ast.Constant(str(part)), context
            ) if isinstance(context, use):
                found.add(f"{name}.{part}")
    return found


def _own_names(definition: ast.AST) -> set[str]:
    nodes = list(ast.walk(definition))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}
