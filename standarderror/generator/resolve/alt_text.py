"""Makes alt text plain, lets a caption stand in for it, and warns where there is none."""

import re
from dataclasses import replace

from standarderror.generator.model import nodes
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.nodes import Captioned, Document, Image, Inlines, PythonBlock
from standarderror.generator.model.tree import rewrite, walk
from standarderror.generator.resolve.context import Context

_IMAGE_WITHOUT_ALT = re.compile(r"<img\b(?![^<>]*\salt\b)", re.IGNORECASE)


def settle_alt_text(document: Document, context: Context) -> Document:
    in_figures: set[nodes.Target] = set()

    def figure(node: Captioned) -> Captioned:
        def described(image: Image) -> Image:
            in_figures.add(image.target)
            return replace(image, alt=image.alt or node.caption)

        # A part of a figure has a nearer caption than this one.
        has_parts = any(part.caption for part in walk(node.body, Captioned))
        is_source = node.kind == "fig" and not has_parts
        body = rewrite(node.body, described, Image) if is_source else node.body
        return replace(node, body=body)

    def image(node: Image) -> Image:
        if not (alt := _plain(node.alt, node.line)):
            advice = "Describe it between the brackets: ![what it shows](...)."
            if node.target in in_figures:
                advice = 'Describe it with {fig-alt="what it shows"}.'
            context.log.warn(node.line, "an image has no alt text", advice)
        return replace(node, alt=alt)

    def block(node: PythonBlock) -> PythonBlock:
        own = node.caption("fig-alt")
        own = replace(own, content=_plain(own.content, own.line))
        undescribed = any(not each.alt for each in walk(node.outputs, nodes.Picture))
        if not own.content and (undescribed or any(walk(node.outputs, nodes.Interactive))):
            advice = "Describe it in a line `#| fig-alt: what it shows`."
            context.log.warn(node.line, "a figure has no alt text", advice)
        alt = plain_text(own.content or node.caption("fig-cap").content)
        described = nodes.Picture, nodes.Embedded
        outputs = rewrite(node.outputs, lambda each: replace(each, alt=each.alt or alt), *described)
        captions = tuple(own if each.role == own.role else each for each in node.captions)
        return replace(node, outputs=outputs, captions=captions)

    document = rewrite(document, block, PythonBlock)
    document = rewrite(rewrite(document, figure, Captioned), image, Image)
    for html in walk(document, nodes.RawHtml):
        if _IMAGE_WITHOUT_ALT.search("".join(part for part in html.parts if isinstance(part, str))):
            advice = 'Describe it with alt="what it shows".'
            context.log.warn(html.line, "an image has no alt text", advice)
    return document


def _plain(content: Inlines, line: int) -> Inlines:
    text = plain_text(content)
    return (nodes.Words(line, text),) if text else ()
