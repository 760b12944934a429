"""Containers that arrange their blocks: layouts, and figures and tables that have parts."""

import re
from dataclasses import replace

from standarderror.generator.course.log import Log
from standarderror.generator.markdown.rules.attributes import Attributes
from standarderror.generator.markdown.rules.layout_options import LAYOUT_READERS
from standarderror.generator.model import nodes
from standarderror.generator.model.layout import lay_out
from standarderror.generator.model.nodes import BlockNode, Blocks, Captioned, Paragraph
from standarderror.generator.model.tree import walk

LAYOUT_KEYS = tuple(LAYOUT_READERS)


def arranged(line: int, attributes: Attributes, body: Blocks, log: Log) -> Blocks:
    key = next((key for key in LAYOUT_KEYS if key in attributes.pairs), "")
    if not key:
        return body
    try:
        layout = LAYOUT_READERS[key](attributes.get(key))
    except ValueError as error:
        log.error(line, f"`{key}` cannot be `{attributes.get(key)}`", f"Make it {error}.")
        return body
    cells: list[Blocks] = []
    for node in (figure for each in body for figure in _as_figures(each)):
        # A heading shares its cell with what follows it.
        if cells and isinstance(cells[-1][-1], nodes.Heading):
            cells[-1] += (node,)
        else:
            cells.append((node,))
    return lay_out(line, cells, layout)


def as_float(line: int, attributes: Attributes, body: Blocks, log: Log) -> Captioned:
    """`::: {#fig-x}` or `::: {#tbl-x}`, whose last paragraph is its caption."""
    caption: nodes.Inlines = ()
    if body[1:] and isinstance(last := body[-1], Paragraph) and not _images(last):
        caption, body = last.content, body[:-1]
    if len(list(walk(body, nodes.Image))) > 1:
        body = tuple(figure for node in body for figure in _as_figures(node))
    body, label = arranged(line, attributes, body, log), attributes.label
    return Captioned(line, "fig" if label.startswith("fig-") else "tbl", caption, body, label)


def width_of(typed: str, line: int, log: Log) -> float:
    if found := re.fullmatch(r"(\d{1,3}(?:\.\d+)?) ?%", typed):
        return float(found[1])
    if typed:
        advice = 'Give a percentage, such as width="40%".'
        log.warn(line, f"the width `{typed}` has no effect on this column", advice)
    return 0


def _as_figures(node: BlockNode) -> Blocks:
    """Among others, each image stands apart and its bracketed text is its caption."""
    figures = [
        Captioned(image.line, "fig", image.alt, (Paragraph(image.line, (bare,), tight=True),))
        for image in _images(node)
        for bare in [replace(image, alt=())]
    ]
    return tuple(replace(figure, unnumbered=True) for figure in figures) or (node,)


def _images(node: BlockNode) -> list[nodes.Image]:
    """The images of a paragraph that holds nothing else."""
    content = node.content if isinstance(node, Paragraph) else ()
    images = [each for each in content if isinstance(each, nodes.Image)]
    blanks = [
        each
        for each in content
        if isinstance(each, nodes.Break) or (isinstance(each, nodes.Words) and each.text.isspace())
    ]
    return images if len(images) + len(blanks) == len(content) else []
