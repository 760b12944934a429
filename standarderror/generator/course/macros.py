"""The `macros` setting, in any of its three forms, as TeX definitions with their lines."""

import re
from collections.abc import Iterator

from standarderror.generator.course.log import Log

_FORMS = "Give TeX definitions as one text or as a list, or a table from name to definition."
_QUOTES = "Put TeX in single quotes, where a backslash is itself: '\\frac{a}{b}'."
_ESCAPES = {"\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t"}
_NAME = re.compile(r"\\[A-Za-z]+\*?[\s{]*\\?([A-Za-z]+)")
_PARAMETER = re.compile(r"(?<![#\\])#([1-9])")
_DEFINER = re.compile(r"\s*\\(?:(?:re)?new|provide|Declare|g?def|let\b)")


def read_macros(value: object, text: str, line: int, log: Log) -> tuple[tuple[int, str], ...]:
    """`text` is the whole file, and `line` the setting's. The TeX is checked when it is used."""
    lines = text.split("\n")
    found = []
    for place, definition in _definitions(value):
        # tomllib gives no line numbers, so search onwards from the previous definition's line.
        rows = (at for at in range(line, len(lines) + 1) if re.search(place, lines[at - 1]))
        line = next(rows, line)
        if definition is None:
            log.error(line, "the setting `macros` cannot be used", _FORMS)
        elif command := _eaten_command(definition, text):
            log.error(line, f"in double quotes, TOML reads the backslash of {command}", _QUOTES)
        else:
            found.append((line, definition))
    return tuple(found)


def _definitions(value: object) -> Iterator[tuple[str, str | None]]:
    """Each with a pattern for the line that it is on. One of the wrong type is None."""
    if isinstance(value, dict):
        for name, meaning in value.items():
            yield re.escape(name.lstrip("\\")) + r"['\"]?\s*=", _named(name, meaning)
        return
    for item in value if isinstance(value, list) else [value]:
        for definition in _split(item) if isinstance(item, str) else [None]:
            name = _NAME.search(definition or "")
            yield re.escape(name[0]).replace("\\\\", "\\\\+") + r"\b" if name else "", definition


def _named(name: str, meaning: object) -> str | None:
    """As in MathJax: a definition, or a list of it, its number of arguments and a default."""
    match meaning if isinstance(meaning, list) else [meaning]:
        case [str(body)]:
            options = f"[{max(_PARAMETER.findall(body), default=0)}]"
        case [str(body), int(count) | str(count)]:
            options = f"[{count}]"
        case [str(body), int(count) | str(count), str(default)]:
            options = f"[{count}][{default}]"
        case _:
            return None
    return "\\newcommand{\\" + name.removeprefix("\\") + f"}}{options}{{{body}}}"


def _split(tex: str) -> list[str]:
    """Before each line that starts a definition, unless it is indented inside another."""
    definitions = [""]
    for line in re.findall(r".*\n|.+", tex):
        is_inside = line[0].isspace() and definitions[-1].count("{") > definitions[-1].count("}")
        if _DEFINER.match(line) and not is_inside:
            definitions.append("")
        definitions[-1] += line
    return list(filter(str.strip, definitions))


def _eaten_command(definition: str, text: str) -> str:
    """In double quotes, `\\frac` is a form feed and "rac"."""
    for sign, rest in re.findall("([\b\f\n\r\t])([a-z]+)", definition):
        if re.search(rf"(?<!\\)\\{_ESCAPES[sign]}{rest}", text):
            return f"\\{_ESCAPES[sign]}{rest}"
    return ""
