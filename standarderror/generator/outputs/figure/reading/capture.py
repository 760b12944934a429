"""A matplotlib figure in; its pictures and its data out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import matplotlib.figure

from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.figure.reading.dark import for_dark_page
from standarderror.generator.outputs.figure.reading.fonts import refuse_boxes
from standarderror.generator.outputs.figure.reading.internals import texts_through
from standarderror.generator.outputs.figure.reading.panels import read_plot
from standarderror.generator.outputs.figure.reading.svg import draw
from standarderror.generator.outputs.figure.reading.words import path_cleaner


def capture(figure: matplotlib.figure.Figure, clean: Callable[[str], str] | None = None) -> Figure:
    """`clean` takes the author's paths out of its texts, in the picture and in the pin.

    Raises what matplotlib raises for a figure that it cannot draw.
    """
    with legibly(figure, clean):
        svg, width, height = draw(figure)
    dark = for_dark_page(figure, svg)
    plot = read_plot(figure, clean)
    return Figure(svg.encode(), dark.encode() if dark else None, width, height, plot)


@contextmanager
def legibly(figure: matplotlib.figure.Figure, clean: Callable[[str], str] | None) -> Iterator[None]:
    """For drawing a figure: its texts show none of the author's paths, and no boxes."""
    with texts_through(path_cleaner(clean)):
        yield
        refuse_boxes(figure)


def warm_up() -> None:
    """Fill matplotlib's caches before forking, with a figure that pyplot never hears of."""
    figure = matplotlib.figure.Figure()
    axes = figure.add_subplot(title="Title", xlabel="x", ylabel="y")
    axes.hist(range(40), label="bars")
    axes.plot(range(40))
    axes.legend()
    capture(figure)
