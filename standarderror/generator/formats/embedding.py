"""Puts a download's images inside it, as a downloaded file has no folder of images beside it."""

import base64
import posixpath
from collections.abc import Callable
from dataclasses import replace

from standarderror.generator.model import nodes
from standarderror.generator.model.nodes import Address, Document, Target
from standarderror.generator.model.tree import Node, Tree, rewrite

# Reads a file of the course, or gives None to leave the image as a link.
ReadImage = Callable[[str], bytes | None]

_TYPES = {".svg": "svg+xml", ".jpg": "jpeg"} | {
    f".{name}": name for name in ("apng", "avif", "bmp", "gif", "jpeg", "png", "webp")
}


def with_images_inside(document: Document, read: ReadImage) -> Document:
    def inside(target: Target) -> Target:
        kind = _TYPES.get(posixpath.splitext(target.path)[1].lower())
        content = read(target.path) if kind and target.kind == "file" else None
        return replace(target, address=_as_url(f"image/{kind}", content)) if content else target

    return with_sources_inside(document, inside)


def with_sources_inside(tree: Tree, inside: Callable[[Target], Target]) -> Tree:
    """Embeds what the code drew, and hands each file that the author shows to `inside`."""

    def changed(node: nodes.Image | nodes.Picture | nodes.RawHtml) -> Node:
        if isinstance(node, nodes.Image):
            return replace(node, target=inside(node.target))
        if isinstance(node, nodes.Picture):
            return replace(node, address=_as_url(node.mime, node.svg))
        parts = (
            inside(part) if isinstance(part, Target) and _opens_a_source(before) else part
            for before, part in zip(("", *node.parts), node.parts, strict=False)
        )
        return replace(node, parts=tuple(parts))

    return rewrite(tree, changed, nodes.Image, nodes.Picture, nodes.RawHtml)


def _opens_a_source(html: str | Target) -> bool:
    return isinstance(html, str) and html.rstrip("\"'= \n").lower().endswith(("src", "poster"))


def data_url(content: bytes, mime: str | None) -> str:
    return f"data:{mime or 'application/octet-stream'};base64,{base64.b64encode(content).decode()}"


def _as_url(mime: str, content: bytes) -> Address:
    url = data_url(content, mime)
    return Address(url, url, url)
