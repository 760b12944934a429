"""Whether code asks what day or time it is. Timing something with a stopwatch does not count.

This reads the code, because `datetime.now` is written in C and can be neither wrapped nor audited.
"""

import ast
import re
from collections.abc import Iterable

from standarderror.generator.course.python_source import tree_of

_MENTION = re.compile(r"now|today|\btime\b")
_CALENDAR = {"now", "utcnow", "today"}
# Functions of `time` that use the present when given no more than this many arguments.
_PRESENT_BY_DEFAULT = {"localtime": 0, "gmtime": 0, "ctime": 0, "asctime": 0, "strftime": 1}
_READS_DATES = re.compile("date|time|period|array", re.IGNORECASE)


def reads_the_clock(codes: Iterable[str]) -> bool:
    """`codes` share their names, as a lecture's steps do."""
    codes = list(codes)
    if not any(map(_MENTION.search, codes)):
        return False
    nodes = [node for code in codes for node in ast.walk(tree_of(code.strip()))]
    imported = _imported_names(nodes)
    readings = {node for node in nodes if _is_reading(node, imported)}
    if not readings:
        return False
    # A stopwatch keeps a reading under a name, and only ever subtracts readings from each other.
    kept = {value: name for node in nodes for name, value in _bindings(node) if value in readings}
    names = [each for each in nodes if isinstance(each, ast.Name) and type(each.ctx) is ast.Load]
    readings |= {name for name in names if name.id in kept.values()}
    harmless = set(kept)
    for node in nodes:
        match node:
            case ast.BinOp(left, ast.Sub(), right) if left in readings and right in readings:
                harmless |= {left, right}
    return bool(readings - harmless)


def _imported_names(nodes: list[ast.AST]) -> dict[str, str]:
    names: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names |= {each.asname or each.name: prefix + each.name for each in node.names}
    return names


def _is_reading(node: ast.AST, imported: dict[str, str]) -> bool:
    match node:
        case ast.Call(ast.Attribute(ast.Name(owner), name)):
            called = f"{imported.get(owner, owner)}.{name}"
        case ast.Call(ast.Attribute(_, name)):
            called = f"?.{name}"
        case ast.Call(ast.Name(name)):
            called = imported.get(name, name)
        case _:
            return False
    module, _, name = called.rpartition(".")
    if module == "time":
        return name in ("time", "time_ns") or len(node.args) == _PRESENT_BY_DEFAULT.get(name)
    given = [*node.args, *(each.value for each in node.keywords)]
    # As in `np.datetime64("today")` and `pd.Timestamp("now")`.
    spelled = any(isinstance(each, ast.Constant) and each.value in _CALENDAR for each in given)
    return bool((module and name in _CALENDAR) or (spelled and _READS_DATES.search(name)))


def _bindings(node: ast.AST) -> list[tuple[str, ast.AST]]:
    match node:
        case ast.Assign([ast.Name(name)], value):
            return [(name, value)]
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            pairs = zip(targets, values, strict=False)
            return [(target.id, value) for target, value in pairs if isinstance(target, ast.Name)]
    return []
