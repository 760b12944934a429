"""What only a running notebook could show."""

from standarderror.generator.outputs.shown import Shown
from standarderror.generator.outputs.unpinnable.kind import Unpinnable


def widget(shown: Shown) -> Unpinnable:
    if shown.value is None:
        return Unpinnable("widget", next(iter(shown), "An output"))
    return Unpinnable("widget", type(shown.value).__name__)
