"""Inline nodes to HTML."""

from collections.abc import Callable
from html import escape
from typing import assert_never

from standarderror.generator.formats.html.luck import luck_attributes
from standarderror.generator.formats.html.markup import attributes, element, text
from standarderror.generator.model import nodes
from standarderror.generator.model.inlines import inert, one_line, plain_text
from standarderror.generator.model.nodes import InlineNode, Inlines

# Browsers do not break a formula across lines, so one with more symbols must be able to scroll.
_FITS_A_PHONE = 20


def inert_html(content: Inlines) -> str:
    """HTML with nothing to click, for use inside a link or on another page."""
    return inline_html(inert(content), lambda _: "")


def inline_html(content: Inlines, note: Callable[[nodes.Note], str]) -> str:
    """`note` gives the mark of a footnote, and finds a place for its text."""
    return "".join([_inline(node, note) for node in content])


def _inline(node: InlineNode, note: Callable[[nodes.Note], str]) -> str:
    match node:
        case nodes.Words():
            return text(node.text)
        case nodes.Break():
            return "<br>\n" if node.hard else "\n"
        case nodes.Code():
            return element("code", text(node.text))
        case nodes.Styled():
            named = {"id": node.label, "class_": node.css_class, "style": node.css}
            given = {name: value for name, value in named.items() if value}
            return element(node.style, inline_html(node.content, note), **given)
        case nodes.InlineValue():
            return _value(node, "span")
        case nodes.Claimed():
            html = inline_html(node.content, note)
            if node.verdict != "held":
                return element("span", html, class_=f"{node.verdict}-claim")
            return _traced("span", html, "claim", node.expression, node)
        case nodes.TypedNumber():
            return element("span", inline_html(node.content, note), class_="literal")
        case nodes.Formula():
            return formula_html(node, "span")
        case nodes.Reference():
            name = inline_html(node.name, note)
            return element("a", name, href=node.url) if node.url else name
        case nodes.Citation():
            return "".join(
                element("a", escape(words), href=url, role="doc-biblioref")
                if url
                else escape(words)
                for words, url in node.shown
            )
        case nodes.Note():
            return note(node)
        case nodes.Link():
            html = inline_html(node.content, note)
            url, tab = node.target.address.on_page, "_blank" if node.new_tab else None
            return element("a", html, href=url, title=node.title or None, target=tab)
        case nodes.Image():
            return _image(node)
        case nodes.RawHtml():
            return "".join(
                part if isinstance(part, str) else escape(part.address.on_page)
                for part in node.parts
            )
        case _:
            assert_never(node)


def formula_html(node: nodes.Formula, display_tag: str) -> str:
    def filled(piece: str | int) -> str:
        if isinstance(piece, str):
            return piece
        value = node.parts[piece]
        assert isinstance(value, nodes.InlineValue)
        return _value(value, "mn" if any(map(str.isdigit, value.text[:2])) else "mtext")

    # Assistive technology cannot reach a link inside a formula, so only a lone one is kept.
    if node.url:
        return element("a", text(node.text), href=node.url)
    html = "".join(map(filled, node.mathml)) or element("code", escape(node.typed))
    if node.display:
        return element(display_tag, html, class_="equation")
    if len(one_line(node.text)) > _FITS_A_PHONE:
        html = element("span", html, class_="long-formula")
    return element("span", html, class_="formula")


def _value(node: nodes.InlineValue, tag: str) -> str:
    if not node.traced:
        return element(tag, text(node.text))
    return _traced(tag, text(node.text), "value", node.value.expression, node)


def _traced(
    tag: str, html: str, style: str, expression: str, node: nodes.InlineValue | nodes.Claimed
) -> str:
    marks = luck_attributes(style, node.luck)
    if isinstance(node, nodes.InlineValue) and node.corrected:
        marks["data_corrected"] = node.corrected
    return element(tag, html, **marks, data_expression=expression, data_code=node.origin or None)


def _image(node: nodes.Image) -> str:
    size: dict[str, object] = {"width": node.width, "height": node.height}
    # With the image's shape, the text below it stays still while it loads.
    if node.pixels and node.width is None and node.height is None:
        size["width"], size["height"] = node.pixels
    elif node.pixels:
        size["style"] = "aspect-ratio:{}/{}".format(*node.pixels)
    named = attributes(src=node.target.address.on_page, alt=plain_text(node.alt))
    return f"<img{named}{attributes(title=node.title or None, **size, loading='lazy')}>"
