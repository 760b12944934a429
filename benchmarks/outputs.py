"""CPU time to capture and to compare outputs, at a usual size and at ten times that."""

import time
from collections.abc import Callable
from typing import Any

import pandas as pd

from standarderror.generator.model.output import Tolerance
from standarderror.generator.outputs import captures
from standarderror.generator.outputs.shown import Shown


def frame(rows: int, last: float) -> Any:
    table = pd.DataFrame({name: [row / 8 for row in range(rows)] for name in "abcdefghij"})
    table.iloc[-1, -1] = last
    return table


def bundle(mime: str, line: str) -> Callable[[int, float], Shown]:
    return lambda rows, last: Shown(data={mime: "".join(map(line.format, [*range(rows), last]))})


KINDS: dict[str, Callable[[int, float], Shown]] = {
    "Data frame": lambda rows, last: Shown(frame(rows, last)),
    "Styler": lambda rows, last: Shown(frame(rows, last).style.highlight_max()),
    "HTML table": lambda rows, last: Shown(data={"text/html": frame(rows, last).to_html()}),
    "Other HTML": bundle("text/html", "<p style='color: red'>The value is <b>{}</b></p>"),
    "Markdown": bundle("text/markdown", "- The value is **{}**\n"),
}


def milliseconds(make: Callable[[int, float], Shown], rows: int) -> str:
    """The comparison includes its report, with only the last number changed."""
    before, after = make(rows, 1e6), make(rows, 2e6)
    (old,) = captures.by_class(before) or captures.by_mime(before)
    start = time.process_time()
    (new,) = captures.by_class(after) or captures.by_mime(after)
    captured = time.process_time()
    assert not new.matches(old, Tolerance()) and list(new.differences(old, Tolerance()))
    return f"{(captured - start) * 1e3:.0f} | {(time.process_time() - captured) * 1e3:.0f}"


if __name__ == "__main__":
    for name, make in KINDS.items():
        print(f"| {name} | {milliseconds(make, 200)} | {milliseconds(make, 2000)} |")
