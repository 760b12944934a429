"""The kinds of output that a block can show. A new kind adds its row here."""

from standarderror.generator.model.output import Entry, Output
from standarderror.generator.outputs.animation.kind import Animation
from standarderror.generator.outputs.chart.kind import Chart
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.html.kind import Html
from standarderror.generator.outputs.picture.kind import Drawing, Raster
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.outputs.unpinnable.kind import Unpinnable
from standarderror.generator.outputs.written.kind import Written

KINDS: tuple[type[Output], ...] = (
    Text,
    Table,
    Figure,
    Chart,
    Animation,
    Raster,
    Drawing,
    Html,
    Written,
    Unpinnable,
)


def from_pin(entry: Entry) -> Output:
    for kind in KINDS:
        if (output := kind.from_pin(entry)) is not None:
            return output
    raise ValueError("an output is of no kind that this release knows")
