"""What all nodes of a document share, and the two ways through a tree: `walk` and `rewrite`.

A tree is a node, or tuples of nodes nested to any depth. A node's children are the trees in its
fields, in the order of those fields, so a new kind of node needs no code here. A named tuple is
plain data, and is not searched.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, TypeVar, cast, overload

from standarderror.generator.model.frozen import Frozen


class Node(Frozen):
    """Anything in a document. `line` is where it starts in the author's file, from 1."""

    line: int

    def children(self) -> list["Node"]:
        return _nodes_in(self.compared_values())

    @cached_property
    def classes(self) -> frozenset[type]:
        """The classes of this node and all below it. A search skips nodes that lack its own."""
        found = {Node, type(self)}
        for child in self.children():
            found |= child.classes
        return _shared(frozenset(found))


N = TypeVar("N", bound=Node)
Tree = TypeVar("Tree", bound=Node | tuple[object, ...])
_Replacement = Node | tuple[Node, ...]


def walk(tree: Node | tuple[object, ...], *wanted: type[N]) -> Iterator[N]:
    """The nodes of the `wanted` classes, each before its children."""
    waiting = _nodes_in((tree,))[::-1]
    while waiting:
        node = waiting.pop()
        if not node.classes.isdisjoint(wanted):
            if isinstance(node, wanted):
                yield node
            waiting += node.children()[::-1]


@overload
def rewrite(tree: Tree, change: Callable[[N], _Replacement], wanted: type[N], /) -> Tree: ...
@overload
def rewrite(tree: Tree, change: Callable[[Any], _Replacement], /, *wanted: type[Node]) -> Tree: ...
def rewrite(tree: Tree, change: Callable[[Any], _Replacement], /, *wanted: type[Node]) -> Tree:
    """A copy in which `change` has replaced each node of the `wanted` classes.

    Nodes come in the order of `walk`, and the children of a replacement are rewritten in turn.
    Where a node stands in a tuple, `change` may return a tuple to splice in: `()` removes it.
    """

    def visit(value: Any) -> Any:
        if type(value) is tuple:
            items: list[Any] = []
            for item in value:
                new = visit(item)
                items += new if isinstance(item, Node) and isinstance(new, tuple) else (new,)
            return tuple(items)
        if not isinstance(value, Node) or value.classes.isdisjoint(wanted):
            return value
        new = change(value) if isinstance(value, wanted) else value
        rebuilt = []
        for node in new if isinstance(new, tuple) else (new,):
            changes = {}
            for name in node.__dataclass_fields__:
                if isinstance(field := getattr(node, name), (Node, tuple)):
                    changes[name] = visit(field)
            rebuilt.append(replace(node, **changes) if changes else node)
        return tuple(rebuilt) if isinstance(new, tuple) else rebuilt[0]

    return cast(Tree, visit(tree))


def _nodes_in(values: tuple[object, ...]) -> list[Node]:
    nodes = []
    for value in values:
        if isinstance(value, Node):
            nodes.append(value)
        elif type(value) is tuple:
            nodes += _nodes_in(value)
    return nodes


@cache
def _shared(classes: frozenset[type]) -> frozenset[type]:
    """One object for equal sets, since a large table would otherwise hold one for each cell."""
    return classes
