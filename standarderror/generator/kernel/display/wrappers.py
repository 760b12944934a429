"""Putting `%time`, `%timeit` and `%%capture` back around the statements that they govern."""

import ast
from collections.abc import Sequence

from standarderror.generator.course.magics import RUNNER, Wrapper

_TIMED = "__standarderror_timed__"


def wrap(tree: ast.Module, wrappers: Sequence[Wrapper]) -> None:
    for wrapper in sorted(wrappers, key=lambda each: each.is_cell):
        if wrapper.is_cell:
            # What is on the magic's own line is set-up.
            start = sum(statement.lineno <= wrapper.line for statement in tree.body)
            tree.body[start:] = _wrapped(tree.body[start:] or [ast.Pass()], wrapper)
            continue
        suites = (
            suite
            for node in ast.walk(tree)
            for name in ("body", "orelse", "finalbody")
            if isinstance(suite := getattr(node, name, None), list)
        )
        for suite in suites:
            if at := [n for n, statement in enumerate(suite) if statement.lineno == wrapper.line]:
                suite[at[0] : at[-1] + 1] = _wrapped(suite[at[0] : at[-1] + 1], wrapper)
                break
    ast.fix_missing_locations(tree)


def _wrapped(body: list[ast.stmt], wrapper: Wrapper) -> list[ast.stmt]:
    def code(source: str) -> list[ast.stmt]:
        tree = ast.parse(source)
        for node in ast.walk(tree):
            vars(node).update(lineno=wrapper.line, end_lineno=wrapper.line)
            vars(node).update(col_offset=0, end_col_offset=0)
        return tree.body

    def around(source: str, inner: list[ast.stmt]) -> ast.stmt:
        (outer,) = code(f"{source}: pass")
        vars(outer)["body"] = inner
        return outer

    last, options = body[-1], wrapper.options
    if wrapper.name == "capture":
        name = "".join(f" as {word}" for word in options.split()[-1:] if word.isidentifier())
        return [around(f"with {RUNNER}.capture({options!r}){name}", body)]
    if wrapper.name == "timeit":
        (call,) = code(f"{RUNNER}.timeit({_TIMED}, {options!r})")
        if wrapper.has_target and isinstance(last, ast.Assign) and isinstance(call, ast.Expr):
            body = [*body[:-1], ast.copy_location(ast.Expr(last.value), last)]
            call = ast.copy_location(ast.Assign(last.targets, call.value), last)
        return [around(f"def {_TIMED}()", body), call]
    if not isinstance(last, ast.Expr):
        return [around(f"with {RUNNER}.time()", body)]
    # Its value may be the block's last, which shows after the timing.
    keep = ast.copy_location(ast.Assign([ast.Name(_TIMED, ast.Store())], last.value), last)
    (value,) = code(_TIMED)
    return [around(f"with {RUNNER}.time()", [*body[:-1], keep]), ast.copy_location(value, last)]
