"""Pins to TOML, laid out so that one changed number changes one line.

tomli-w spells every string. The layout is ours, because its own depends on the length of the
text and puts each cell of a table on a line of its own.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

import tomli_w

from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.pins.model import FORMAT, Drawing, Item, Pin, PinFile

HEADER = (
    "# The results that this lecture's author approved. `standarderror pin` writes this file.\n"
)
CONFLICT_MARKER = re.compile(r"^([<|=>])(?=\1{6}(?: |$))", re.MULTILINE)


def write_pins(file: PinFile) -> bytes:
    """Blocks keep their order. Values and files are sorted, so prose can move freely."""
    sections = [HEADER + _toml({"format": FORMAT})]
    sections.append(_toml({"versions": dict(sorted(file.versions.items()))}))
    for pin in _of_kind(file, "block"):
        name = {"label": pin.label} if pin.label else {"code": pin.key}
        sections.append("[[block]]\n" + _toml(name) + "".join(map(_output, pin.items)))
    for pin, uses in groupby(sorted(_of_kind(file, "value"), key=lambda pin: pin.key)):
        count = len(list(uses))
        fields = {"expression": pin.key, "text": pin.items[0]}
        sections.append("[[value]]\n" + _toml(fields | ({"uses": count} if count > 1 else {})))
    for pin in sorted(_of_kind(file, "file"), key=lambda pin: pin.key):
        sections.append("[[file]]\n" + _toml({"path": pin.key, "sha256": pin.items[0]}))
    # Output that looks like a conflict marker is escaped, so a real one is never in doubt.
    text = CONFLICT_MARKER.sub(lambda found: f"\\u{ord(found[0]):04x}", "\n".join(sections))
    return text.encode("utf-8")


def _of_kind(file: PinFile, kind: str) -> Iterator[Pin]:
    return (pin for pin in file.pins if pin.kind == kind)


def _output(item: Item) -> str:
    body = ""
    match item:
        case Text():
            # The added line end gives the closing quotes a line of their own.
            body = _toml({item.kind: item.text + "\n"})
        case Table():
            body = _rows("header", item.header) + _rows("rows", item.rows)
            extras = {"index-columns": item.index_columns, "note": item.note}
            body += _toml({key: value for key, value in extras.items() if value})
        case Drawing():
            body = _toml({"block": {"output": {"figure": item.data}}})
    return "\n[[block.output]]\n" + body


def _rows(key: str, rows: tuple[tuple[str, ...], ...]) -> str:
    lines = (f"    [{', '.join(map(_string, row))}],\n" for row in rows)
    return f"{key} = [\n{''.join(lines)}]\n"


def _string(text: str) -> str:
    return tomli_w.dumps({"_": text}).removeprefix("_ = ").removesuffix("\n")


def _toml(table: Mapping[str, Any]) -> str:
    # A multi-line string would turn \r\n into \n.
    return tomli_w.dumps(table, multiline_strings="\\r\\n" not in repr(table))
