"""Pins to TOML, laid out so that one changed number changes one line.

tomli-w spells every string. The layout is ours, because its own depends on the length of the
text and puts each cell of a table on a line of its own.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

import tomli_w

from standarderror.generator.pins.file.corrections import to_entry
from standarderror.generator.pins.pin import FORMAT, Pin, PinFile

HEADER = (
    "# The results that this lecture's author approved. `standarderror pin` writes this file.\n"
)
CONFLICT_MARKER = re.compile(r"^([<|=>])(?=\1{6}(?: |$))", re.MULTILINE)


def write_pins(file: PinFile) -> bytes:
    """Blocks keep their order. Values and files are sorted, so prose can move freely."""
    typed = {"typed": " ".join(file.typed)} if file.typed else {}
    sections = [HEADER + _toml({"format": FORMAT, **typed})]
    sections.append(_toml({"versions": dict(sorted(file.versions.items()))}))
    for pin in _about(file, "block"):
        name = {"label": pin.label} if pin.label else {"code": pin.key}
        outputs = ("\n" + _table("block.output", output.to_pin()) for output in pin.outputs)
        sections.append(_table("block", name | _notes([pin])) + "".join(outputs))
    for pin, run in groupby(sorted(_about(file, "value"), key=lambda pin: pin.key)):
        uses = list(run)
        fields = {"expression": pin.key, "text": pin.outputs[0].texts()[0]}
        sections.append(_table("value", fields | _notes(uses)))
    for pin in sorted(_about(file, "file"), key=lambda pin: pin.key):
        sections.append(_table("file", {"path": pin.key} | pin.outputs[0].to_pin()))
    sections += [_table("correction", to_entry(each)) for each in file.corrections]
    # Output that looks like a conflict marker is escaped, so a real one is never in doubt.
    text = CONFLICT_MARKER.sub(lambda found: f"\\u{ord(found[0]):04x}", "\n".join(sections))
    return text.encode("utf-8")


def _about(file: PinFile, subject: str) -> Iterator[Pin]:
    return (pin for pin in file.pins if pin.subject == subject)


def _notes(uses: list[Pin]) -> dict[str, Any]:
    notes = {
        "uses": len(uses) > 1 and len(uses),
        "near": " ".join(pin.near for pin in uses).rstrip(),
        "clock": list(uses[0].clock),
    }
    return {key: value for key, value in notes.items() if value}


def _table(name: str, entry: Mapping[str, Any]) -> str:
    """One `[[name]]`. A tuple of tuples is written a row a line, and inner tables come last."""
    inner: dict[str, Any] = {key: value for key, value in entry.items() if isinstance(value, dict)}
    lines = [
        _rows(key, value) if isinstance(value, tuple) else _toml({key: value})
        for key, value in entry.items()
        if key not in inner
    ]
    for part in reversed(name.split(".")) if inner else ():
        inner = {part: inner}
    return f"[[{name}]]\n" + "".join(lines) + _toml(inner)


def _rows(key: str, rows: tuple[tuple[str, ...], ...]) -> str:
    lines = (f"    [{', '.join(map(_string, row))}],\n" for row in rows)
    return f"{key} = [\n{''.join(lines)}]\n"


def _string(text: str) -> str:
    return tomli_w.dumps({"_": text}).removeprefix("_ = ").removesuffix("\n")


def _toml(table: Mapping[str, Any]) -> str:
    # A multi-line string would turn \r\n into \n.
    return tomli_w.dumps(table, multiline_strings="\\r\\n" not in repr(table))
