"""What a lecture is cut into."""

from typing import Literal

from standarderror.generator.model.nodes import Blocks, Inlines
from standarderror.generator.model.tree import Node


class Slide(Node):
    """One slide. `anchor` is its heading's on the page, if it is the first under that heading.

    A "section" has only a heading. What does not fit on one slide is `continued` on the next.
    """

    kind: Literal["title", "section", "content"]
    heading: Inlines
    body: Blocks = ()
    notes: Blocks = ()
    anchor: str = ""
    continued: bool = False
