"""The Python in inline values and claims."""

import re

from standarderror.generator.course.python_source import parse
from standarderror.generator.markdown.limits import MAX_EXPRESSION
from standarderror.generator.model.lecture import Value

# The strings, brackets and separators that decide where a field's expression ends.
LEXEME = re.compile(
    r"""('''|\"\"\"|'|")(?:\\.|(?!\1).)*+\1 | != | [()\[\]{}:!]""", re.VERBOSE | re.DOTALL
)


def syntax_error(code: str, mode: str = "eval") -> SyntaxError | None:
    found = parse(code, mode)
    return found if isinstance(found, SyntaxError) else None


def check_expression(expression: str) -> None:
    """Raise ValueError with the reason why this is not an expression."""
    if len(expression) > MAX_EXPRESSION:
        raise ValueError(f"it is longer than the limit of {MAX_EXPRESSION:,} characters")
    if error := syntax_error(expression):
        raise ValueError(error.msg if expression else "it is empty")


def read_field(source: str, line: int) -> tuple[str, Value]:
    """Split `expression=!r:format` as Python 3.12 splits an f-string's field, on any version.

    Returns the text that a `=` puts before the result, and the value. Raises ValueError.
    """
    typed, tail = _split(source[: MAX_EXPRESSION + 1])
    parts = re.fullmatch(r"(?:!([rsa]))?(?::(.*))?", tail, re.DOTALL)
    if len(source) > MAX_EXPRESSION:
        check_expression(source)
    if not parts:
        raise ValueError("a conversion is !r, !s or !a")
    conversion, format_spec = parts[1] or "", parts[2] or ""
    prefix = typed if re.search(r"[^=!<>]= *$", typed) else ""
    expression = (typed.rstrip()[:-1] if prefix else typed).strip()
    check_expression(expression)
    if prefix and not tail:
        conversion = "r"
    for nested in _split_format(format_spec)[1::2]:
        read_field(nested, line)
    return prefix, Value(line, source, expression, conversion, format_spec)


def _split_format(format_spec: str) -> list[str]:
    """A format's text and nested fields in turn: `.{digits}f` gives `.`, `digits` and `f`."""
    pieces = re.split(r"\{([^{}]*)\}", format_spec)
    if re.search("[{}]", "".join(pieces)):
        raise ValueError("the braces in its format do not pair up, or nest too deeply")
    return pieces


def _split(source: str) -> tuple[str, str]:
    depth = 0
    for lexeme in LEXEME.finditer(source):
        depth += (lexeme[0] in ("(", "[", "{")) - (lexeme[0] in (")", "]", "}"))
        if depth == 0 and lexeme[0] in (":", "!"):
            return source[: lexeme.start()], source[lexeme.start() :]
    return source, ""
