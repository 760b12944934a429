"""TOML to pins, or the reason why not."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from standarderror.generator.course.text import NotUtf8Error, decode
from standarderror.generator.model.correction import Correction
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.output import Entry
from standarderror.generator.outputs import kinds
from standarderror.generator.outputs.entry import read_whole, take, take_strings
from standarderror.generator.outputs.file.kind import WrittenFile
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.pins.file.corrections import from_entry
from standarderror.generator.pins.pin import FORMAT, Pin, PinFile

MOST_USES = 100_000
MARKER = re.compile(r"^(<{7}|\|{7}|={7}|>{7})(?: .*)?$\n?", re.MULTILINE)
_CORRECTION = "[[correction]]"
FORMAT_LINE = re.compile(r"^[ \t]*format[ \t]*=[ \t]*([0-9]{1,9})", re.MULTILINE)


class Unusable(Frozen):
    """Why a pin file cannot be used. `sides` are the readable sides of a merge conflict."""

    why: Literal["damaged", "conflicted", "newer"]
    line: int
    reason: str = ""
    sides: tuple[PinFile, ...] = ()


class _Damage(Exception):
    """The error that ends the reading of a damaged pin file."""

    def __init__(self, reason: str, line: int) -> None:
        self.unusable = Unusable("damaged", line, reason)


def read_pins(content: bytes) -> PinFile | Unusable:
    try:
        text = decode(content)
    except NotUtf8Error as error:
        return Unusable("damaged", error.line, "it is not UTF-8")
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


def salvage_corrections(content: bytes) -> list[Correction] | None:
    """Those of a file that cannot be read as a whole. None if they are damaged too."""
    found = []
    for text in _texts_of_sides(content.decode(errors="replace").replace("\r\n", "\n")):
        _, header, rest = text.partition(f"\n{_CORRECTION}\n")
        try:
            tables = tomllib.loads(header + rest).get("correction", ())
            found += [read_whole(table, from_entry) for table in tables]
        except (ValueError, RecursionError):
            return None
    return found


def _sides(text: str) -> Iterator[PinFile]:
    for side in _texts_of_sides(text):
        with suppress(_Damage):
            yield _parse(side)


def _texts_of_sides(text: str) -> Iterator[str]:
    first, *rest = MARKER.split(text)
    stretches = list(zip(rest[::2], rest[1::2], strict=True))
    for side in "<=":
        yield first + "".join(body for mark, body in stretches if mark[0] in (side, ">"))


def _parse(text: str) -> PinFile:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"\(at line (\d+)", str(error))
        line = int(place[1]) if place else _line_at(text, len(text.rstrip()))
        raise _Damage(f"it is not valid TOML: {error}", line) from error
    header, number = "", 0
    try:
        if not 1 <= (form := take(document, "format", int)) <= FORMAT:
            raise ValueError(f"`format` should be from 1 to {FORMAT}")
        typed = tuple(take(document, "typed", str, "").split())
        header = "[versions]"
        table = take(document, "versions", dict)
        versions = {name: take(table, name, str) for name in list(table)}
        header, corrections = _CORRECTION, list[Correction]()
        for entry in take(document, "correction", list, []):
            corrections.append(read_whole(entry, from_entry))
            number = len(corrections)
        pins: list[Pin] = []
        for kind, read in (("block", _block), ("value", _value), ("file", _file)):
            header, number = f"[[{kind}]]", 0
            for entry in take(document, kind, list, []):
                pins += read_whole(entry, read)
                number += 1
        if form == 1:
            pins = [replace(p, outputs=tuple(o.as_format_1() for o in p.outputs)) for p in pins]
        header = ""
        file = PinFile(tuple(pins), versions, form, typed, tuple(corrections))
        return read_whole(document, lambda _: file)
    except ValueError as error:
        lines = [at for at, line in enumerate(text.split("\n"), 1) if header and line == header]
        raise _Damage(str(error), lines[number] if number < len(lines) else 1) from error


def _block(entry: Entry) -> list[Pin]:
    label = take(entry, "label", str, "")
    code = "" if label else take(entry, "code", str)
    outputs = tuple(read_whole(output, kinds.from_pin) for output in take(entry, "output", list))
    if not outputs:
        raise ValueError("`output` is empty")
    clock, near = take_strings(entry, "clock"), take(entry, "near", str, "")
    return [Pin("block", code, outputs, label, clock, near)]


def _value(entry: Entry) -> list[Pin]:
    uses = take(entry, "uses", int, 1)
    if not 1 <= uses <= MOST_USES:
        raise ValueError(f"`uses` should be from 1 to {MOST_USES}")
    key, text = take(entry, "expression", str), Text("repr", take(entry, "text", str))
    clock, nears = take_strings(entry, "clock"), take(entry, "near", str, "").split(" ")
    return [Pin("value", key, (text,), "", clock, near) for near in (nears + [""] * uses)[:uses]]


def _file(entry: Entry) -> list[Pin]:
    return [Pin("file", take(entry, "path", str), (WrittenFile.from_pin(entry),))]


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
