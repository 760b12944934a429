"""Inline nodes in simpler forms: with no styles, with nothing to click, and as plain text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from standarderror.generator.model import nodes
from standarderror.generator.model.nodes import InlineNode, Inlines
from standarderror.generator.model.tree import rewrite

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\u2061-\u2064\ufe00\ufe01\ufffe\uffff]")


def unstyled(content: Inlines) -> Iterator[InlineNode]:
    """The nodes of a line, with each span around words replaced by those words."""
    for node in content:
        if isinstance(node, nodes.Styled | nodes.Link | nodes.Claimed | nodes.TypedNumber):
            yield from unstyled(node.content)
        else:
            yield node


def inert(content: Inlines) -> Inlines:
    """Resolved nodes with nothing to click, for use inside a link or on another page."""
    return tuple(new for node in content for new in _inert(node))


def _inert(node: InlineNode) -> Inlines:
    match node:
        case nodes.Words() | nodes.Break() | nodes.Code():
            return (node,)
        case nodes.Styled():
            return (replace(node, content=inert(node.content), label=""),)
        case nodes.Link() | nodes.Claimed() | nodes.TypedNumber():
            return inert(node.content)
        case nodes.Image():
            return inert(node.alt)
        case nodes.Reference():
            return node.name
        case nodes.InlineValue():
            return (replace(node, traced=False),)
        case nodes.Formula():
            return (rewrite(replace(node, url=""), _inert, nodes.InlineValue),)
        case nodes.Citation():
            return (replace(node, shown=tuple((text, "") for text, _ in node.shown)),)
        case nodes.Note() | nodes.RawHtml():
            return ()
        case _:
            assert_never(node)


def plain_text(content: Inlines) -> str:
    """The words of resolved nodes, on one line."""
    return one_line("".join(map(_text, content)))


def one_line(text: str) -> str:
    """With single spaces, and no character that XML forbids."""
    return " ".join(printable(text).split())


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def _text(node: InlineNode) -> str:
    match node:
        case nodes.Words() | nodes.Code() | nodes.InlineValue() | nodes.Formula():
            return node.text
        case nodes.Break():
            return " "
        case nodes.Styled() | nodes.Link() | nodes.Claimed() | nodes.TypedNumber():
            return "".join(map(_text, node.content))
        case nodes.Image():
            return "".join(map(_text, node.alt))
        case nodes.Reference():
            return "".join(map(_text, node.name))
        case nodes.Citation():
            return "".join(text for text, _ in node.shown)
        case nodes.Note() | nodes.RawHtml():
            return ""
        case _:
            assert_never(node)
