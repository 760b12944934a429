"""What a Vega-Lite chart plots and says: its tables of data, and how each view draws them."""

import csv
import io
import json
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from standarderror.generator.outputs.figure.plot import Plot
from standarderror.generator.outputs.figure.reading.trees import Reader, mapped, without

# What only sizes, spaces and letters the chart.
_STYLE = frozenset(
    ("$schema", "width", "height", "continuousWidth", "continuousHeight", "padding", "spacing")
) | {f"{part}{what}" for part in ("font", "labelFont", "titleFont") for what in ("", "Size")}
# altair names these by a counter or by a hash of their exact contents.
_GENERATED = re.compile(r"\b(param|view|selector)_?[0-9a-f]+(?:_\d+)?\b")
_VIEWS = ("layer", "hconcat", "vconcat", "concat")
_DELIMITERS = {"csv": ",", "tsv": "\t"}


def read_plot(spec: dict[str, Any]) -> Plot:
    named = spec.get("datasets", {})
    tables: dict[object, tuple[str, Any]] = {}
    names: dict[str, str] = {}
    logarithmic: set[str] = set()

    def take_data(tree: Any, key: str = "") -> Any:
        """A copy in which each table is only named, by the order in which they are used."""
        if isinstance(tree, list):
            return [take_data(each) for each in tree]
        if not isinstance(tree, dict):
            return tree
        if key == "data" and (rows := tree.get("values", named.get(tree.get("name")))) is not None:
            new = f"table {len(tables) + 1}", _parsed(rows, tree.get("format", {}))
            return tree | {"name": tables.setdefault(id(rows), new)[0], "values": None}
        if isinstance(scale := tree.get("scale"), dict) and scale.get("type") == "log":
            logarithmic.add(str(tree.get("field")))
        return {name: take_data(tree[name], name) for name in sorted(tree) if name != "datasets"}

    def renamed(found: re.Match[str]) -> str:
        turn = Counter(name.split()[0] for name in names.values())[found[1]] + 1
        return names.setdefault(found[0], f"{found[1]} {turn}")

    views = mapped(without(take_data(spec), _STYLE), lambda _, t: _GENERATED.sub(renamed, t))
    reader = Reader()
    for name, rows in tables.values():
        if isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
            keys = dict.fromkeys(key for row in rows for key in row)
            # A channel's first word names its axis, and each column is an axis of its own.
            reader.add("data", name, {_word(key): [row.get(key) for row in rows] for key in keys})
        else:
            reader.add("data", name, {"values": rows})
    _add_view(reader, "view", views)
    columns = set(map(_word, logarithmic))
    return reader.plot(lambda panel, axis: panel == "data" and axis in columns)


def _word(name: str) -> str:
    return name.replace(" ", "\N{NO-BREAK SPACE}")


def _add_view(reader: Reader, name: str, view: dict[str, Any]) -> None:
    reader.add("chart", name, {key: value for key, value in view.items() if key not in _VIEWS})
    for kind in _VIEWS:
        for turn, part in enumerate(view.get(kind, ()), 1):
            _add_view(reader, f"{name} {kind} {turn}".removeprefix("view "), part)


def _parsed(rows: Any, form: dict[str, Any]) -> Any:
    """Data may be given as the text of a file."""
    if not isinstance(rows, str):
        return rows
    if not (delimiter := form.get("delimiter") or _DELIMITERS.get(form.get("type", ""))):
        return json.loads(rows)
    table = csv.DictReader(io.StringIO(rows), delimiter=delimiter)
    return [{str(key): _number(cell) for key, cell in row.items()} for row in table]


def _number(cell: Any) -> Any:
    with suppress(TypeError, ValueError):
        return float(cell)
    return cell
