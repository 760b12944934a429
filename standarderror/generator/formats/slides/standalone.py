"""Puts a deck's pictures, media and framed pages inside it, so that it is one file."""

import mimetypes
from collections.abc import Callable
from dataclasses import replace

from standarderror.generator.formats.embedding import data_url, with_sources_inside
from standarderror.generator.model.nodes import Address, Embedded, Picture, Target
from standarderror.generator.model.tree import Tree, rewrite

# Gives the bytes of a file of the course, or None to leave it beside the deck.
ReadFile = Callable[[Target], bytes | None]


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

    def packed(node: Picture | Embedded) -> Picture | Embedded:
        if isinstance(node, Picture):  # A deck is always light, which a projector shows best.
            return replace(node, dark_svg=None)
        if node.source:
            return node
        index = pages.setdefault(node.page, len(pages))
        return replace(node, address=node.address._replace(on_page=f"about:blank#{index}"))

    tree = with_sources_inside(rewrite(tree, packed, Picture, Embedded), inside)
    return rewrite(tree, _from_anywhere, Target), list(pages)


def _from_anywhere(target: Target) -> Target:
    """A copy of the deck has no other lectures beside it, but the course may have an address."""
    address = target.address
    if target.kind == "lecture" and "://" in address.elsewhere:
        return replace(target, address=address._replace(on_page=address.elsewhere))
    return target
