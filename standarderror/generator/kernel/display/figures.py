"""Showing matplotlib's figures when a notebook would."""

import functools
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from standarderror.generator.files import Digests
from standarderror.generator.kernel.channel import Channel
from standarderror.generator.model.output import Output, Tolerance
from standarderror.generator.run.protocol import FigureSaved

_PLOTTING_PACKAGES = {"matplotlib", "mpl_toolkits", "seaborn"}


class Figures:
    """The figures that the current block has shown, and those that are still open."""

    def __init__(
        self, channel: Channel, send: Callable[[Output], None], clean: Callable[[str], str]
    ) -> None:
        self._channel = channel
        self.clean, self._send = clean, send
        self._shown: list[object] = []
        self._displayed: dict[object, Output] = {}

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
            from standarderror.generator.outputs.figure.reading.capture import legibly

            with legibly(figure, self.clean):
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
            plot = read_plot(figure, self.clean)
            self._channel.send(FigureSaved(found, Figure(b"", None, 0, 0, plot)))

    def begin_block(self) -> None:
        self._shown.clear()
        self._displayed.clear()

    def displayed(self, figure: Any) -> Output | None:
        """For `display(figure)`. It stays open, and shows again at the end only if it changes."""
        if output := self._captured(figure):
            self._displayed[figure] = output
        return output

    def show_last(self, figure: Any) -> None:
        """A figure that pyplot does not hold shows only by being the last expression."""
        self.show_open_figures()
        if figure not in self._shown:
            self._show_figure(figure)

    def show_open_figures(self) -> None:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            for number in pyplot.get_fignums():
                self._show_figure(pyplot.figure(number))

    def _show_figure(self, figure: Any) -> None:
        self._shown.append(figure)
        try:
            output, before = self._captured(figure), self._displayed.pop(figure, None)
            if output and not (before and output.matches(before, Tolerance())):
                self._send(output)
        finally:
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close(figure)

    def _captured(self, figure: Any) -> Output | None:
        from standarderror.generator.outputs.figure.reading.capture import capture

        has_more_than_a_background = len(figure.get_children()) > 1
        return capture(figure, self.clean) if has_more_than_a_background else None


def is_figure(value: Any) -> bool:
    module = sys.modules.get("matplotlib.figure")
    return module is not None and isinstance(value, module.Figure)


def is_plotting_object(value: Any, depth: int = 2) -> bool:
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
    return any(is_plotting_object(item, depth - 1) for item in value[:8])
