"""Reading Python without running it."""

import ast
import re
import warnings

from standarderror.generator.course.magics import Translation, translate

_MAY_BE_MAGIC = re.compile(r"(?:^|=)[ \t]*[%!?]|\?[ \t]*$", re.MULTILINE)


def parse(code: str | bytes, mode: str = "exec") -> ast.AST | SyntaxError:
    """The code's tree, or the reason why it has none. It neither raises nor warns."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code, mode=mode)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("it is too complex")


def as_python(code: str) -> Translation:
    """A block without IPython's syntax. Valid Python comes back as it is."""

    def fault_line(text: str) -> int | None:
        return found.lineno if isinstance(found := parse(text), SyntaxError) else None

    return translate(code, fault_line) if _MAY_BE_MAGIC.search(code) else Translation(code, (), {})


def tree_of(code: str | bytes) -> ast.AST:
    """The code's tree, which is empty if the code is not valid. Running it will report that."""
    found = parse(code)
    if isinstance(found, SyntaxError) and isinstance(code, str):
        found = parse(as_python(code).code)
    return ast.Module([], []) if isinstance(found, SyntaxError) else found
