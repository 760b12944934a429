"""Where things stand in `pyproject.toml`. tomllib gives no positions."""

import re
import tomllib
from collections.abc import Iterator

FILE = "pyproject.toml"
TABLE = "standarderror"

_COMMENT_OR_STRING = (
    r'#.*|"""(?:\\[\s\S]|[^\\])*?"{3,5}' r"|'''[\s\S]*?'{3,5}" r'|"(?:\\.|[^"\\\n])*"' r"|'[^'\n]*'"
)


def line_of(key: str, text: str, first_line: int = 0) -> int:
    """Looks for the key from `first_line` on, or else from our table's heading on."""
    heading = re.search(rf"tool[ \t]*\.[ \t\"']*{TABLE}", text)
    start = sum(len(line) + 1 for line in text.split("\n")[: max(first_line - 1, 0)])
    start = start if first_line or not heading else heading.start()
    pattern = re.compile(rf"(?:^[ \t]*|[.\[{{,] ?)[\"']?({re.escape(key)})[\"']?[ \t]*[=.\]]", re.M)
    found = pattern.search(text, start) or pattern.search(text)
    return text.count("\n", 0, found.start(1) if found else start) + 1


def strings(text: str, first_line: int) -> Iterator[tuple[str, int]]:
    """Each string of a valid document from `first_line` on, with its line."""
    line, position = 1, 0
    for found in re.finditer(_COMMENT_OR_STRING, text):
        line += text.count("\n", position, position := found.start())
        if line >= first_line and (typed := found[0])[0] != "#":
            is_plain = "\\" not in typed and typed[1] != typed[0]
            yield typed[1:-1] if is_plain else tomllib.loads(f"x = {typed}")["x"], line
