"""Plots of plotnine and seaborn.objects, which draw with matplotlib only when they are shown."""

import copy
import warnings

import matplotlib as mpl

from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.figure.reading import internals
from standarderror.generator.outputs.figure.reading.capture import capture
from standarderror.generator.outputs.shown import Shown


def from_plotnine(shown: Shown) -> Figure:
    plot = copy.deepcopy(shown.value)  # drawing changes a plot
    figure = plot.draw()
    with mpl.rc_context(getattr(plot, "last_plot", plot).theme.rcParams):
        return capture(figure, shown.clean)


def from_seaborn(shown: Shown) -> Figure:
    """For a `Plot`, or the `Plotter` that its `plot()` returns."""
    with warnings.catch_warnings():
        # seaborn's own calls to pandas, which the author cannot mend.
        warnings.filterwarnings("ignore", category=DeprecationWarning, module="seaborn")
        plotter = shown.value.plot() if hasattr(shown.value, "plot") else shown.value
    figure = internals.figure_of(plotter)
    with mpl.rc_context(internals.theme_of(plotter)):
        output = capture(figure, shown.clean)
    close(figure)
    return output


def close(figure: mpl.figure.Figure) -> None:
    """A figure that has been shown as something else must not show again when its block ends."""
    if figure.canvas.manager:
        from matplotlib import pyplot

        pyplot.close(figure)
