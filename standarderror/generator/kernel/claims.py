"""Evaluating a claim once, keeping the values that it compared."""

import ast
import reprlib
import sys
from collections.abc import Iterator
from typing import Any

from standarderror.generator.kernel.failures import Refusal
from standarderror.generator.kernel.script import Script
from standarderror.generator.model.results import ClaimResult

KEEP = "__standarderror_keep__"
MAX_OPERANDS = 8


def _operands(test: ast.expr) -> Iterator[ast.expr]:
    """What the comparisons and tests that decide a condition are applied to."""
    match test:
        case ast.Compare():
            yield from (test.left, *test.comparators)
        case ast.BoolOp(values=parts) | ast.List(elts=parts):
            for part in parts:
                yield from _operands(part)
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr(), right):
            yield from (*_operands(left), *_operands(right))
        case (
            ast.UnaryOp(ast.Not(), part)
            | ast.GeneratorExp(part)
            | ast.ListComp(part)
            | ast.Call(ast.Attribute(part), [])
        ):
            yield from _operands(part)
        case ast.Call(args=arguments):
            for argument in arguments:
                yield from [argument] if isinstance(argument, ast.Call) else _operands(argument)
        case _:
            yield test


class _Watch(ast.NodeTransformer):
    """A rewriter of a claim's condition, which passes each operand through `KEEP`."""

    def __init__(self, condition: ast.expr) -> None:
        self.sources = {
            operand: ast.unparse(operand)
            for operand in _operands(condition)
            if not isinstance(operand, ast.Constant | ast.Starred | ast.Lambda)
        }

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if not isinstance(node, ast.expr) or node not in self.sources:
            return node
        call = ast.Call(ast.Name(KEEP, ast.Load()), [ast.Constant(self.sources[node]), node], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def check_claim(script: Script, tree: ast.Expression) -> ClaimResult:
    seen: dict[str, object] = {}

    def keep(source: str, value: object) -> object:
        seen[source] = value
        return value

    script.namespace[KEEP] = keep
    try:
        holds = script.run(_Watch(tree.body).visit(tree))
    finally:
        del script.namespace[KEEP]
    numpy = sys.modules.get("numpy")
    if not (isinstance(holds, bool) or (numpy and isinstance(holds, numpy.bool_))):
        raise Refusal(
            f"a claim must give True or False, but this one gives {type(holds).__name__}: "
            + _shown(holds),
            "Write a comparison. Wrap an array or a generator in all(...) or any(...).",
        )
    if holds:
        return ClaimResult(True)
    operands = [(source, _shown(value)) for source, value in seen.items()]
    return ClaimResult(False, tuple(each for each in operands if each[0] != each[1])[:MAX_OPERANDS])


def _shown(value: Any) -> str:
    if type(value).__module__.startswith(("numpy", "pandas")) and hasattr(value, "tolist"):
        value = value.tolist()
    brief = reprlib.Repr()
    brief.maxlist = brief.maxtuple = brief.maxdict = 12
    brief.maxstring = brief.maxother = 120
    return " ".join(brief.repr(value).split("\n"))
