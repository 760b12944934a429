"""TOML to pins, or the reason why not."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from standarderror.generator.outputs.figure import pin as plots
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.pins.model import FORMAT, Drawing, Item, Pin, PinFile

T = TypeVar("T")

MOST_USES = 100_000
MARKER = re.compile(r"^(<{7}|\|{7}|={7}|>{7})(?: .*)?$\n?", re.MULTILINE)
FORMAT_LINE = re.compile(r"^[ \t]*format[ \t]*=[ \t]*([0-9]{1,9})", re.MULTILINE)


@dataclass(frozen=True)
class Unusable:
    """`sides` holds whichever sides of a merge conflict can be read."""

    why: Literal["damaged", "conflicted", "newer"]
    line: int
    reason: str = ""
    sides: tuple[PinFile, ...] = ()


class _Damage(Exception):
    def __init__(self, reason: str, line: int) -> None:
        self.unusable = Unusable("damaged", line, reason)


def read_pins(content: bytes) -> PinFile | Unusable:
    try:
        text = content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        return Unusable("damaged", content.count(b"\n", 0, error.start) + 1, "it is not UTF-8")
    # Of a later format, nothing is known but this line, which stands above every table.
    for found in FORMAT_LINE.finditer(text.partition("\n[")[0]):
        if int(found[1]) > FORMAT:
            return Unusable("newer", _line_at(text, found.start()), found[1])
    # Before parsing: a conflict inside a multi-line string is valid TOML.
    if marker := MARKER.search(text):
        return Unusable("conflicted", _line_at(text, marker.start()), sides=tuple(_sides(text)))
    try:
        return _parse(text)
    except _Damage as damage:
        return damage.unusable


def _sides(text: str) -> Iterator[PinFile]:
    first, *rest = MARKER.split(text)
    stretches = list(zip(rest[::2], rest[1::2], strict=True))
    for side in "<=":
        with suppress(_Damage):
            yield _parse(
                first + "".join(body for mark, body in stretches if mark[0] in (side, ">"))
            )


def _parse(text: str) -> PinFile:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"\(at line (\d+)", str(error))
        line = int(place[1]) if place else _line_at(text, len(text.rstrip()))
        raise _Damage(f"it is not valid TOML: {error}", line) from error
    header, number = "", 0
    try:
        if _take(document, "format", int) != FORMAT:
            raise ValueError(f"`format` should be {FORMAT}")
        header = "[versions]"
        table = _take(document, "versions", dict)
        versions = {name: _take(table, name, str) for name in list(table)}
        pins: list[Pin] = []
        for kind, read in (("block", _block), ("value", _value), ("file", _file)):
            header, number = f"[[{kind}]]", 0
            for entry in _take(document, kind, list, []):
                pins += _whole(entry, read)
                number += 1
        header = ""
        return _whole(document, lambda _: PinFile(tuple(pins), versions))
    except ValueError as error:
        lines = [at for at, line in enumerate(text.split("\n"), 1) if header and line == header]
        raise _Damage(str(error), lines[number] if number < len(lines) else 1) from error


def _block(entry: dict[str, Any]) -> list[Pin]:
    label = _take(entry, "label", str, "")
    code = "" if label else _take(entry, "code", str)
    items = tuple(_whole(output, _output) for output in _take(entry, "output", list))
    if not items:
        raise ValueError("`output` is empty")
    return [Pin("block", code, items, label)]


def _value(entry: dict[str, Any]) -> list[Pin]:
    uses = _take(entry, "uses", int, 1)
    if not 1 <= uses <= MOST_USES:
        raise ValueError(f"`uses` should be from 1 to {MOST_USES}")
    return [Pin("value", _take(entry, "expression", str), (_take(entry, "text", str),))] * uses


def _file(entry: dict[str, Any]) -> list[Pin]:
    return [Pin("file", _take(entry, "path", str), (_take(entry, "sha256", str),))]


def _output(entry: dict[str, Any]) -> Item:
    if "figure" in entry:
        data = _take(entry, "figure", dict)
        return Drawing(plots.from_pin(data), data)
    for kind in ("stdout", "stderr", "repr", "error"):
        if kind in entry:
            return Text(kind, _take(entry, kind, str).removesuffix("\n"))
    if "rows" not in entry:
        raise ValueError("an output holds no text, table or figure")
    header, rows = _rows(entry, "header"), _rows(entry, "rows")
    return Table(header, rows, _take(entry, "index-columns", int, 0), _take(entry, "note", str, ""))


def _rows(entry: dict[str, Any], key: str) -> tuple[tuple[str, ...], ...]:
    rows = _take(entry, key, list)
    if not all(type(row) is list and all(type(cell) is str for cell in row) for row in rows):
        raise ValueError(f"`{key}` should hold lists of strings")
    return tuple(map(tuple, rows))


def _take(table: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    value = table.pop(key, default)
    if value is None:
        raise ValueError(f"`{key}` is missing")
    if type(value) is not kind:
        names = {str: "a string", int: "a whole number", list: "a list", dict: "a table"}
        raise ValueError(f"`{key}` should be {names[kind]}")
    return value


def _whole(table: object, read: Callable[[dict[str, Any]], T]) -> T:
    """What `read` makes of a table, once it has taken every key."""
    if not isinstance(table, dict):
        raise ValueError("an entry should be a table")
    result = read(table)
    if table:
        raise ValueError(f"`{next(iter(table))}` does not belong here")
    return result


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
