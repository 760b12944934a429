"""An object's Markdown or LaTeX."""

import re
import sys
from typing import Any

from standarderror.generator.outputs.shown import Shown
from standarderror.generator.outputs.written.kind import Written

_ONE_FORMULA = re.compile(
    r"(\$\$?)(?P<a>(?:\\.|[^$\\])*+)\1|\\\[(?P<b>(?:(?!\\\[).)*)\\\]", re.DOTALL
)
# LaTeX for a printed document, which Jupyter would not typeset either.
_NOT_MATHS = re.compile(r"\\begin\{(?:tabular|table|longtable|tikzpicture|center|document)")


def markdown(shown: Shown) -> Written:
    return Written("markdown", shown.text("text/markdown").strip("\n"))


def latex(shown: Shown) -> Written | None:
    if (tex := formula_of(shown)) is not None:
        return Written("tex", tex)
    text = shown.text("text/latex").strip()
    # What is left is words with formulas among them.
    return None if _NOT_MATHS.search(text) else Written("markdown", text)


def formula_of(shown: Shown) -> str | None:
    """Its TeX, if its LaTeX is one formula."""
    text = shown.text("text/latex").strip() if "text/latex" in shown else ""
    # numpy means to grey one term of a polynomial, and not all that follows it.
    text = text.replace(r"\color{LightGray}{", r"\textcolor{LightGray}{")
    if found := _ONE_FORMULA.fullmatch(text):
        return (found["a"] or found["b"] or "").strip().removeprefix(r"\displaystyle").strip()
    is_environment = text.startswith(r"\begin") and text.endswith("}")
    return text if is_environment and not _NOT_MATHS.search(text) else None


def sympy_collection(shown: Shown) -> Written | None:
    """After `init_printing()`, a list of sympy's objects is typeset too, such as `solve` gives."""
    is_on = getattr(sys.displayhook, "__module__", "") == "sympy.interactive.printing"
    if not is_on or not (leaves := _leaves(shown.value)):
        return None
    sympy = sys.modules["sympy"]
    symbolic = [isinstance(leaf, sympy.Basic | sympy.MatrixBase) for leaf in leaves]
    numbers = [isinstance(leaf, int | float) for leaf in leaves]
    is_maths = any(symbolic) and all(map(max, symbolic, numbers))
    return Written("tex", sympy.latex(shown.value)) if is_maths else None


def _leaves(value: Any, depth: int = 4) -> list[Any]:
    if not depth or type(value) not in (list, tuple, set, frozenset, dict):
        return [value]
    items = value.items() if isinstance(value, dict) else value
    return [leaf for item in items for leaf in _leaves(item, depth - 1)]
