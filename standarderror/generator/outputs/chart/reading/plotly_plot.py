"""What a plotly figure plots and says. Each pair of axes is a panel, and each trace a series."""

import base64
import re
from collections import Counter
from typing import Any

import numpy as np

from standarderror.generator.outputs.figure.plot import Plot
from standarderror.generator.outputs.figure.reading.trees import Reader, without

# What only sizes and spaces the chart, and what plotly's versions fill in differently.
_STYLE = frozenset(("family", "uid", "alignmentgroup", "offsetgroup", "tracegroupgap"))
_LAYOUT_STYLE = ("width", "height", "autosize", "margin", "font", "bargap", "bargroupgap")
_MARKS = ("annotations", "shapes", "images")
_PLACE = re.compile(r"[xy][01]?")
_MOST_COLUMNS = 30


def read_plot(spec: dict[str, Any], theme: dict[str, Any]) -> Plot:
    """`theme` is the layout of its template, which counts only where it draws something."""
    spec = without(_decoded(spec), _STYLE)
    layout = {key: value for key, value in spec["layout"].items() if key not in _LAYOUT_STYLE}
    reader = Reader()
    panels: dict[tuple[str, str], str] = {}

    def panel(x: str, y: str) -> str:
        return panels.setdefault((x, y), f"panel {len(panels) + 1}")

    def add_traces(traces: list[dict[str, Any]], prefix: str) -> None:
        turns: Counter[str] = Counter()
        for trace in traces:
            name, kind = panel(trace.get("xaxis", "x"), trace.get("yaxis", "y")), trace.get("type")
            turns[kind := kind or "trace"] += 1
            reader.add(name, f"{prefix}{kind} {turns[kind]}", _trace(trace))

    add_traces(spec["data"], "")
    for kind in _MARKS:
        for turn, mark in enumerate([*theme.get(kind, ()), *layout.pop(kind, ())], 1):
            x, y = (mark.get(f"{axis}ref", axis) for axis in "xy")
            reader.add(panel(x.split()[0], y.split()[0]), f"{kind[:-1]} {turn}", _placed(mark))
    for turn, frame in enumerate(spec.get("frames", ()), 1):
        add_traces(frame.pop("data", []), f"frame {turn} ")
        reader.add("chart", f"frame {turn}", frame)
    scales = list(theme.get("colorscale", {}).values())
    for key, value in layout.items():
        if key.startswith("coloraxis") and value.get("colorscale") in scales:
            value["colorscale"] = "the template's"
    reader.add("chart", "layout", layout)
    references = {name: dict(zip("xy", pair, strict=True)) for pair, name in panels.items()}

    def is_log(name: str, axis: str) -> bool:
        reference = references.get(name, {}).get(axis, "")
        return bool(layout.get(f"{axis}axis{reference[1:]}", {}).get("type") == "log")

    return reader.plot(is_log)


def _decoded(tree: Any) -> Any:
    """plotly writes an array of numbers as base64 of its bytes."""
    if isinstance(tree, dict) and tree.keys() >= {"dtype", "bdata"}:
        array = np.frombuffer(base64.b64decode(tree["bdata"]), "<" + tree["dtype"].rstrip("c"))
        shape = [int(size) for size in re.findall(r"\d+", str(tree.get("shape", "")))]
        return array.reshape(shape or -1).tolist()
    if isinstance(tree, dict):
        return {key: _decoded(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return [_decoded(each) if isinstance(each, dict | list) else each for each in tree]
    return tree


def _trace(trace: dict[str, Any]) -> dict[str, Any]:
    """Columns get a run each, so that one of small numbers is guarded beside one of large."""
    renamed = {"name": "label"}  # which a report shows beside the series
    read = {renamed.get(k, k): v for k, v in trace.items() if k not in ("type", "xaxis", "yaxis")}
    rows = read.get("customdata")
    if isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        widths = set(map(len, rows))
        if len(widths) == 1 and widths.pop() <= _MOST_COLUMNS:
            read["customdata"] = _numbered(map(list, zip(*rows, strict=True)))
    if "values" in read.get("cells", {}):
        read["cells"] = read["cells"] | {"values": _numbered(read["cells"]["values"])}
    if "dimensions" in read:
        read["dimensions"] = _numbered(read["dimensions"])
    return read


def _numbered(items: Any) -> dict[str, Any]:
    return {str(number): item for number, item in enumerate(items, 1)}


def _placed(mark: dict[str, Any]) -> dict[str, Any]:
    """Where a mark stands: along an axis if that is in the data, else as a share of the frame."""

    def channel(key: str) -> str:
        if not _PLACE.fullmatch(key):
            return key
        in_frame = mark.get(f"{key[0]}ref", "").endswith(("paper", "domain"))
        return f"share {key}" if in_frame else f"{key[0]} ({key})"

    return {channel(key): value for key, value in mark.items()}
