"""Inline tokens to nodes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from markdown_it.token import Token

from standarderror.generator.markdown.limits import check_nesting
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.targets import read_target
from standarderror.generator.markdown.tree.raw_html import read_html
from standarderror.generator.model import nodes
from standarderror.generator.model.nodes import InlineNode, Inlines


def read_inlines(tokens: Iterable[Token] | None, reading: Reading) -> Inlines:
    return _until_closed(iter(tokens or ()), reading)


def read_figure(tokens: list[Token], reading: Reading) -> nodes.Captioned | None:
    """An image that is alone in its paragraph is a figure if it has a label or a `fig-alt`."""
    if len(tokens) != 1 or (token := tokens[0]).type != "image":
        return None
    line, label = token.meta["line"], str(token.attrs.get("id", ""))
    if not label and "fig-alt" not in token.meta:
        return None
    image = _image(token, token.meta.get("fig-alt"), reading)
    body = (nodes.Paragraph(line, (image,), tight=True),)
    return nodes.Captioned(line, "fig", read_inlines(token.children, reading), body, label)


def _until_closed(tokens: Iterator[Token], reading: Reading) -> Inlines:
    found = []
    for token in tokens:
        if token.nesting < 0:
            break
        check_nesting(token.level, token.meta["line"])
        content = _until_closed(tokens, reading) if token.nesting else ()
        if token.type != "text" or token.content:
            found.append(_node(token, content, reading))
    return tuple(found)


def _node(token: Token, content: Inlines, reading: Reading) -> InlineNode:
    line = token.meta["line"]
    match token.type:
        case "text":
            return nodes.Words(line, token.content)
        case "softbreak" | "hardbreak":
            return nodes.Break(line, hard=token.type == "hardbreak")
        case "code_inline":
            return nodes.Code(line, token.content)
        case "em_open" | "strong_open" | "s_open":
            style: Any = token.tag
            return nodes.Styled(line, style, token.markup, content)
        case "link_open":
            target = read_target(str(token.attrs["href"]), line, reading.path)
            title = str(token.attrs.get("title", ""))
            return nodes.Link(line, target, content, title, automatic=token.info == "auto")
        case "image":
            if str(token.attrs.get("id")).startswith("fig-"):
                message = "a labelled image must be alone in its paragraph"
                reading.error(line, message, "Leave a blank line above and below it.")
            return _image(token, token.meta.get("fig-alt", token.children), reading)
        case "html_inline":
            return read_html(token.content, line, reading)
        case "footnote_ref" if token.children is not None:
            paragraph = nodes.Paragraph(line, read_inlines(token.children, reading))
            return nodes.Note(line, "", (paragraph,))
        case "footnote_ref":
            return nodes.Note(line, token.content)
    node: Any = token.meta["node"]  # one of our own rules made it
    return replace(node, content=content) if token.nesting else node  # type: ignore[no-any-return]


def _image(token: Token, alt: list[Token] | None, reading: Reading) -> nodes.Image:
    line, typed = token.meta["line"], {key: str(value) for key, value in token.attrs.items()}
    target = read_target(typed["src"], line, reading.path)
    size = typed.get("width"), typed.get("height")
    return nodes.Image(line, target, read_inlines(alt, reading), typed.get("title", ""), *size)
