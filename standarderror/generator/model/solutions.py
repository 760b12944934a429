"""What lies inside a lecture's solutions, and a tree without them."""

from collections.abc import Callable, Iterator

from standarderror.generator.model.excision import excise
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.nodes import Claimed, Container, InlineValue, PythonBlock
from standarderror.generator.model.tree import Node, Tree, walk


def solutions_in(tree: Node | tuple[object, ...]) -> list[Container]:
    return [node for node in walk(tree, Container) if node.kind == "solution"]


def without_solutions(tree: Tree, words: Callable[[Container], Container] | None = None) -> Tree:
    """Each solution gives way to an empty stand-in, which `words` may fill.

    A footnote that is also referred to outside the solutions moves there.
    """
    if not solutions_in(tree):
        return tree

    def instead(node: Container) -> Container:
        stand_in = Container(node.line, "withheld", (), (), name=node.name)
        return words(stand_in) if words else stand_in

    return excise(tree, "solution", instead)


def steps_in_solutions(lecture: Lecture) -> frozenset[int]:
    """Indexes into `lecture.steps`."""
    if not solutions_in(lecture.body):
        return frozenset()
    outside = without_solutions((lecture.body, lecture.summary, _own_title(lecture)))
    running: Iterator[PythonBlock | InlineValue | Claimed]
    running = walk(outside, PythonBlock, InlineValue, Claimed)
    return frozenset(range(len(lecture.steps))) - {node.step for node in running}


def _own_title(lecture: Lecture) -> tuple[object, ...]:
    """A title that is a heading is part of the body."""
    return lecture.title if "title" in lecture.front.lines else ()
