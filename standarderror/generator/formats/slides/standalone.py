"""Puts a deck's pictures, media and framed pages inside it, so that it is one file."""

import base64
import mimetypes
from collections.abc import Callable
from dataclasses import replace

from standarderror.generator.model import nodes
from standarderror.generator.model.nodes import Address, Embedded, Picture, Target
from standarderror.generator.model.tree import Node, Tree, rewrite

# Gives the bytes of a file of the course, or None to leave it beside the deck.
ReadFile = Callable[[Target], bytes | None]


def data_url(content: bytes, mime: str | None) -> str:
    return f"data:{mime or 'application/octet-stream'};base64,{base64.b64encode(content).decode()}"


def pack(tree: Tree, read: ReadFile) -> tuple[Tree, list[str]]:
    """Also gives the frames' pages. A frame's address ends with the index of its own."""
    pages: dict[str, int] = {}

    def inside(target: Target) -> Target:
        content = read(target) if target.kind == "file" else None
        if content is None:
            return target
        return replace(
            target, address=Address(data_url(content, mimetypes.guess_type(target.path)[0]))
        )

    def packed(node: Picture | Embedded | nodes.Image | nodes.RawHtml) -> Node:
        match node:
            case Picture():  # A deck is always light, which a projector shows best.
                return replace(node, dark_svg=None, address=Address(data_url(node.svg, node.mime)))
            case Embedded():
                if node.source:
                    return node
                index = pages.setdefault(node.page, len(pages))
                return replace(node, address=node.address._replace(on_page=f"about:blank#{index}"))
            case nodes.Image():
                return replace(node, target=inside(node.target))
            case nodes.RawHtml():
                parts = (
                    inside(part) if isinstance(part, Target) and not _is_link(before) else part
                    for before, part in zip(("", *node.parts), node.parts, strict=False)
                )
                return replace(node, parts=tuple(parts))

    tree = rewrite(tree, packed, Picture, Embedded, nodes.Image, nodes.RawHtml)
    return rewrite(tree, _from_anywhere, Target), list(pages)


def _is_link(before: str | Target) -> bool:
    return isinstance(before, str) and before.rstrip("\"'= ").lower().endswith("href")


def _from_anywhere(target: Target) -> Target:
    """A copy of the deck has no other lectures beside it, but the course may have an address."""
    address = target.address
    if target.kind == "lecture" and "://" in address.elsewhere:
        return replace(target, address=address._replace(on_page=address.elsewhere))
    return target
