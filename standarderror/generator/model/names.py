"""What one lecture calls the things in it, for other lectures to refer to them.

Every build loads this for every lecture, so it is made of plain strings and tuples where it can be.
"""

from collections.abc import Mapping
from dataclasses import field

from standarderror.generator.model.frozen import Frozen


class MarkedUp(Frozen):
    """A title with more than words in it. `tree` is its pickled nodes, and `shown` their look."""

    shown: str
    tree: bytes = field(compare=False, repr=False)


Title = str | MarkedUp
# A noun, a number and a title: ("Figure", "2", "") or ("", "", "Least squares").
Name = tuple[str, str, Title]


class Names(Frozen):
    """A lecture's title, and the name of each anchor. The `labels` are those that the author gave.

    Unless it `is_complete`, code that has not run may yet print more labels.
    """

    title: Title = ""
    by_anchor: Mapping[str, Name] = field(default_factory=dict)
    labels: tuple[str, ...] = ()
    is_complete: bool = True
    withheld: frozenset[str] = frozenset()  # the anchors that no link may lead to; "" is the page
