"""Making imports in a lecture's process work as in a script, and watching them."""

import importlib
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

from standarderror.generator.kernel.adapters import pools
from standarderror.generator.kernel.display import charts
from standarderror.generator.kernel.display.ipython import provide_shell
from standarderror.generator.kernel.display.screen import Screen
from standarderror.generator.kernel.tracking.tracker import Tracker
from standarderror.generator.run.child import sitecustomize
from standarderror.generator.run.child.standarderror_seeds.after_import import Adapters, AfterImport
from standarderror.generator.run.dependencies import module_names

# A copy of standarderror inside the course must not replace the one that is running.
_OURS = ("standarderror.generator", "standarderror.study")


def prepare(folders: Sequence[str], tracker: Tracker, screen: Screen) -> None:
    sys.path[:0] = folders
    importlib.invalidate_caches()
    _forget_hidden_modules(folders)
    sitecustomize.load_local_modules_from_source()

    def adapt_figures(module: ModuleType) -> None:
        _watch_matplotlib()
        screen.figures.watch_saving(module)

    adapters: Adapters = {
        "matplotlib.figure": adapt_figures,
        "matplotlib.pyplot": screen.figures.take_over,
        "matplotlib.animation": lambda module: charts.adapt_animations(module, screen),
        "plotly.io._renderers": lambda module: charts.adapt_plotly(module, screen),
        "plotnine.scales.scales": charts.adapt_plotnine,
        "altair": lambda module: charts.adapt_altair(module, screen),
        "IPython.core.interactiveshell": lambda module: provide_shell(module, screen),
        "multiprocessing": pools.adapt,
    }
    sys.meta_path.insert(0, _Watcher(tracker, adapters))
    for name, adapt in adapters.items():
        if name in sys.modules:
            adapt(sys.modules[name])
    # Python processes that the lecture starts follow the same rules.
    search_path = [os.path.dirname(sitecustomize.__file__), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, search_path))
    os.environ[sitecustomize.LOG_VARIABLE] = tracker.children_log


def _watch_matplotlib() -> None:
    from standarderror.generator.outputs.figure.reading.fonts import provide_fonts
    from standarderror.generator.outputs.figure.reading.internals import watch_plotting

    watch_plotting()
    provide_fonts()


def _forget_hidden_modules(folders: Sequence[str]) -> None:
    """The author's `statistics.py` must win over one that happens to be loaded already."""
    for folder in folders:
        for name in module_names(folder, sys.modules):
            origin = getattr(sys.modules[name].__spec__, "origin", None) or "built-in"
            if origin in ("built-in", "frozen") or origin.startswith(os.path.join(folder, name)):
                continue
            for loaded in list(sys.modules):
                if loaded.partition(".")[0] == name and not loaded.startswith(_OURS):
                    del sys.modules[loaded]


class _Watcher(AfterImport):
    """A finder that notes every search, found or not, and adapts some modules once loaded."""

    def __init__(self, tracker: Tracker, adapters: Adapters) -> None:
        super().__init__(adapters)
        self._tracker = tracker

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        self._tracker.searched(name, sys.path if path is None else path)
        return super().find_spec(name, path, target)
