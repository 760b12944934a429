"""The words of a lecture without their markup, for the checks on typed numbers and for reports."""

import html
from collections.abc import Iterator
from typing import Any, assert_never

from standarderror.generator.model import nodes
from standarderror.generator.model.lecture import Passage, Piece
from standarderror.generator.model.nodes import Blocks, Inlines
from standarderror.generator.model.tree import Node, walk


def find_passages(body: Blocks, front: tuple[Inlines, ...]) -> Iterator[Passage]:
    found = [_passage_of(node) for node in walk(body, Node)]
    for content in front:
        found += [_passage("front matter", content), *map(_passage_of, walk(content, Node))]
    return (passage for passage in found if passage and passage.pieces)


def _passage_of(node: Node) -> Passage | None:
    match node:
        case nodes.Words():  # most nodes, so it is asked first
            return None
        case nodes.Paragraph():
            return _passage("paragraph", node.content)
        case nodes.Heading():
            return _passage("heading", node.content)
        case nodes.Container():
            return _passage("heading", node.title)
        case nodes.Cell():
            return _passage("cell", node.content)
        case nodes.Captioned():
            return _passage("caption", node.caption)
        case nodes.Caption():
            return _passage("alt" if node.role == "fig-alt" else "caption", node.content)
        case nodes.Image():
            return _passage("alt", node.alt)
        case nodes.Equation():
            return _passage("math", (node.formula,))
        case nodes.RawBlock():
            rows = enumerate(node.html.prose.split("\n"), node.line)
            pieces = (Piece("text", line, html.unescape(row)) for line, row in rows if row.strip())
            return Passage("paragraph", tuple(pieces))
    return None


def _passage(place: Any, content: Inlines) -> Passage:
    return Passage(place, tuple(_pieces(content, "text")))


def _pieces(content: Inlines, kind: Any) -> Iterator[Piece]:
    def unless_literal(other: str) -> Any:
        return "literal" if kind == "literal" else other

    for node in content:
        match node:
            case nodes.Words():
                yield from _rows(kind, node)
            case nodes.Break():
                yield Piece(kind, node.line, " ")
            case nodes.InlineValue():
                yield Piece("value", node.line, step=node.step)
            case nodes.Code():
                yield Piece(unless_literal("code"), node.line, node.text.replace("\n", " "))
            case nodes.Citation() | nodes.Reference():
                yield Piece(unless_literal("code"), node.line, node.typed.replace("\n", " "))
            case nodes.Formula():
                for part in node.parts:
                    if isinstance(part, nodes.Code):
                        yield from _rows(unless_literal("math"), part)
                    else:
                        yield from _pieces((part,), kind)
            case nodes.TypedNumber():
                yield from _pieces(node.content, "literal")
            case nodes.Link():
                yield from _pieces(node.content, "code" if node.automatic else kind)
            case nodes.Styled() | nodes.Claimed():
                yield from _pieces(node.content, kind)
            case nodes.Note() | nodes.Image() | nodes.RawHtml():
                pass  # A note and alt text are passages of their own.
            case _:
                assert_never(node)


def _rows(kind: Any, node: nodes.Words | nodes.Code) -> Iterator[Piece]:
    rows = enumerate(node.text.split("\n"), node.line)
    return (Piece(kind, line, row) for line, row in rows if row)
