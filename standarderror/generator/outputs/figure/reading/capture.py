"""A matplotlib figure in; its pictures and its data out."""

import matplotlib.figure

from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.figure.reading.dark import for_dark_page
from standarderror.generator.outputs.figure.reading.panels import read_plot
from standarderror.generator.outputs.figure.reading.svg import draw


def capture(figure: matplotlib.figure.Figure) -> Figure:
    """Raises what matplotlib raises for a figure that it cannot draw."""
    svg, width, height = draw(figure)
    dark = for_dark_page(figure, svg)
    return Figure(svg.encode(), dark.encode() if dark else None, width, height, read_plot(figure))


def warm_up() -> None:
    """Fill matplotlib's caches before forking, with a figure that pyplot never hears of."""
    figure = matplotlib.figure.Figure()
    axes = figure.add_subplot(title="Title", xlabel="x", ylabel="y")
    axes.hist(range(40), label="bars")
    axes.plot(range(40))
    axes.legend()
    capture(figure)
