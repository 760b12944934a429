"""Sizes a block's figures, gives each its own caption from a list, and lays them out."""

from dataclasses import replace

from standarderror.generator.model import nodes
from standarderror.generator.model.inlines import plain_text
from standarderror.generator.model.layout import lay_out
from standarderror.generator.model.nodes import Document, Group, OutputNode, Picture, PythonBlock
from standarderror.generator.model.tree import rewrite, walk
from standarderror.generator.resolve.context import Context

_SHOWN_AS = {"fig": Picture, "tbl": nodes.Grid}


def arrange_outputs(document: Document, context: Context) -> Document:
    def arranged(node: PythonBlock) -> PythonBlock:
        if node.showing == nodes.Showing() and not node.captions:
            return node
        node = _sized(node)
        for role in ("fig-alt", "fig-subcap", "tbl-subcap", "fig-cap", "tbl-cap"):
            node = _one_each(node, role, context)
        return _laid_out(node)

    return rewrite(document, arranged, PythonBlock)


def _sized(node: PythonBlock) -> PythonBlock:
    """A figure keeps its shape, and fits the width and the height that were given."""

    def fitted(picture: Picture) -> Picture:
        wanted = (node.showing.width, picture.width), (node.showing.height, picture.height)
        scale = min((size / own for size, own in wanted if size and own), default=1)
        width, height = round(picture.width * scale), round(picture.height * scale)
        return replace(picture, width=width, height=height)

    return replace(node, outputs=rewrite(node.outputs, fitted, Picture))


def _one_each(node: PythonBlock, role: str, context: Context) -> PythonBlock:
    """Hand the items of a list to the figures or tables in turn."""
    kind, is_part = role[:3], role.endswith("subcap")
    items = [caption for caption in node.captions if caption.role == role]
    if len(items) < (1 if is_part else 2):
        return node
    shown = [i for i, each in enumerate(node.outputs) if any(walk(each, _SHOWN_AS[kind]))]
    if is_part and not any(item.content for item in items):
        items = items[:1] * len(shown)
    if len(items) != len(shown) and node.step in context.run.results:
        thing = "figures" if kind == "fig" else "tables"
        message = f"`{role}` lists {len(items)}, but the block's {thing} number {len(shown)}"
        context.log.warn(items[0].line, message, "Give one for each.")
    outputs = list(node.outputs)
    for count, (index, item) in enumerate(zip(shown, items, strict=False), 1):
        label = f"{node.label}-{count}" if node.label.startswith(f"{kind}-") else ""
        outputs[index] = _described(outputs[index], item, label)
    # An empty caption stays, to tell the numbering that these are the parts of one whole.
    kept = [caption for caption in node.captions if caption.role != role]
    kept += [nodes.Caption(node.line, role, ())] if is_part else []
    return replace(node, outputs=tuple(outputs), captions=tuple(kept))


def _described(output: OutputNode, item: nodes.Caption, label: str) -> OutputNode:
    if item.role == "fig-alt":
        return rewrite(output, lambda each: replace(each, alt=plain_text(item.content)), Picture)
    caption = item.content or (nodes.Words(item.line, ""),)
    is_figure = item.role.startswith("fig-")
    part = nodes.Captioned(item.line, "fig" if is_figure else "tbl", caption, (output,), label)
    return Group(output.line, (part,))


def _laid_out(node: PythonBlock) -> PythonBlock:
    """Printed text stays above the figures and tables, unless it is all that there is."""
    if not node.showing.layout or not node.outputs:
        return node
    text = [each for each in node.outputs if isinstance(each, nodes.Printed)]
    cells = [(each,) for each in node.outputs if not isinstance(each, nodes.Printed)]
    rows = lay_out(node.line, cells or [(each,) for each in text], node.showing.layout)
    return replace(node, outputs=(*(text if cells else ()), Group(node.line, rows)))
