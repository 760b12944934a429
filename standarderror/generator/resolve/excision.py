"""Takes containers out of a lecture, and mends the footnotes that this disturbs."""

from collections.abc import Callable
from dataclasses import replace

from standarderror.generator.model.nodes import Container, Note
from standarderror.generator.model.tree import Tree, rewrite, walk


def excise(tree: Tree, unwanted: Callable[[Container], bool]) -> Tree:
    """A note that is still referred to moves to its first reference, and the numbers close up."""

    def cut(node: Container) -> Container | tuple[()]:
        return () if unwanted(node) else node

    bodies = {note.number: note.body for note in walk(tree, Note) if note.body is not None}
    numbers: dict[int, int] = {}

    def seated(note: Note) -> Note:
        if note.number in numbers:
            return replace(note, body=None, number=numbers[note.number])
        numbers[note.number] = len(numbers) + 1
        body = rewrite(bodies.get(note.number, ()), cut, Container)
        return replace(note, body=body, number=numbers[note.number])

    return rewrite(rewrite(tree, cut, Container), seated, Note)
