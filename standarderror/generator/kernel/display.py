"""Showing a block's last expression and its figures, as a notebook would."""

import functools
import os
import sys
from types import ModuleType
from typing import Any

from standarderror.generator.files import Digests
from standarderror.generator.kernel.channel import Channel
from standarderror.generator.kernel.failures import Refusal
from standarderror.generator.outputs.table.frames import as_table
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.run.job import OUTPUT_LIMIT
from standarderror.generator.run.protocol import FigureSaved

_PLOTTING_PACKAGES = {"matplotlib", "mpl_toolkits", "seaborn"}


def within_limit(text: str) -> str:
    if len(text) > OUTPUT_LIMIT:
        raise Refusal(
            f"this value's text is over {OUTPUT_LIMIT // 1_000_000} MB, the limit for one value",
            "Show a part of it, or a summary.",
        )
    return text


class Display:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._shown: list[object] = []

    @property
    def figures_shown(self) -> int:
        return len(self._shown)

    def drawn(self) -> list[list[object]]:
        """The artists of each open figure, with the words of those that have some."""
        helpers = sys.modules.get("matplotlib._pylab_helpers")
        return [
            [(artist, getattr(artist, "_text", None)) for artist in manager.canvas.figure.findobj()]
            for manager in (helpers.Gcf.get_all_fig_managers() if helpers else ())
        ]

    def take_over(self, pyplot: ModuleType) -> None:
        """Make `show` publish, whichever backend the lecture selects."""

        def show(*_: object, **__: object) -> None:
            self.show_open_figures()

        def show_figure(figure: object, *_: object, **__: object) -> None:
            self._show_figure(figure)

        vars(pyplot)["show"] = show
        pyplot.Figure.show = show_figure

    def watch_saving(self, figure_module: ModuleType) -> None:
        """A saved picture is pinned by its figure: its bytes differ between versions."""
        save = figure_module.Figure.savefig

        @functools.wraps(save)
        def savefig(figure: Any, fname: Any, **options: Any) -> None:
            save(figure, fname, **options)
            if isinstance(fname, str | os.PathLike):
                self._note_saved(figure, os.fsdecode(fname), options.get("format"))

        figure_module.Figure.savefig = savefig

    def _note_saved(self, figure: Any, path: str, form: str | None) -> None:
        from standarderror.generator.outputs.figure.kind import Figure
        from standarderror.generator.outputs.figure.reading.panels import read_plot

        if not form and not os.path.splitext(path)[1][1:]:  # matplotlib has added an ending
            path = f"{path.rstrip('.')}.{figure.canvas.get_default_filetype()}"
        if found := Digests().of(path):
            self._channel.send(FigureSaved(found, Figure(b"", None, 0, 0, read_plot(figure))))

    def begin_block(self) -> None:
        self._shown.clear()

    def show(self, value: Any) -> None:
        if value is None:
            return
        if _is_plotting_object(value):
            # A figure that pyplot does not hold shows only by being the last expression.
            if isinstance(value, sys.modules["matplotlib.figure"].Figure):
                self.show_open_figures()
                if value not in self._shown:
                    self._show_figure(value)
            return
        self._channel.send(as_table(value) or Text("repr", within_limit(repr(value))))

    def show_open_figures(self) -> None:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            for number in pyplot.get_fignums():
                self._show_figure(pyplot.figure(number))

    def _show_figure(self, figure: Any) -> None:
        from standarderror.generator.outputs.figure.reading.capture import capture

        self._shown.append(figure)
        try:
            if len(figure.get_children()) > 1:  # more than its background
                self._channel.send(capture(figure))
        finally:
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close(figure)


def _is_plotting_object(value: Any, depth: int = 2) -> bool:
    """Also true of the lists, tuples, dictionaries and arrays that plotting calls return."""
    if "matplotlib.figure" not in sys.modules:
        return False
    if any(
        str(kind.__module__).split(".")[0] in _PLOTTING_PACKAGES for kind in type(value).__mro__
    ):
        return True
    if isinstance(value, dict):
        value = list(value.values())
    elif isinstance(value, sys.modules["numpy"].ndarray) and value.dtype == object:
        value = list(value.flat)
    elif type(value).__name__ == "Series" and value.dtype == object:
        value = list(value)
    if depth == 0 or not isinstance(value, list | tuple):
        return False
    return any(_is_plotting_object(item, depth - 1) for item in value[:8])
