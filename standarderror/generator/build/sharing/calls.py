"""What a call does with a file, going by the names that Python and its libraries use."""

import ast
import re

_WRITES = re.compile(
    r"(to|write|sink)_.+|(im)?(save.*|write)|(export|store).*|tofile|touch|writeto|ExcelWriter"
)
# These take the data or the source first, and the file second.
_WRITES_SECOND = re.compile(
    r"dump|urlretrieve|download.*|copy(2|file)?|move|rename|save(_.+)?|write_table"
)
_READS = re.compile(r"(im)?read.*|(load|scan_).*|genfromtxt|fromfile|connect|[ir]?glob")
_TESTS = re.compile(r"l?exists|isfile|is_file|access|stat|getsize|getmtime|i?glob")
_OPENS = re.compile(r"open|\w*File")
_METHODS_OF_A_PATH = re.compile(r"(read|write)_(text|bytes)|touch|is_file")
_PATH_KEYWORD = re.compile(r".*(path|file|name|out).*|f|fp|dst")


def called(call: ast.Call) -> str:
    """The last name of what is called: `save` for `np.save(...)`."""
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def written_by(call: ast.Call) -> list[ast.AST]:
    """The expressions that may name a file which `call` writes."""
    verb = called(call)
    if _OPENS.fullmatch(verb):
        given = [*call.args[:2], *(each.value for each in call.keywords if each.arg == "mode")]
        modes = (str(each.value) for each in given if isinstance(each, ast.Constant))
        writes = any(re.fullmatch(r"[wax][bt+]*(:\w+)?", mode) for mode in modes)
        return _files_given(call) if writes else []
    # `file.write("...")` is given the content, not a path.
    first = _WRITES.fullmatch(verb) and not (verb == "write" and len(call.args) < 2)
    second = _WRITES_SECOND.fullmatch(verb) or (verb == "replace" and _owner(call) == "os")
    found = _files_given(call) if first else []
    return found + ([*call.args[1:2], *_by_keyword(call)] if second else [])


def read_by(call: ast.Call) -> list[ast.AST]:
    verb = called(call)
    reads = (_READS.fullmatch(verb) or _OPENS.fullmatch(verb)) and not written_by(call)
    return _files_given(call) if reads else []


def tested_by(call: ast.Call) -> list[ast.AST]:
    """The expressions that may name a file whose existence `call` asks about."""
    return _files_given(call) if _TESTS.fullmatch(called(call)) else []


def _files_given(call: ast.Call) -> list[ast.AST]:
    """Where a call is given its file: `f(path)`, `f(file=path)` or `path.f()`."""
    first, named = call.args[0] if call.args else None, _by_keyword(call)
    is_mode = isinstance(first, ast.Constant) and re.fullmatch("[rwax][bt+]*", str(first.value))
    on_a_path = _METHODS_OF_A_PATH.fullmatch(called(call)) or is_mode or not (first or named)
    if on_a_path and isinstance(call.func, ast.Attribute):
        return [] if called(call).startswith("to_") else [call.func.value]
    return [*call.args[:1], *named]


def _by_keyword(call: ast.Call) -> list[ast.AST]:
    return [each.value for each in call.keywords if _PATH_KEYWORD.fullmatch(each.arg or "")]


def _owner(call: ast.Call) -> str:
    return str(getattr(getattr(call.func, "value", None), "id", ""))
