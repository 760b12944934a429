"""Reading Python without running it."""

import ast
import warnings


def parse(code: str | bytes, mode: str = "exec") -> ast.AST | SyntaxError:
    """The code's tree, or the reason why it has none. It neither raises nor warns."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code, mode=mode)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("it is too complex")


def tree_of(code: str | bytes) -> ast.AST:
    """The code's tree, which is empty if the code is not valid. Running it will report that."""
    found = parse(code)
    return ast.Module([], []) if isinstance(found, SyntaxError) else found
