"""The screen of a run under other seeds, which nobody looks at."""

import functools
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from standarderror.generator.kernel.channel import Channel
from standarderror.generator.kernel.display.figures import Figures
from standarderror.generator.kernel.display.screen import Screen
from standarderror.generator.outputs.shown import Shown


class BlankScreen(Screen):
    """A screen that captures no output and draws no figure."""

    def __init__(self, channel: Channel, clean: Callable[[str], str]) -> None:
        super().__init__(channel, clean)
        self.figures = _UndrawnFigures(channel, self.send, clean)

    def show(self, shown: Shown, name: str = "", update: bool = False) -> None:
        pass


class _UndrawnFigures(Figures):
    """Figures that are closed where they would be shown."""

    def _show_figure(self, figure: Any) -> None:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)

    def watch_saving(self, figure_module: ModuleType) -> None:
        save = figure_module.Figure.savefig

        @functools.wraps(save)
        def savefig(figure: Any, fname: Any, **options: Any) -> None:
            # Later code may need the file, so one that is not there yet is drawn.
            if not (isinstance(fname, str | os.PathLike) and os.path.isfile(fname)):
                save(figure, fname, **options)

        figure_module.Figure.savefig = savefig
