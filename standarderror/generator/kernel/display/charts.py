"""Adapts the chart libraries and matplotlib's animations, each as it is imported."""

import functools
from dataclasses import replace
from types import ModuleType
from typing import Any

from standarderror.generator.kernel.display.screen import Screen
from standarderror.generator.outputs.shown import Shown


def adapt_plotly(renderers: ModuleType, screen: Screen) -> None:
    """`show` publishes the chart, whichever renderer the lecture selects. None opens a browser."""

    @functools.wraps(renderers.show)
    def show(fig: Any, renderer: Any = None, validate: bool = True, **options: Any) -> None:
        from plotly.graph_objects import Figure

        spec = (fig if hasattr(fig, "to_dict") else Figure(fig)).to_dict()
        spec["layout"] |= {key: options[key] for key in ("width", "height") if key in options}
        spec["config"] = options.get("config") or {}
        screen.show(Shown(None, {"application/vnd.plotly.v1+json": spec}))

    vars(renderers)["show"] = show


def adapt_altair(altair: ModuleType, screen: Screen) -> None:
    def show(chart: Any, *_: Any, **__: Any) -> None:
        screen.display(chart)

    if charts := getattr(altair, "TopLevelMixin", None):  # not in an author's own altair.py
        charts.show = charts.display = show


def adapt_plotnine(scales: ModuleType) -> None:
    """Groups with no scale of the author's get the house colours: plotnine's vary by version."""
    make_scale = scales.make_scale

    @functools.wraps(make_scale)
    def make_housed_scale(*arguments: Any, **options: Any) -> Any:
        from standarderror.generator.outputs.figure.reading.house import distinct_colours

        scale = make_scale(*arguments, **options)
        if type(scale).__name__ in ("scale_color_discrete", "scale_fill_discrete"):
            scale.palette = distinct_colours
        return scale

    vars(scales)["make_scale"] = make_housed_scale


def adapt_animations(module: ModuleType, screen: Screen) -> None:
    """Both kinds of HTML become our player, which is pinned by its frames and needs no ffmpeg."""

    def to_jshtml(
        self: Any, fps: float | None = None, embed_frames: bool = True, default_mode: Any = None
    ) -> str:
        from standarderror.generator.outputs.animation.players import GIVEN_OUT
        from standarderror.generator.outputs.animation.recording import record

        animation = record(self, screen.figures.clean)
        interval = 1000 / fps if fps else animation.interval
        repeats = default_mode != "once" if default_mode else animation.repeats
        animation = replace(animation, interval=interval, repeats=repeats)
        GIVEN_OUT[html := animation.as_html()] = animation
        return html

    module.Animation.to_jshtml = to_jshtml
    module.Animation.to_html5_video = lambda self, embed_limit=None: to_jshtml(self)
