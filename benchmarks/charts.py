"""Times the capture and the comparison of charts, animations and pictures, in CPU seconds.

Run it with `python -m benchmarks.charts`.
"""

import time
from collections.abc import Callable
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
import plotly.graph_objects as go
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from PIL import Image

from standarderror.generator.model.output import Output, Tolerance
from standarderror.generator.outputs import captures, kinds
from standarderror.generator.outputs.shown import Shown


def _points(count: int, noise: float) -> Any:
    x, y = np.random.default_rng(0).normal(size=(2, count))
    return pd.DataFrame({"x": x, "y": y + noise * 1e-4})


def _animation(frames: int, noise: float) -> Any:
    figure, x = Figure(), np.linspace(0, 6, 200)
    (line,) = figure.add_subplot().plot(x, np.sin(x))

    def draw(step: int) -> Any:
        line.set_ydata(np.sin(x + step) + noise * 1e-4)

    return FuncAnimation(figure, draw, frames)


def _picture(pixels: int, noise: float) -> Any:
    ramp = np.indices((pixels // 1000, 1000)).sum(axis=0)[..., None] * [1, 2, 3] % 250
    return Image.fromarray((ramp + noise).astype(np.uint8))


def _altair(count: int, noise: float) -> Any:
    return alt.Chart(_points(count, noise)).mark_point().encode(x="x", y="y")


# How to make each at some size and with some noise, and its usual size.
CASES: dict[str, tuple[Callable[[int, float], Any], int]] = {
    "plotly, points": (lambda *how: go.Figure(go.Scatter(_points(*how).to_dict("list"))), 10_000),
    "altair, rows": (_altair, 500),
    "animation, frames": (_animation, 10),
    "picture, pixels": (_picture, 500_000),
}


def _captured(value: Any) -> Output:
    return (captures.by_class(Shown(value)) or captures.by_mime(Shown(value)))[0]


def main() -> None:
    for name, (make, usual) in CASES.items():
        for size in (usual, 10 * usual):
            pinned, value = kinds.from_pin(_captured(make(size, 0)).to_pin()), make(size, 1)
            start = time.process_time()
            output = _captured(value)
            captured = time.process_time()
            verdict = "passes" if output.matches(pinned, Tolerance()) else "FAILS"
            times = f"capture {captured - start:.2f}, compare {time.process_time() - captured:.3f}"
            print(f"{name} {size:,}: {times}, {verdict}", flush=True)


if __name__ == "__main__":
    main()
