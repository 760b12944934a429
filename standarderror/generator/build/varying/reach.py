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
            if drawing.get(index) or is_random(names_used(step.expression)):
                reached.add(index)
            continue
        for number, statement in enumerate(getattr(tree_of(step.code), "body", ())):
            used, changed = _names_read(statement), set(names_set(ast.unparse(statement)))
            if isinstance(statement, _DEFINITIONS):
                definitions[statement.name] = used - _own_names(statement)
            elif number in drawing.get(index, ()) or is_random(used):
                random_names |= changed
            elif isinstance(statement, ast.Assign):
                random_names -= changed
    return reached


def _names_read(statement: ast.AST) -> set[str]:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def _own_names(definition: ast.AST) -> set[str]:
    nodes = list(ast.walk(definition))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}
