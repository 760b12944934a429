"""An inline value as text and, if it is maths, as TeX."""

import ast
import sys
from typing import Any

from standarderror.generator.kernel.script import Script
from standarderror.generator.model.results import ValueResult
from standarderror.generator.outputs.shown import Shown, method_of, within_limit
from standarderror.generator.run.job import Instruction

_CONVERSIONS = {"r": repr, "s": str, "a": ascii}


def inline_result(
    value: Any, tree: ast.Expression, field: Instruction, script: Script
) -> ValueResult:
    text = _formatted(value, field, script)
    within_limit(len(text))
    if field.conversion or field.format_spec:
        return ValueResult(text)
    match tree.body:
        case ast.Call(ast.Name("latex") | ast.Attribute(attr="latex")):
            return ValueResult(text, text)
    if not method_of(value, "_repr_latex_"):
        return ValueResult(text)
    from standarderror.generator.outputs.written.capture import formula_of

    tex = formula_of(Shown(value)) or ""
    # The text is what gets pinned, so it must say something, which that of a `Math` does not.
    return ValueResult(tex if tex and text.startswith("<") else text, tex)


def _formatted(value: Any, field: Instruction, script: Script) -> str:
    if field.conversion:
        value = _CONVERSIONS[field.conversion](value)
    spec = field.format_spec
    if "{" in spec:
        spec = eval(f'f"""{spec} """', script.namespace)[:-1]
    numpy = sys.modules.get("numpy")
    is_float = isinstance(value, float) or (numpy and isinstance(value, numpy.floating))
    return format(value, spec or (field.float_format if is_float else ""))
