"""Takes containers out of a tree, and mends the footnotes that this disturbs."""

from collections.abc import Callable
from dataclasses import replace

from standarderror.generator.model.nodes import Container, Note
from standarderror.generator.model.tree import Tree, rewrite, walk


def excise(tree: Tree, kind: str, instead: Callable[[Container], Container | tuple[()]]) -> Tree:
    """A note that is still referred to moves to its first reference, and the numbers close up."""
    bodies = {note.number: note.body for note in walk(tree, Note) if note.body is not None}
    numbers: dict[int, int] = {}

    def changed(node: Container | Note) -> Container | Note | tuple[()]:
        if isinstance(node, Container):
            return instead(node) if node.kind == kind else node
        number = numbers.setdefault(node.number, len(numbers) + 1)
        return replace(node, body=bodies.pop(node.number, None), number=number)

    return rewrite(tree, changed, Container, Note)
